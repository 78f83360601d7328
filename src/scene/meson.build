core_sources += files(
  'build.c',
  'gait.c',
  'images.c',
  'motion.c',
  'outline.c',
  'size.c',
  'survey.c',
  'tint.c',
  'tracks.c',
  'wardrobe.c',
)
