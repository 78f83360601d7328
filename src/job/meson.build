core_sources += files('character.c', 'figures.c', 'outputs.c', 'scores.c')
