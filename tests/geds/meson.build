geds_figures = static_library(
  'geds-figures',
  'figures.c',
  'fuzz_chunks.c',
  dependencies: test_deps,
)
foreach name : ['limbs', 'encode', 'inspect', 'merge']
  test(
    name,
    executable('test_' + name, 'test_' + name + '.c', link_with: geds_figures, dependencies: test_deps),
    env: test_env,
    suite: 'geds',
    timeout: 300,
  )
endforeach

# Built on request; docs/libgeds.md says how to run it.
if cc.has_argument('-fsanitize=fuzzer-no-link')
  executable(
    'fuzz_chunks',
    'fuzz_chunks.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: core_dep,
    build_by_default: false,
  )
endif
