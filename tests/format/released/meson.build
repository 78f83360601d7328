# player/ is the first release's player, as games hold it. It never changes.
released_game = executable(
  'released-game',
  'game.c',
  'player/spr_player.c',
  '../../../src/playback/obj.c',
  include_directories: ['player', core_includes],
  dependencies: core_dep.partial_dependency(compile_args: true, includes: true),
)
current_game = executable(
  'current-game',
  'game.c',
  include_directories: '../../../include/scml2spr',
  dependencies: core_dep,
)
test(
  'released-player',
  find_program('compare.sh'),
  args: [scml2spr, released_game, current_game],
  env: test_env,
  suite: 'format',
  timeout: 300,
)
