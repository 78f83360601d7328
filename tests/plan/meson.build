plan_studio = static_library(
  'plan-studio',
  files('random_project.c', 'studio.c'),
  dependencies: test_deps,
  build_by_default: false,
)

foreach name : ['banks', 'budgets', 'choices', 'colours', 'dither', 'emphasis', 'faults', 'more_budget', 'random_projects', 'random_rigs', 'scorecard', 'shapes', 'worst_ticks', 'work']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    link_with: [plan_studio, format_support],
    dependencies: test_deps,
  )
  test('plan-' + name, program, env: test_env, suite: 'plan', timeout: 1800)
endforeach

# Built on request; docs/testing.md says how to run it.
if cc.get_id() == 'clang'
  executable(
    'fuzz_convert',
    'fuzz_convert.c',
    'random_project.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: core_dep,
    build_by_default: false,
  )
endif

benchmark(
  'quality',
  executable('bench_quality', 'bench_quality.c', '../quality/bench_main.c', dependencies: core_dep),
  args: meson.project_source_root() / 'examples/character/fenn.scml',
  timeout: 600,
)
