core_sources += files(
  'attempt.c',
  'convert.c',
  'depth.c',
  'limit_flags.c',
  'oversize.c',
  'refusal.c',
  'shared_palette.c',
  'warnings.c',
)
