core_sources += files(
  'budget.c',
  'settings.c',
  'table.c',
  'values.c',
)
