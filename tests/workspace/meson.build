glib_threads = static_library(
  'glib-threads',
  'glib-threads.c',
  dependencies: engine_public_deps,
  build_by_default: false,
)

test(
  'workspace',
  executable(
    'workspace-tests',
    'workspace.c',
    link_whole: get_option('b_sanitize') == 'thread' ? [glib_threads] : [],
    dependencies: [test_support, workspace_dep],
    override_options: ['optimization=1'],
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'workspace',
  timeout: 900,
)
