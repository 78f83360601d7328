core_sources += files('png.c')
core_sources += files(
  'spr_chunks.c',
  'spr_graphics.c',
)
