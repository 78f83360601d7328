core_sources += files(
  'usage.c',
)
