fit = executable('fit', meson.project_source_root() / 'examples/library/fit.c', dependencies: scml2spr_dep)
cli_env = test_env + {'SCML2SPR': scml2spr.full_path(), 'FIT': fit.full_path()}
cli_support = static_library('cli-support', 'program.c', 'robot.c', dependencies: test_deps)

foreach name : ['usage', 'commands', 'compress', 'preview', 'gif', 'build', 'rebuild', 'groups', 'totals', 'library', 'palettes', 'outputs', 'cancel', 'depfiles', 'dragonbones', 'weights', 'score', 'size', 'watch']
  test(
    name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with: cli_support,
      dependencies: name in ['cancel', 'compress', 'library', 'score', 'size'] ? [scml2spr_dep, test_deps] : test_deps,
    ),
    env: cli_env,
    depends: [scml2spr, fit],
    suite: 'cli',
    timeout: 300,
  )
endforeach

benchmark(
  'build',
  executable('bench_build', 'bench_build.c', link_with: cli_support, dependencies: test_deps),
  env: cli_env,
  depends: scml2spr,
  timeout: 1800,
)
