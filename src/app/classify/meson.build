app_sources += files('classify-tab.c')
