plot_tests = files('conformance.c', 'figures.c')
foreach folder : [
  'core',
  'distribution',
  'classify',
  'model',
  'instance',
  'scatter',
  'mixture',
  'map',
  'hierarchy',
  'cluster',
  'associate',
  'explore',
  'projection',
]
  subdir(folder)
endforeach

test(
  'plot',
  executable(
    'plot-tests',
    plot_tests,
    dependencies: [test_support, plot_dep],
    override_options: ['optimization=1'],
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'plot',
  timeout: 900,
)
