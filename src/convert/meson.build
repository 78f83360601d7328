core_sources += files(
  'attempt.c',
  'convert.c',
  'ladder.c',
  'refusal.c',
  'shared_palette.c',
  'stock.c',
)
