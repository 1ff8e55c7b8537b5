plot_sources += files('image.c', 'marks.c')
subdir('points')
