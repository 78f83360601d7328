core_sources += files(
  'allocate.c',
  'cast.c',
  'divide.c',
  'history.c',
  'lock.c',
  'model.c',
  'opening.c',
  'share.c',
  'shortage.c',
  'slack.c',
  'trial.c',
  'usage.c',
)
