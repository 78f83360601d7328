core_sources += files(
  'arena.c',
  'bytes.c',
  'file.c',
  'intern.c',
  'names.c',
  'parallel.c',
  'paths.c',
  'report.c',
  'table.c',
  'text.c',
)
