core_sources += files(
  'aim.c',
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
