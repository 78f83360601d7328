core_sources += files(
  'allocate.c',
  'cast.c',
  'divide.c',
  'lock.c',
  'model.c',
  'share.c',
  'shortage.c',
  'trial.c',
  'usage.c',
)
