/* What a test and its emulator process say to each other over a pair of pipes. The test sends a
 * uint16_t of held buttons (rom/buttons.h), and gets back the Screens of one frame. */
#ifndef TESTS_CONSOLE_LINK_H
#define TESTS_CONSOLE_LINK_H

#include "rom/ds.h"

/* RGB555, by SprScreen, row and column. */
typedef struct {
    uint16_t pixels[2][SCREEN_HEIGHT][SCREEN_WIDTH];
} Screens;

#endif
