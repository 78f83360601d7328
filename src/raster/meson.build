core_sources += files(
  'canvas.c',
  'ideal.c',
  'texture.c',
)
