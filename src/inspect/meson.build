core_sources += files(
  'chunk_folder.c',
  'dump.c',
  'foreign.c',
  'merge.c',
  'pages.c',
  'references.c',
  'split.c',
)
