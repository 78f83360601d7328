core_sources += files(
  'nds.c',
  'nds_icon.c',
  'rom.c',
)
core_sources += files('json.c')
core_sources += files(
  'depfile.c',
  'gif.c',
  'gif_colours.c',
  'png.c',
)
core_sources += files(
  'c_header.c',
  'commands.c',
  'spr.c',
  'spr_animation.c',
  'spr_chunks.c',
  'spr_slots.c',
)
core_sources += files(
  'geds.c',
  'geds_pages.c',
  'geds_script.c',
  'geds_words.c',
)
core_sources += files('poses_json.c')
core_sources += files('project_info.c')
