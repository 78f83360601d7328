core_sources += files(
  'attempt.c',
  'convert.c',
  'oversize.c',
  'refusal.c',
  'shared_palette.c',
)
