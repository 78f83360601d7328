/* Mirrored copies of animations, for engines that cannot mirror while they play. */
#ifndef PACK_MIRROR_H
#define PACK_MIRROR_H

#include "format/packed.h"

/* Appends a copy, mirrored about the origin, of each animation with `wants_mirror`, and clears that
 * flag. The copy of "walk" is "walk_mirrored", with a number after it if that name is taken. */
void packed_add_mirrors(Arena *arena, Packed *packed);

static inline Rect mirrored_rect(Rect rect) {
    return (Rect){-rect.right, rect.top, -rect.left, rect.bottom};
}

/* Gives `tick` mirrored copies of what it points to. */
void mirror_tick(Arena *arena, const Vocabulary *vocabulary, TrackTick *tick);

#endif
