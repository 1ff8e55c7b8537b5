app_sources += files('visualize-tab.c')
