core_sources += files(
  'build.c',
  'gait.c',
  'motion.c',
  'outline.c',
  'size.c',
  'survey.c',
  'tracks.c',
  'wardrobe.c',
)
