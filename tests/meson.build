cmocka = dependency('cmocka', include_type: 'system', required: false, disabler: true)
test_deps = [core_dep, cmocka]
test_env = {'SCML2SPR_SOURCE': meson.project_source_root()}

subdir('import')
subdir('format')
subdir('plan')
subdir('console')
subdir('cli')
subdir('geds')
