core_sources += files(
  'chunks.c',
  'commands.c',
  'graphics.c',
  'tile_chunk.c',
  'tile_code.c',
  'words.c',
)
