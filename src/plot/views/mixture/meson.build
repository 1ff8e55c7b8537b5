plot_sources += files('footprint.c', 'isolines.c')
view_sources += files('mixture.c', 'memberships.c')
overlay_sources += files('contours-overlay.c', 'ellipses-overlay.c')
