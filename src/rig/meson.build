core_sources += files(
  'cast.c',
  'cues.c',
  'curve.c',
  'mainline.c',
  'meta.c',
  'nesting.c',
  'resolve.c',
  'sampler.c',
)
