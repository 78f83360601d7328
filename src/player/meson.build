core_sources += files('spr_player.c')
