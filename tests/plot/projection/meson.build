plot_tests += files()
