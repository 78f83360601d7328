core_sources += files(
  'geds/geds.c',
  'geds/limbs/bitmaps.c',
  'geds/limbs/cover.c',
  'geds/limbs/cut.c',
  'geds/limbs/design.c',
  'geds/limbs/lanes.c',
  'geds/limbs/layout.c',
  'geds/limbs/limbs.c',
  'geds/limbs/seating.c',
  'geds/pages.c',
  'geds/script.c',
  'geds/words.c',
)
