plot_sources += files('image.c', 'marks.c', 'trace.c')
subdir('points')
