draw_fenn = executable(
  'draw-fenn',
  'art.c',
  'boss_art.c',
  'boss_rig.c',
  'clips.c',
  'main.c',
  'outline.c',
  'paint.c',
  'scml.c',
  'skeleton.c',
  'timelines.c',
  dependencies: core_dep,
)
run_target('redraw-example', command: [draw_fenn, meson.project_source_root() / 'examples'])
