view_sources += files()
overlay_sources += files('centres-overlay.c')
