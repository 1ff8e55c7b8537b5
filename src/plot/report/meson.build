plot_sources += files('blocks.c', 'chapter.c', 'html.c', 'pdf.c', 'write-up.c')
