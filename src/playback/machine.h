/* The inside of a Playback: the player, on a console made of plain memory. */
#ifndef PLAYBACK_MACHINE_H
#define PLAYBACK_MACHINE_H

#include "format/chunks.h"
#include "format/commands.h"
#include "playback/obj.h"
#include "playback/playback.h"

struct Playback {
    Arena *arena;
    Bytes spr;
    ChunkFile chunks;
    PlaybackInfo info;

    ObjMemory *memory;
    SprFile file;
    SprStage stage;
    SprSheet sheet;
    SprCharacter character;

    Playhead playhead; /* where the character is; its animation is -1 at first */
    int travel_x, travel_y;
    LIST(Cue) cues;        /* of that tick */
    LIST(SprTrace) traced; /* see `machine_trace` */
};

/* Brings the character to `playhead`, standing at (0, 0). */
void machine_seek(Playback *playback, Playhead playhead);
/* Goes on to the next tick of this lap on which the player reads a pose. False if there is none. */
bool machine_next_pose(Playback *playback);
/* Appends to `traced` every OBJ of the pose as it is with `skins`, on the screen or not. */
void machine_trace(Playback *playback, uint32_t skins);
/* Makes `traced` the pose as it is worn now. */
void machine_trace_pose(Playback *playback);
Rect machine_traced_bounds(const Playback *playback);
/* Whether a traced OBJ's box reaches into `area`. */
bool machine_touches(const Playback *playback, Rect area);
/* Fills `memory` so that the screen shows `area` from the line `top` down. */
void machine_show(Playback *playback, Rect area, int top);

/* No box that wraps at the top or bottom of the screen reaches these lines, so a view that is
 * higher than the screen is drawn through them, band by band. */
enum { BAND_TOP = 64, BAND_HEIGHT = 64 };

/* Only a damaged file draws further from the origin. */
enum { MACHINE_REACH = 8192 + 2 * LARGEST_OBJ_SIDE };

static inline Rect trace_box(const SprTrace *obj) {
    return (Rect){obj->x, obj->y, obj->x + obj->width, obj->y + obj->height};
}

typedef struct {
    int shape, bank;
    int number; /* among those of its shape; in a stock file, its first tile */
} StoredBlock;
typedef LIST(StoredBlock) StoredBlocks;

/* Every block once, shape by shape. */
StoredBlocks machine_blocks(Arena *arena, const Playback *playback);
/* The block with its pixels, for which `pixels` has room whatever the shape. */
Block machine_read_block(const Playback *playback, StoredBlock stored, uint8_t *pixels);

#endif
