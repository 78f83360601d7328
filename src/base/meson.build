core_sources += files(
  'arena.c',
  'blocks.c',
  'bytes.c',
  'file.c',
  'intern.c',
  'names.c',
  'parallel.c',
  'paths.c',
  'report.c',
  'system_posix.c',
  'table.c',
  'text.c',
)
