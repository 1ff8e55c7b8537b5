engine_sources += files('arff.c', 'read.c', 'write.c')
