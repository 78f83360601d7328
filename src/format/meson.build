core_sources += files(
  'chunks.c',
  'commands.c',
  'graphics.c',
  'words.c',
)
