test_environment = environment(
  {
    'G_DEBUG': 'fatal-warnings',
    'LC_ALL': 'C.UTF-8',
  },
)

test_support = declare_dependency(
  link_whole: static_library(
    'test-support',
    files('support/harness.c', 'support/tables.c'),
    include_directories: include_directories('.'),
    c_args: '-DADIT_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    dependencies: engine_dep,
  ),
  include_directories: include_directories('.'),
  dependencies: engine_dep,
)

subdir('engine')
subdir('plot')
