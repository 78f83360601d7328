core_sources += files('clips.c', 'rotation.c', 'selection.c')
