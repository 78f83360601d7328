core_sources += files(
  'build.c',
  'cache.c',
  'digest.c',
  'load.c',
  'search.c',
  'sharing.c',
  'summary.c',
  'task.c',
)
