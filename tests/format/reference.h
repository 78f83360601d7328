/* What a Packed should look like and cost, worked out from pack/packed.h alone: no file, no player
 * and no OAM. */
#ifndef TESTS_FORMAT_REFERENCE_H
#define TESTS_FORMAT_REFERENCE_H

#include "playback/playback.h"

Image reference_render(Arena *arena, const Packed *packed, Playhead playhead, Rect view);
/* Of one tick, with these very skins. */
AnimationCost reference_cost(const Packed *packed, Playhead playhead);

#endif
