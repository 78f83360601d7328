test(
  'page',
  find_program('run.sh'),
  env: {'SCML2SPR': scml2spr.full_path()},
  depends: scml2spr,
  suite: 'page',
  timeout: 1200,
)

benchmark(
  'page',
  find_program('run.sh'),
  env: {'SCML2SPR': scml2spr.full_path(), 'SCRIPT': 'bench.js'},
  depends: scml2spr,
  timeout: 600,
)
