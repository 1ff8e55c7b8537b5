workspace_tests = files('workspace.c')
if get_option('b_sanitize') == 'thread'
  workspace_tests += files('glib-threads.c')
endif

test(
  'workspace',
  executable(
    'workspace-tests',
    workspace_tests,
    dependencies: [test_support, workspace_dep],
    override_options: ['optimization=1'],
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'workspace',
  timeout: 900,
)
