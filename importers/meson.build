core_sources += files('png.c')
core_sources += files(
  'spr_chunks.c',
  'spr_graphics.c',
)
core_sources += files('elements.c')
core_sources += files('encoding.c')
core_sources += files('image_source.c')
core_sources += files('images.c')
core_sources += files('json_text.c')
core_sources += files('paths.c')
core_sources += files('project.c')
core_sources += files('reader.c')
core_sources += files('scml.c')
core_sources += files('scon.c')
core_sources += files(
  'manifest.c',
  'palette.c',
)
core_sources += files('atlas.c')
