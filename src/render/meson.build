core_sources += files('canvas.c')
core_sources += files('ideal.c')
core_sources += files('texture.c')
core_sources += files(
  'obj.c',
  'playback.c',
  'playback_atlas.c',
  'playback_measure.c',
  'playback_open.c',
)
