engine_sources += files('call.c', 'command.c', 'needed-columns.c', 'run.c', 'summary.c')
