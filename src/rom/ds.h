/* As much of the DS's hardware as the viewer, the example game and the tests need. A game built on
 * libnds has its own calls for all of this. The main screen is the top one. */
#ifndef ROM_DS_H
#define ROM_DS_H

#include "hardware/ds.h"
#include "rom/buttons.h"

#include <scml2spr/spr_player.h>

#define DS_RGB(red, green, blue) ((red) | (green) << 5 | (blue) << 10)

/* Clears the video settings that a loader left. Both screens stay white until `ds_show`. */
void ds_init(void);
void ds_show(void);

/* Turns on a screen's sprites, and fills in a configuration that gives the player all of them.
 * Translucent ones blend half and half with what is behind. */
void ds_sprites(SprScreen screen, int boundary, bool ext_palettes, SprConfig *config);

/* Entry 0 is the screen's backdrop. */
void ds_set_background_color(SprScreen screen, int index, unsigned color);
/* Shows a bitmap behind the main screen's sprites, and returns it: a byte for each pixel. */
volatile uint16_t *ds_bitmap(void);
/* The same with a colour for each pixel, which shows if its top bit is set. It takes the VRAM of
 * the sub screen's sprites. */
volatile uint16_t *ds_direct_bitmap(void);
/* Shows a map of 4bpp tiles, 32 to a row, on the sub screen. */
void ds_tile_layer(volatile uint32_t **tiles, volatile uint16_t **map);

/* Sleeps until the next vblank begins, and returns the buttons that are then held. */
unsigned ds_wait_for_vblank(void);
/* Ticks of the 33.5 MHz bus clock since `ds_init`. */
uint32_t ds_clock(void);

#endif
