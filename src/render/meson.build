core_sources += files('canvas.c')
core_sources += files('ideal.c')
core_sources += files('texture.c')
