# The manual is built into the program, for F1. A new page is found when meson next configures.
manual_files = run_command(
  'find', meson.current_source_dir(), '(', '-name', '*.md', '-o', '-name', '*.png', ')', '-printf', '%P\n',
  check: true,
).stdout().split()

manual_list = configure_file(
  input: 'docs.gresource.xml.in',
  output: 'docs.gresource.xml',
  configuration: {'FILES': '<file>' + '</file><file>'.join(manual_files) + '</file>'},
)
resources += gnome.compile_resources('docs-resources', manual_list, c_name: 'adit_docs')

install_data(manual_files, install_dir: get_option('datadir') / 'doc/adit', preserve_path: true)
