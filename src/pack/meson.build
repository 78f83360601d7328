core_sources += files(
  'cover.c',
  'mirror.c',
  'stock/bitmaps.c',
  'stock/cover.c',
  'stock/cut.c',
  'stock/design.c',
  'stock/lanes.c',
  'stock/layout.c',
  'stock/seating.c',
  'stock_limbs.c',
)
core_sources += files('colours.c')
core_sources += files('pack.c')
core_sources += files('palette.c')
core_sources += files('quantise.c')
