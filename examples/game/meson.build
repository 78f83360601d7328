# `build` knows what has changed and rewrites nothing else, so it runs every time.
game_assets = custom_target(
  'game-assets',
  input: 'scml2spr.json',
  output: [
    'fenn.spr',
    'acorn.spr',
    'gnarl.spr',
    'fenn.h',
    'acorn.h',
    'gnarl.h',
    'wood.group.h',
    'fenn.c',
    'acorn.c',
    'gnarl.c',
  ],
  command: [scml2spr, 'build', '@INPUT@', '-o', '@OUTDIR@', '--quiet'],
  build_always_stale: true,
)
game_fenn = game_assets[0]
game_headers = [game_assets[3], game_assets[4], game_assets[5], game_assets[6]]
game_logic = [
  files('boss.c', 'fox.c', 'game.c', 'scenery.c'),
  [game_assets[7], game_assets[8], game_assets[9]],
]

# The same source for this machine, where the tests play it beside the emulator. main.c is never
# linked; it is here so that compile_commands.json lists it.
game_on_host = declare_dependency(
  sources: game_headers,
  include_directories: '.',
  link_with: static_library(
    'game-on-host',
    game_logic,
    'main.c',
    game_headers,
    include_directories: core_includes,
  ),
)

if have_arm
  game_program = custom_target(
    input: [game_logic, 'main.c'],
    output: 'game.bin',
    depfile: 'game.d',
    command: [arm_link, '-I' + meson.current_build_dir()],
  )
  game_rom = custom_target(
    input: [game_fenn, game_program],
    output: 'acorn-patrol.nds',
    command: [
      executable('make-nds', make_nds_source, dependencies: core_dep),
      ['Acorn Patrol', '@INPUT@', '@OUTPUT@'],
    ],
    build_by_default: true,
  )
endif
