# Four foxes share the screen, with a few OBJs to spare for the acorn.
fenn_flags = [
  ['--height', '72', '--characters', '4', '--objs', '31', '--vram', '120', '--no-stream'],
  ['--sticky', 'walk=foot_near', '--sticky', 'walk=foot_far'],
  ['--root-motion', 'roll=root', '--root-motion', 'jump=root', '--free-axis', 'jump=x'],
  ['--aim', 'wrist', '--pop', 'turn', '--skin', 'frost=frost', '--skin', 'knight=knight'],
]
game_assets = []
foreach name, arguments : {
  'fenn': [example_character, fenn_flags],
  'acorn': [files('acorn.scml'), '--height', '14'],
}
  game_assets += custom_target(
    output: [name + '.spr', name + '.h', name + '.c'],
    depfile: name + '.d',
    command: [
      [scml2spr, 'convert', arguments, '--quiet', '--depfile', '@DEPFILE@'],
      ['-o', '@OUTPUT0@', '--header', '@OUTPUT1@', '--c-array', '@OUTPUT2@'],
    ],
  )
endforeach

game_logic = [files('fox.c', 'game.c', 'scenery.c'), game_assets[0][2], game_assets[1][2]]

# The same source for this machine, where the tests play it beside the emulator. main.c is never
# linked; it is here so that compile_commands.json lists it.
game_on_host = declare_dependency(
  sources: [game_assets[0][1], game_assets[1][1]],
  include_directories: '.',
  link_with: static_library(
    'game-on-host',
    game_logic,
    'main.c',
    game_assets[0][1],
    game_assets[1][1],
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
    input: [game_assets[0][0], game_program],
    output: 'acorn-patrol.nds',
    command: [
      executable('make-nds', make_nds_source, dependencies: core_dep),
      ['Acorn Patrol', '@INPUT@', '@OUTPUT@'],
    ],
    build_by_default: true,
  )
endif
