/* Several files played at once, on one stage of the console's player. What does not fit there is
 * refused or left out here too. */
#ifndef PLAYBACK_ENSEMBLE_H
#define PLAYBACK_ENSEMBLE_H

#include "playback/obj.h"
#include "playback/playback.h"
#include "playback/stage_room.h"

typedef struct {
    const char *path;
    Bytes spr;
    Playback *playback; /* of `spr` alone */
} LineupFile;

/* One character on the screen. */
typedef struct {
    int file, animation;
    int x, y; /* of its origin */
} LineupCopy;

/* Who is on a screen, and where. */
typedef struct {
    const char *name;
    StageRoom room;
    LIST(LineupFile) files;
    LIST(LineupCopy) copies; /* front to back, unless they are sorted */
    bool sort_by_y;
} Lineup;

typedef struct Ensemble Ensemble;

/* Loads every file, and adds every copy. Returns NULL, with an error, if one finds no room. The
 * lineup must outlive the result, which belongs to one thread at a time. */
Ensemble *ensemble_open(Arena *arena, const Lineup *lineup, Report *report);

/* Ticks that show every animation whole. Where a few seconds allow it, all loops end together. */
int ensemble_ticks(const Ensemble *ensemble);

/* The whole screen, as `playback_render` would give it. It is fastest with the ticks in order. */
Image ensemble_render(Arena *arena, Ensemble *ensemble, int tick);

/* The sprite memory that it is drawn from, until the ensemble is next used. */
const ObjMemory *ensemble_memory(Ensemble *ensemble, int tick);

/* How many characters that tick has no OBJs or matrices for. */
int ensemble_left_out(Ensemble *ensemble, int tick);

#endif
