core_sources += files('options.c', 'project.c', 'sprite.c')
