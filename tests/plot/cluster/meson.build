plot_tests += files('views.c')
