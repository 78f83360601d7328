cmocka = dependency('cmocka', include_type: 'system', required: false, disabler: true)
if not cmocka.found()
  warning('cmocka was not found, so most tests are missing and `meson test` will fail')
  test('most tests are missing (install cmocka)', find_program('missing-cmocka.sh'))
endif
test_deps = [core_dep, cmocka]
test_env = {'SCML2SPR_SOURCE': meson.project_source_root()}

subdir('import')
subdir('format')
subdir('base')
subdir('plan')
subdir('quality')
subdir('cast')
subdir('console')
subdir('cli')
subdir('geds')
subdir('page')
subdir('windows')
