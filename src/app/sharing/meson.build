app_sources += files('copying.c', 'pasting.c', 'report-dialog.c', 'sharing.c')
