core_sources += files(
  'cast.c',
  'clips.c',
  'curve.c',
  'meta.c',
  'sampler.c',
  'selection.c',
)
