core_sources += files(
  'nds.c',
  'rom.c',
)
core_sources += files('json.c')
