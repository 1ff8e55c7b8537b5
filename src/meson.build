configure_file(
  output: 'config.h',
  configuration: {
    'ADIT_APP_ID': '"@0@"'.format(app_id),
    'ADIT_VERSION': '"@0@"'.format(meson.project_version()),
    'ADIT_LOCALE_DIR': '"@0@"'.format(get_option('prefix') / get_option('localedir')),
  },
)
source_root = include_directories('.')

subdir('engine')
subdir('plot')
subdir('workspace')
subdir('app')
subdir('cli')

install_headers('adit.h', subdir: 'adit')
