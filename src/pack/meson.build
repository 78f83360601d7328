core_sources += files(
  'mirror.c',
)
core_sources += files('cover.c')
