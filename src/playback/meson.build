core_sources += files(
  'atlas.c',
  'ensemble.c',
  'measure.c',
  'obj.c',
  'open.c',
  'palette.c',
  'playback.c',
  'score.c',
  'scorecard.c',
  'sprites.c',
)
