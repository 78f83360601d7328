core_sources += files(
  'build.c',
  'outline.c',
  'size.c',
  'wardrobe.c',
)
