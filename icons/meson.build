resources += gnome.compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'adit_icons')
