core_sources += files(
  'cast.c',
  'curve.c',
  'sampler.c',
  'selection.c',
)
