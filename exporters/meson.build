core_sources += files(
  'nds.c',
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
  'commands.c',
)
core_sources += files(
  'geds.c',
  'geds_pages.c',
  'geds_script.c',
  'geds_words.c',
)
