/* The part of a screen's hardware that a group has. Programs for the console include this too. */
#ifndef PLAYBACK_STAGE_ROOM_H
#define PLAYBACK_STAGE_ROOM_H

#include <scml2spr/spr_player.h>

typedef struct {
    int entry_count, matrix_count, vram_bytes, boundary, color_count, ext_slot_count;
    int decoding_bytes; /* of main RAM, for `spr_enable_decoding`; 0 if no file is compressed */
} StageRoom;

/* `config` must have the room's boundary and extended palettes already. */
static inline void stage_room_configure(const StageRoom *room, SprConfig *config) {
    config->entry_count = room->entry_count;
    config->matrix_count = room->matrix_count;
    config->vram_bytes = (uint32_t)room->vram_bytes;
    config->color_count = room->color_count;
}

#endif
