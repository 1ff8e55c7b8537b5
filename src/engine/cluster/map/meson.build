scheme_sources += files('som.c')
engine_sources += files('features.c', 'map-model.c', 'map-start.c', 'map-training.c')
