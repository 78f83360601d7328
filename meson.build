project(
  'scml2spr',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
on_windows = host_machine.system() == 'windows'
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSCML2SPR_VERSION="@0@"'.format(meson.project_version()),
  # No fused multiply-add, so that every processor writes the same bytes.
  cc.get_supported_arguments(
    '-ffp-contract=off',
    '-fno-math-errno',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

core_includes = include_directories('.', 'include', 'src')
core_dependencies = [
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libcjson', include_type: 'system'),
  dependency('libxxhash', include_type: 'system').partial_dependency(compile_args: true),
  dependency('libutf8proc', include_type: 'system'),
  dependency('iconv'),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  dependency('dl', required: not on_windows),
  dependency('threads'),
  cc.find_library('m', required: false),
]

# Each folder adds its files to core_sources.
core_sources = []
subdir('src/base')
subdir('src/player')
subdir('src/format')
subdir('src/rom')
subdir('src/options')
subdir('src/rig')
subdir('src/armature')
subdir('src/sample')
subdir('src/scene')
subdir('src/raster')
subdir('src/tiles')
subdir('src/plan')
subdir('src/pack')
subdir('src/playback')
subdir('importers')
subdir('exporters')
subdir('src/convert')
subdir('targets')
subdir('src/inspect')
subdir('src/job')
subdir('src/preview')
subdir('src/cast')
subdir('src/batch')
subdir('src/api')

core = static_library(
  'scml2spr-core',
  core_sources,
  include_directories: core_includes,
  dependencies: core_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
core_dep = declare_dependency(
  link_with: core,
  include_directories: core_includes,
  dependencies: core_dependencies,
)

# The program has its own copy of the core, so it starts quickly and runs from anywhere.
subdir('src/page')
subdir('src/cli')
scml2spr = executable(
  'scml2spr',
  scml2spr_sources,
  # As much stack as on Linux, where the limits on nesting were chosen.
  link_args: on_windows ? '-Wl,--stack,8388608' : [],
  dependencies: [core_dep, page_dep],
  install: true,
)

# Only what include/scml2spr marks with S2S_API is exported.
scml2spr_library = shared_library(
  'scml2spr',
  link_whole: core,
  link_args: cc.get_supported_link_arguments(
    # The thread pool's code must outlast a dlclose.
    '-Wl,-z,nodelete',
    # A DLL's symbols have no visibility.
    on_windows ? '-Wl,--version-script=' + meson.project_source_root() / 'src/api/exports.map' : [],
  ),
  dependencies: core_dependencies,
  version: meson.project_version(),
  install: true,
)
scml2spr_dep = declare_dependency(link_with: scml2spr_library, include_directories: 'include')

player_folder = get_option('datadir') / 'scml2spr' / 'player'
install_data('src/player/spr_player.c', 'include/scml2spr/spr_player.h', install_dir: player_folder)
install_subdir('include/scml2spr', install_dir: get_option('includedir'))
install_subdir('docs', install_dir: get_option('datadir') / 'doc/scml2spr', strip_directory: true)
import('pkgconfig').generate(
  name: 'scml2spr',
  description: 'Turns Spriter animations into Nintendo DS sprites',
  libraries: ['-L${libdir}', '-lscml2spr'],
  variables: {'playerdir': '${prefix}' / player_folder},
)

if meson.can_run_host_binaries()
  custom_target(
    output: 'scml2spr.1',
    command: [scml2spr, '--man'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  subdir('examples')
  # They need a POSIX system. tests/windows runs the command line's on scml2spr.exe, under Wine.
  if get_option('tests') and not on_windows
    subdir('tests')
  endif
endif
