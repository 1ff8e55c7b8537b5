app_sources += files('column-types.c', 'import-dialog.c', 'import-options.c')
