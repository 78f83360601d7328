core_sources += files(
  'build.c',
  'cache.c',
  'digest.c',
  'headers.c',
  'layers.c',
  'lineup.c',
  'load.c',
  'search.c',
  'sharing.c',
  'summary.c',
  'task.c',
)
