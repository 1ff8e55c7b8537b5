cli_program = executable(
  'adit-cli',
  files('call.c', 'catalog-commands.c', 'data-commands.c', 'main.c', 'progress.c'),
  dependencies: [engine_dep],
  install: true,
)
