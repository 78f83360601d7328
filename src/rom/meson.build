# Programs for the console are built by a script, so that the host's flags never reach them.
arm_choice = get_option('arm_compiler')
arm_clang = find_program('clang', required: arm_choice == 'clang')
arm_lld = find_program('ld.lld', required: arm_choice == 'clang')
arm_gcc = find_program('arm-none-eabi-gcc', required: arm_choice == 'gcc')

arm_compile = []
if arm_choice in ['auto', 'clang'] and arm_clang.found() and arm_lld.found()
  arm_compile = [arm_clang, '--target=arm-none-eabi']
  arm_objcopy = 'none'
  arm_linker_flags = ['-fuse-ld=lld']
elif arm_choice in ['auto', 'gcc'] and arm_gcc.found()
  arm_compile = [arm_gcc]
  arm_objcopy = find_program('arm-none-eabi-objcopy')
  arm_linker_flags = []
endif
have_arm = arm_compile.length() > 0
summary('ROMs', have_arm ? arm_compile[0] : 'no: needs clang and lld, or gcc-arm-none-eabi')

arm_player = files('../player/spr_player.c')
arm_base_c = files('ds.c', 'font.c', 'text.c')
viewer_sources = files('viewer.c', 'viewer_group.c', 'viewer_panel.c')
make_nds_source = files('../../exporters/nds/make_nds.c')
viewer_program = '/dev/null'

if have_arm
  arm_compile += [
    '-mcpu=arm946e-s',
    '-marm',
    '-O2',
    '-std=c11',
    '-ffreestanding',
    '-Wall',
    '-Wextra',
    get_option('werror') ? ['-Werror'] : [],
    '-I' + meson.project_source_root() / 'include',
    '-I' + meson.project_source_root() / 'src',
  ]
  # The command of a custom target, less its sources.
  arm_link_bare = [
    find_program('build-arm.sh'),
    '@OUTPUT@',
    '@DEPFILE@',
    files('arm9.ld'),
    arm_objcopy,
    arm_compile,
  ]
  # The command of one whose inputs are a program's own sources.
  arm_link = [
    arm_link_bare,
    files('start.S'),
    arm_base_c,
    arm_player,
    '@INPUT@',
  ]
  viewer_program = custom_target(
    input: viewer_sources,
    output: 'viewer.bin',
    depfile: 'viewer.d',
    command: arm_link,
  )
endif

core_sources += custom_target(
  output: 'viewer_image.c',
  command: [find_program('embed.sh'), viewer_program],
  capture: true,
)

# Never linked: this puts the console's C in compile_commands.json, for editors and clang-tidy.
static_library(
  'rom-lint',
  arm_base_c,
  viewer_sources,
  include_directories: core_includes,
  build_by_default: false,
)
