resources += gnome.compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'adit_icons')

install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
