engine_sources += files('call.c', 'command.c', 'run.c', 'summary.c')
