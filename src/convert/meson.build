core_sources += files(
  'attempt.c',
  'bulk.c',
  'convert.c',
  'ladder.c',
  'refusal.c',
  'shared_palette.c',
  'stock.c',
)
