example_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'adit_data')
resources = example_resources
