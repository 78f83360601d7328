core_sources += files(
  'atlas.c',
  'measure.c',
  'obj.c',
  'open.c',
  'playback.c',
  'score.c',
  'scorecard.c',
)
