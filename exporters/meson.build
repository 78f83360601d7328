core_sources += files(
  'nds.c',
  'rom.c',
)
