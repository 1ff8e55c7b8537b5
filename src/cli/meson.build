cli_program = executable(
  'adit-cli',
  files('call.c', 'catalog-commands.c', 'data-commands.c', 'main.c', 'plots.c', 'progress.c'),
  dependencies: plot_dep,
  install: true,
)
