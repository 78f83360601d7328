core_sources += files(
  'cover.c',
  'palette.c',
  'quantise.c',
)
