app_sources += files('lesson-bar.c', 'presenter.c', 'staging.c')
