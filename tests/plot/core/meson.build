plot_tests += files('chart.c')
