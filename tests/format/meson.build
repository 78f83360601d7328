format_support = static_library(
  'format-support',
  files('exercise.c', 'random_packed.c', 'reference.c', 'support.c'),
  dependencies: test_deps,
  build_by_default: false,
)

format_cxx = find_program('c++', 'clang++', 'g++', required: false)
format_env = test_env + {
  'TEST_CC': ' '.join(cc.cmd_array()),
  'TEST_CXX': format_cxx.found() ? format_cxx.full_path() : '',
}

foreach name : [
  'aiming',
  'c_header',
  'compression',
  'damage',
  'encoding',
  'palettes',
  'playing',
  'room',
  'roundtrip',
  'seeking',
  'stage',
  'triples',
  'versions',
]
  test(
    'format-' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with: format_support,
      dependencies: test_deps,
    ),
    env: format_env,
    suite: 'format',
    workdir: meson.current_build_dir(),
    timeout: 300,
  )
endforeach

test('format-freestanding', find_program('freestanding.sh'), env: test_env, suite: 'format', timeout: 300)

# Built on request; docs/spr-format.md says how to run them.
if cc.get_id() == 'clang'
  foreach name : ['reader', 'player']
    executable(
      'fuzz_spr_' + name,
      'fuzz.c',
      'exercise.c',
      c_args: '-DEXERCISE=exercise_' + name,
      link_args: '-fsanitize=fuzzer',
      dependencies: core_dep,
      build_by_default: false,
    )
  endforeach
endif

subdir('released')
