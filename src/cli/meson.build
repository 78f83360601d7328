scml2spr_sources = files(
  'arguments.c',
  'command_table.c',
  'help.c',
  'main.c',
  'run_build.c',
  'run_convert.c',
  'run_inspect.c',
  'run_preview.c',
  'source.c',
  'terminal.c',
)
