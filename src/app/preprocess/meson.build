app_sources += files('preprocess-tab.c')
