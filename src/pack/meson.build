core_sources += files(
  'colours.c',
  'compress.c',
  'exposure.c',
  'mirror.c',
  'pack.c',
  'raw_blocks.c',
)
