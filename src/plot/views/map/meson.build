plot_sources += files('cells.c', 'discs.c', 'names.c', 'sheet.c')
view_sources += files('map.c', 'map-labels.c', 'map-planes.c')
overlay_sources += files('net-overlay.c')
