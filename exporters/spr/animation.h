/* The ANIM chunks of a .spr for our player. */
#ifndef EXPORTERS_SPR_ANIMATION_H
#define EXPORTERS_SPR_ANIMATION_H

#include "base/bytes.h"
#include "format/packed.h"

void spr_write_animations(Arena *scratch, const Packed *packed, Buffer *out);

#endif
