import_folder = declare_dependency(
  compile_args: '-DIMPORT_TESTS="@0@"'.format(meson.current_source_dir()),
)
import_workshop = static_library(
  'import-workshop',
  'fuzz/targets.c',
  'skeletons.c',
  'workshop.c',
  dependencies: [test_deps, import_folder],
)
import_program = {'link_with': import_workshop, 'dependencies': [test_deps, import_folder]}

import_tests = ['images', 'limits', 'motion', 'reading', 'sample', 'scene', 'tint', 'tracks']
import_tests += ['armature_poses', 'armature_reading', 'armature_scene', 'meshes']
foreach name : import_tests
  program = executable('test_' + name, 'test_' + name + '.c', kwargs: import_program)
  test(name, program, suite: 'import', timeout: 300)
endforeach

benchmark(
  'import-scaling',
  executable('bench_scaling', 'bench_scaling.c', kwargs: import_program),
  timeout: 300,
)

# docs/spriter-files.md says how to run these.
if cc.has_argument('-fsanitize=fuzzer-no-link')
  foreach name, target : {
    'scml': 'fuzz_project',
    'scon': 'fuzz_project',
    'dragonbones': 'fuzz_project',
    'atlas': 'fuzz_atlas',
  }
    executable(
      'fuzz_' + name,
      'fuzz/main.c',
      c_args: '-DFUZZ_TARGET=' + target,
      link_args: '-fsanitize=fuzzer',
      kwargs: import_program,
      build_by_default: false,
    )
  endforeach
endif
