plan_studio = static_library(
  'plan-studio',
  files('score.c', 'studio.c'),
  dependencies: test_deps,
  build_by_default: false,
)

foreach name : ['budgets', 'choices', 'colours', 'random_rigs', 'shapes']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    link_with: [plan_studio, format_support],
    dependencies: test_deps,
  )
  test('plan-' + name, program, suite: 'plan', timeout: 600)
endforeach

benchmark(
  'quality',
  executable('bench_quality', 'bench_quality.c', 'score.c', dependencies: core_dep),
  args: meson.project_source_root() / 'examples/character/fenn.scml',
  timeout: 600,
)
