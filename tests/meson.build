test_environment = environment(
  {
    'G_DEBUG': 'fatal-warnings',
    'LC_ALL': 'C.UTF-8',
  },
)

test_support = declare_dependency(
  link_whole: static_library(
    'test-support',
    files('support/documents.c', 'support/harness.c', 'support/tables.c'),
    include_directories: include_directories('.'),
    c_args: '-DADIT_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    dependencies: engine_dep,
  ),
  include_directories: include_directories('.'),
  dependencies: engine_dep,
)

subdir('engine')
subdir('plot')
subdir('lessons')
subdir('workspace')
subdir('fuzz')

# So that clang-tidy knows how to read it. The install test builds it as a user would.
executable(
  'library-example',
  meson.project_source_root() / 'data/library-example.c',
  dependencies: engine_dep,
  build_by_default: false,
)

# Debian's own Python, which has the accessibility bindings.
python = find_program('/usr/bin/python3', required: false, disabler: true)
script_environment = environment(
  {'ADIT_BUILD': meson.project_build_root(), 'LC_ALL': 'C.UTF-8', 'PYTHONDONTWRITEBYTECODE': '1'},
)
foreach name : ['cli', 'report']
  test(
    name,
    python,
    args: files('tap.py', 'cli/test_@0@.py'.format(name)),
    depends: cli_program,
    env: script_environment,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
test(
  'commands',
  executable('command-tests', 'cli/commands.c', dependencies: test_support),
  depends: cli_program,
  env: {'ADIT_CLI_FOLDER': fs.parent(cli_program.full_path()), 'LC_ALL': 'C.UTF-8'},
  protocol: 'tap',
  timeout: 600,
)

foreach name : ['install', 'manual']
  test(
    name,
    python,
    args: files('tap.py', name / 'test_@0@.py'.format(name)),
    depends: [app_program, cli_program, shared_engine, desktop_files],
    env: script_environment,
    protocol: 'tap',
    timeout: 300,
  )
endforeach

window_tests = run_command('find', meson.current_source_dir() / 'window', '-name', 'test_*.py', check: true).stdout().split()
foreach script : window_tests
  test(
    'window-' + fs.stem(script).substring(5),
    find_program('window/session'),
    args: [python.full_path(), files('tap.py', script)],
    depends: [app_program, cli_program],
    env: script_environment,
    protocol: 'tap',
    timeout: 900,
  )
endforeach
