/* What an animation tells the game, as opposed to what it shows. Screen space, whole pixels. */
#ifndef FORMAT_TRACKS_H
#define FORMAT_TRACKS_H

#include "base/maths.h"
#include "base/names.h"

#include <stdint.h>

/* The most boxes, points, kept limbs, tags and variables in a file: this many of each. */
enum { TRACK_MAX_IDS = 32, TRACK_MAX_AIMS = 4 };
enum { FULL_TURN = 65536, CARRY_ONE = 65536 }; /* a turn of an angle, and a pixel of a carry */

typedef enum { ENDING_DONE, ENDING_LOOP, ENDING_POP } Ending;
typedef enum { VARIABLE_INT, VARIABLE_FLOAT, VARIABLE_STRING } VariableType;

/* The names behind a file's ids. An id is a position in its list. */
typedef struct {
    const char *entity;
    Names kept, skins, boxes, points, events, sounds, tags, variables;
    Names strings;                /* the values that string variables take */
    VariableType *variable_types; /* one for each variable */
    int aim_count;                /* the first so many of `kept` are the bones of `--aim` */
} Vocabulary;

/* The upright bounds of a box. */
typedef struct {
    bool present;
    Rect bounds;
} TrackBox;

/* A position is a corner between pixels, so its mirror image is at -x. */
typedef struct {
    bool present;
    int x, y;
    uint16_t angle; /* anticlockwise as seen on the screen; 65536 is a full turn */
} TrackPoint;

/* What hangs from a bone that can be aimed, as a bit for each id. The limbs include the bone. */
typedef struct {
    uint32_t limbs, boxes, points;
} TrackAim;

typedef enum { CUE_EVENT, CUE_SOUND } CueKind;

typedef struct {
    CueKind kind;
    int id;
    uint8_t volume, pan; /* sounds: 0 to 127; a pan of 64 is the middle */
} Cue;

typedef struct {
    /* How far the object moves on arriving at this tick. For tick 0 of a loop that is the step
     * round from the last tick, which is not taken when the animation starts. */
    int move_x, move_y;
    TrackBox *boxes; /* one for each name in the vocabulary, like the next two */
    TrackPoint *points;
    TrackPoint *kept;   /* the pivots of the kept limbs */
    TrackAim *aims;     /* one for each bone */
    uint32_t tags;      /* a bit for each tag in force */
    int32_t *variables; /* the integer, the float times 65536, or the id of the string */
    Cue *cues;          /* fired on arriving at this tick */
    int cue_count;
} TrackTick;

typedef struct {
    const char *name;
    Ending ending;
    bool wants_mirror; /* `--mirror`: the file also gets a mirrored copy */
    TrackTick *ticks;
    int tick_count;
    Rect body; /* the steady main collision box */

    bool moves;          /* whether the move fields mean anything */
    bool free_x, free_y; /* the game supplies this axis */
    /* What whole-pixel moves leave out of each lap, in 65536ths of a pixel (-32768 to 32767). The
     * player adds it up on arriving at `carry_tick`, and moves one more pixel when one is due. */
    int carry_x, carry_y, carry_tick;
} Track;

#endif
