app_sources += files('cluster-tab.c')
