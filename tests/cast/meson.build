test(
  'divide',
  executable('test_divide', 'test_divide.c', link_with: format_support, dependencies: test_deps),
  suite: 'cast',
)
