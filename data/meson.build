example_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'adit_data')
resources = example_resources

# The compiled copy is for a program that is not installed.
gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')

desktop_files = []
foreach file : [
  ['.desktop.in', '.desktop', 'desktop', 'applications'],
  ['.metainfo.xml.in', '.metainfo.xml', 'xml', 'metainfo'],
  ['.mime.xml.in', '.xml', 'xml', 'mime/packages'],
]
  desktop_files += i18n.merge_file(
    input: app_id + file[0],
    output: app_id + file[1],
    type: file[2],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: get_option('datadir') / file[3],
  )
endforeach

install_man('man/adit.1', 'man/adit-cli.1')
install_data('library-example.c', install_dir: get_option('datadir') / 'doc/adit')
install_data(
  'examples/CREDITS',
  rename: 'example-credits',
  install_dir: get_option('datadir') / 'doc/adit',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
