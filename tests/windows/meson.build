# These need scml2spr.exe and Wine, so only scripts/test-windows asks for them.
add_test_setup('native', exclude_suites: 'windows', is_default: true)

foreach name : ['same_bytes', 'paths', 'files']
  test(
    'windows-' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      include_directories: '../cli',
      link_with: cli_support,
      dependencies: test_deps,
    ),
    env: cli_env,
    depends: scml2spr,
    suite: 'windows',
    timeout: 900,
  )
endforeach
