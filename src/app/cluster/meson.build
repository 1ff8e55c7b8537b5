app_sources += files('cards.c', 'cluster-tab.c', 'compare-page.c', 'using.c')
