core_sources += files(
  'build.c',
  'cache.c',
  'digest.c',
  'load.c',
  'sharing.c',
  'summary.c',
  'task.c',
)
