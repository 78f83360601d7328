/* What the player hands to the hardware for one tick, for a renderer other than obj.c. */
#ifndef PLAYBACK_SPRITES_H
#define PLAYBACK_SPRITES_H

#include "playback/obj.h"
#include "playback/playback.h"

/* Positions are from the character's origin. */
typedef struct {
    Sprite sprite;
    int left, top; /* of its box */
    Rect window;   /* the only pixels that it may draw */
    Bytes tiles, colors;
} PlacedSprite;

/* What a PlacedSprite points to lasts only for the call. */
typedef void SpriteVisitor(void *context, const PlacedSprite *placed);

/* Visits the tick's OBJs from back to front. A character that is larger than the screen is shown
 * through several windows, one after another, and an OBJ is visited in each that it touches. */
void playback_visit_sprites(Playback *playback, Playhead playhead, SpriteVisitor *visit,
                            void *context);
/* The same for a whole screen, with positions from its corner. */
void screen_visit_sprites(const ObjMemory *memory, SpriteVisitor *visit, void *context);

#endif
