cli_program = executable(
  'adit-cli',
  files('catalog-commands.c', 'data-commands.c', 'loading.c', 'main.c', 'plots.c', 'progress.c'),
  example_resources,
  dependencies: [plot_dep, workspace_dep],
  install: true,
)
