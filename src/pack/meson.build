core_sources += files(
  'colours.c',
  'mirror.c',
  'pack.c',
)
