quality_support = static_library(
  'quality-support',
  files('measure.c', 'rigs.c', 'table.c'),
  dependencies: test_deps,
)
quality_program = {'link_with': [quality_support, format_support], 'dependencies': test_deps}

test(
  'scoring',
  executable('test_scoring', 'test_scoring.c', kwargs: quality_program),
  suite: 'quality',
)

test_quality = executable('test_quality', 'test_quality.c', kwargs: quality_program)
quality_folders = [meson.project_source_root(), meson.current_build_dir() / 'rigs']
test('scores', test_quality, args: quality_folders, suite: 'quality', timeout: 900)
run_target('rewrite-scores', command: [test_quality, quality_folders, '--rewrite'])

benchmark(
  'budgets',
  executable('bench_budgets', 'bench_budgets.c', kwargs: quality_program),
  args: meson.project_source_root() / 'examples/character/fenn.scml',
  timeout: 600,
)

benchmark(
  'steps',
  executable('bench_steps', 'bench_steps.c', kwargs: quality_program),
  args: meson.project_source_root() / 'examples/character/fenn.scml',
  timeout: 600,
)

benchmark(
  'compression',
  executable('bench_compression', 'bench_compression.c', 'bake.c', 'bench_main.c', dependencies: core_dep),
  args: meson.project_source_root() / 'examples/character/fenn.scml',
  timeout: 600,
)
