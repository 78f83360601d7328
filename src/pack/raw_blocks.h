/* Keeping a compressed file's ticks within their decoding time, by leaving some blocks raw. */
#ifndef PACK_RAW_BLOCKS_H
#define PACK_RAW_BLOCKS_H

#include "format/packed.h"

/* Sets `is_raw` on enough blocks that all of any tick, with any skins, decodes in `most_time` timer
 * ticks. False if it cannot be done, since even a raw block takes a little time. */
bool raw_blocks_choose(Arena *arena, Packed *packed, int most_time);

#endif
