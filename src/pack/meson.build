core_sources += files(
  'mirror.c',
)
