core_sources += files(
  'budget.c',
  'group.c',
  'settings.c',
  'table.c',
  'values.c',
)
