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
