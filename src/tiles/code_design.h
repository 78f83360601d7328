/* Designing the tile code that suits some blocks. */
#ifndef TILES_CODE_DESIGN_H
#define TILES_CODE_DESIGN_H

#include "format/tile_code.h"

/* Each byte's successors are those that most often lie under it, and the pairs of ranks that
 * result get the shortest codes. The code can write any block, not only these. */
TileCode *code_design(Arena *arena, const Block *blocks, int count, int bpp);

#endif
