scheme_sources += files()
