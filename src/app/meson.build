app_sources = files('main.c')
foreach folder : [
  'widgets',
  'shell',
  'import',
  'preprocess',
  'classify',
  'associate',
  'cluster',
  'visualize',
  'lessons',
  'sharing',
]
  subdir(folder)
endforeach

app_program = executable(
  'adit',
  app_sources + resources,
  # The oldest supported versions; newer libraries then keep quiet about what they have deprecated.
  c_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ],
  dependencies: [
    plot_dep,
    workspace_dep,
    dependency('md4c', include_type: 'system'),
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  # Nothing in a window is a hot loop.
  override_options: ['optimization=1'],
  install: true,
)
