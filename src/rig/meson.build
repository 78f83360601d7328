core_sources += files('text.c')
