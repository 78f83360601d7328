core_sources += files(
  'mainline.c',
  'meta.c',
  'nesting.c',
  'resolve.c',
)
