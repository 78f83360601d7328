/* Acorn Patrol. Nothing here touches the hardware, so the same source runs on a PC. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "boss.h"
#include "wood.group.h" /* written by `scml2spr build` */

enum { RIVALS = 3, HERO_HEALTH = 10, RIVAL_HEALTH = 4 };

typedef struct {
    Fox fox;
    int away_frames; /* until it comes on; 0 while it is in play */
} Rival;

typedef enum { ACORN_GONE, ACORN_LYING, ACORN_HELD } AcornState;

typedef struct {
    SprStage stage;
    uint32_t decoded[WOOD_GROUP_DECODING_BYTES / 4 + 1]; /* C has no empty arrays */
    SprFile fenn_file, acorn_file, gnarl_file;
    SprSheet fenn_sheet, acorn_sheet, gnarl_sheet;

    Fox hero;
    Rival rivals[RIVALS];
    Boss boss;
    SprCharacter acorn;
    AcornState acorn_state;
    int acorns, rivals_beaten;
    unsigned buttons_before;
} Game;

/* The screen must have the boundary and the extended palettes that wood.group.h gives. Leaves the
 * first frame ready for `spr_commit`, as `game_frame` does each one after it. */
SprError game_start(Game *game, const SprConfig *screen);
void game_frame(Game *game, unsigned buttons);

#endif
