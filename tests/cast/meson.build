foreach name : ['divide', 'trial']
  test(
    name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with: format_support,
      dependencies: test_deps,
    ),
    env: test_env,
    suite: 'cast',
    timeout: 300,
  )
endforeach
