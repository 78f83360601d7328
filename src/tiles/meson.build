core_sources += files(
  'banks.c',
  'code_design.c',
  'cover.c',
  'palette.c',
  'quantise.c',
  'trellis.c',
)
