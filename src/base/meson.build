# MinGW's printf is C99's, but to its gcc the word "printf" in an attribute means Microsoft's.
is_mingw_gcc = host_machine.system() == 'windows' and cc.get_id() == 'gcc'
add_project_arguments('-DPRINTF_DIALECT=' + (is_mingw_gcc ? 'gnu_printf' : 'printf'), language: 'c')

core_sources += files(
  'access_log.c',
  'arena.c',
  'blocks.c',
  'bytes.c',
  'cancel.c',
  'file.c',
  'intern.c',
  'logarithms.c',
  'names.c',
  'parallel.c',
  'paths.c',
  'progress.c',
  'report.c',
  host_machine.system() == 'windows' ? 'system_windows.c' : 'system_posix.c',
  'table.c',
  'text.c',
)
