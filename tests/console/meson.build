test(
  'icon',
  executable('test_icon', 'test_icon.c', link_with: format_support, dependencies: test_deps),
  suite: 'console',
)

libretro_arguments = ['-isystem', '/usr/include/libretro-common']
if not have_arm or not cc.has_header('libretro.h', args: libretro_arguments)
  test(
    'emulator',
    find_program('unavailable.sh'),
    args: have_arm ? 'libretro.h, from retroarch-dev' : 'clang and lld, or gcc-arm-none-eabi',
    suite: 'console',
  )
  subdir_done()
endif

compressed_fenn = [
  [scml2spr, 'convert', example_character, '-o', '@OUTPUT@', '--quiet', '--compress'],
  ['--anim', 'walk', '--anim', 'roll'],
]
console_files = {
  'GAME_ROM': game_rom,
  'STICKY_WALK': custom_target(
    output: 'sticky_walk.spr',
    command: [
      [scml2spr, 'convert', example_character, '-o', '@OUTPUT@', '--quiet', '--effort', '0'],
      ['--anim', 'walk', '--sticky', 'foot_near', '--sticky', 'foot_far'],
      ['--keep', 'foot_near', '--keep', 'foot_far'],
    ],
  ),
  'AFFINE_FENN': custom_target(
    output: 'affine_fenn.spr',
    command: [
      [scml2spr, 'convert', example_character, '-o', '@OUTPUT@', '--quiet', '--effort', '0'],
      ['--height', '72', '--skin', 'frost=frost', '--skin', 'knight=knight'],
    ],
  ),
  'COMPRESSED_4BPP': custom_target(
    output: 'compressed_4bpp.spr',
    command: [compressed_fenn, '--bpp', '4', '--size', '48'],
  ),
  'COMPRESSED_8BPP': custom_target(
    output: 'compressed_8bpp.spr',
    command: [compressed_fenn, '--decode', '6'],
  ),
  'UNTIDY_LOADER': custom_target(
    input: 'untidy_loader.S',
    output: 'untidy_loader.bin',
    depfile: 'untidy_loader.d',
    command: [arm_link_bare, '@INPUT@'],
  ),
  'FRONT_END': executable(
    'front-end',
    'front_end.c',
    c_args: libretro_arguments,
    include_directories: core_includes,
    dependencies: cc.find_library('dl', required: false),
    override_options: ['b_sanitize=none'],
  ),
}
foreach variable, sources : {
  'DECODING_PROGRAM': ['decoding_rom.c'],
  'CROWD_PROGRAM': ['crowd_rom.c', 'crowd.c'],
  'SCRIPT_PROGRAM': ['script_rom.c', 'script.c'],
  'TIMING_PROGRAM': ['timing_rom.c'],
}
  console_files += {
    variable: custom_target(
      input: sources,
      output: variable.to_lower() + '.bin',
      depfile: variable.to_lower() + '.d',
      command: arm_link,
    ),
  }
endforeach
# Only the player's benchmark needs these.
player_builds = {
  'THUMB_TIMING_PROGRAM': custom_target(
    input: ['timing_rom.c', '../../src/rom/start.S', '../../src/rom/ds.c', arm_player],
    output: 'thumb_timing_program.bin',
    depfile: 'thumb_timing_program.d',
    command: [arm_link_bare, '@INPUT@', '-mthumb'],
    build_by_default: false,
  ),
}
drop_unused = ['-ffunction-sections', '-fdata-sections', '-nostdlib', '-Wl,--gc-sections,-e,main']
drop_unused += arm_linker_flags
first_program = [files('first_program.c'), drop_unused]
foreach variable, flags : {
  'WHOLE_ARM': ['-c'],
  'WHOLE_THUMB': ['-c', '-Os', '-mthumb'],
  'FIRST_ARM': first_program,
  'FIRST_THUMB': [first_program, '-Os', '-mthumb'],
  'FIRST_THUMB_NO_STOCK': [first_program, '-Os', '-mthumb', '-DSPR_NO_STOCK'],
}
  player_builds += {
    variable: custom_target(
      input: arm_player,
      output: variable.to_lower() + '.elf',
      command: [arm_compile, flags, '@INPUT@', '-o', '@OUTPUT@'],
      build_by_default: false,
    ),
  }
endforeach

configure_file(
  input: 'crowd.json.in',
  output: 'crowd.json',
  configuration: {'EXAMPLES': meson.project_source_root() / 'examples'},
)
console_env = test_env + {
  'GAME_FENN': game_fenn.full_path(),
  'CROWD_MANIFEST': meson.current_build_dir() / 'crowd.json',
}
console_targets = []
foreach variable, target : console_files
  console_env += {variable: target.full_path()}
  console_targets += target
endforeach

# As in src/rom: never linked, but now in compile_commands.json.
static_library(
  'console-lint',
  'crowd_rom.c',
  'decoding_rom.c',
  'first_program.c',
  'script_rom.c',
  'timing_rom.c',
  include_directories: core_includes,
  build_by_default: false,
)

console_support = static_library(
  'console-support',
  'decoding.c',
  'emulator.c',
  'fixtures.c',
  'picture.c',
  link_with: format_support,
  dependencies: test_deps,
)
foreach name, extras : {
  'decoding': [[], []],
  'crowd': [['crowd.c'], []],
  'example': [[], []],
  'game': [[], [game_on_host]],
  'loading': [[], []],
  'scenes': [['script.c'], []],
  'viewer': [[], []],
}
  test(
    name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      extras[0],
      link_with: console_support,
      dependencies: test_deps + extras[1],
    ),
    env: console_env,
    depends: console_targets,
    suite: 'console',
    timeout: 300,
  )
endforeach

player_env = console_env
player_targets = console_targets
foreach variable, target : player_builds
  player_env += {variable: target.full_path()}
  player_targets += target
endforeach
benchmark(
  'player',
  executable('bench_player', 'bench_player.c', link_with: console_support, dependencies: test_deps),
  env: player_env,
  depends: player_targets,
)

benchmark(
  'decoding',
  executable('bench_decoding', 'bench_decoding.c', link_with: console_support, dependencies: test_deps),
  args: [console_files['COMPRESSED_4BPP'], console_files['COMPRESSED_8BPP']],
  env: console_env,
  depends: console_targets,
)
