core_sources += files(
  'code_design.c',
  'cover.c',
  'palette.c',
  'quantise.c',
  'trellis.c',
)
