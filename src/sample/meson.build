core_sources += files(
  'cast.c',
  'curve.c',
  'meta.c',
  'sampler.c',
  'selection.c',
)
