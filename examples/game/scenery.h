/* The picture behind the game, worked out a pixel at a time. */
#ifndef GAME_SCENERY_H
#define GAME_SCENERY_H

#include <stdint.h>

enum { SCENERY_COLORS = 16 };

extern const uint16_t scenery_palette[SCENERY_COLORS];
int scenery_pixel(int x, int y);

#endif
