test(
  'lessons',
  executable(
    'lesson-tests',
    files('format.c', 'measures.c', 'play.c') + resources,
    dependencies: [test_support, workspace_dep],
    override_options: ['optimization=1'],
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'plot',
  timeout: 900,
)
