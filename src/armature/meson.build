core_sources += files(
  'bones.c',
  'cast.c',
  'play.c',
  'sampler.c',
  'slots.c',
  'timeline.c',
  'triggers.c',
  'warnings.c',
)
