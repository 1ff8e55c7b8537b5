view_sources += files('matrix.c', 'scatter.c')
