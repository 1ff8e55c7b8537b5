engine_tests = files('conformance.c')
foreach folder : [
  'core',
  'properties',
  'io',
  'filter',
  'projection',
  'bayes',
  'tree',
  'instance',
  'classes',
  'associate',
  'partition',
  'mixture',
  'map',
  'hierarchy',
  'clusters',
]
  subdir(folder)
endforeach

test(
  'engine',
  executable(
    'engine-tests',
    engine_tests,
    dependencies: [test_support, engine_private_deps],
    override_options: ['optimization=1'],
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'engine',
  timeout: 900,
)
