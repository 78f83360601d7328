/* The picture that a DS menu shows for a ROM, made from a character. */
#ifndef EXPORTERS_NDS_NDS_ICON_H
#define EXPORTERS_NDS_NDS_ICON_H

#include "playback/playback.h"

enum { ICON_SIDE = 32, ICON_COLOURS = BANK_SIZE };

/* Index 0 is clear, so one that is all zero is blank. */
typedef struct {
    uint8_t indices[ICON_SIDE][ICON_SIDE];
    uint16_t palette[ICON_COLOURS];
} NdsIcon;

/* Centres what is not clear in `image`: shrunk to fit, or enlarged a whole number of times. */
NdsIcon icon_from_image(Arena *arena, Image image);

/* Shows an early pose of `animation`, or of the next one that draws anything. */
NdsIcon icon_from_character(Arena *arena, Playback *playback, int animation);

#endif
