app_sources += files('associate-tab.c')
