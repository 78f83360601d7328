foreach name : ['blocks', 'logarithms', 'parallel']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    link_with: format_support,
    dependencies: test_deps,
  )
  test('base-' + name, program, suite: 'base')
endforeach
