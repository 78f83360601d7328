/* Plays a .spr on this machine, with the console's player and a software OBJ renderer.
 *
 * Positions are from the character's origin, which stays put: movement is reported, not applied.
 * A Playback belongs to one thread at a time, and is fastest when ticks are asked for in order. */
#ifndef PLAYBACK_PLAYBACK_H
#define PLAYBACK_PLAYBACK_H

#include "base/bytes.h"
#include "base/image.h"
#include "format/packed.h"
#include "hardware/ds.h"

typedef struct Playback Playback;

typedef struct {
    const char *name; /* its number, where the file has no name for it */
    int ticks;        /* at least 1 */
    Ending ending;
} PlaybackAnimation;

typedef struct {
    int major, minor; /* of the format; 0.0 for a file with no NAME chunk */
    double scale;     /* 0 where it is not known */
    int bpp, boundary, color_count, block_count, picture_count, matrix_count;
    bool streamed, stock; /* libgeds keeps a stock file resident, so it is not `streamed` here */
    int room_bytes;       /* see SPR_CHARACTER_ROOM */
    bool compressed;
    Vocabulary vocabulary;
    PlaybackAnimation *animations;
    int animation_count;
    Names animation_names;
    Rounding *roundings;
    int rounding_count;
} PlaybackInfo;

/* Checks the file as the console would. On failure returns NULL, with an error that gives `path`
 * (which may be NULL), the chunk, the offset and the cause. `spr` must outlive the result. */
Playback *playback_open(Arena *arena, Bytes spr, const char *path, Report *report);
/* The same file on a console of its own, for another thread. `original` must outlive it. */
Playback *playback_copy(Arena *arena, const Playback *original);
const PlaybackInfo *playback_info(const Playback *playback);

/* The palette entries that a file takes. */
typedef struct {
    int first, count;
    bool is_fixed; /* it must have those very entries */
    /* A character that wears any of those skins takes at most that many entries more. */
    int recolouring_skins, recoloured_count;
    uint16_t colors[PALETTE_ENTRIES];
} PlaybackPalette;

PlaybackPalette playback_palette(const Playback *playback);

/* Whether the palette has room for a tinted copy of the file's colours. */
bool playback_can_tint(Playback *playback);

/* What a game has asked of the player, in its units. All zero asks for nothing. */
typedef struct {
    int tint, sixteenths, translucent;
    uint32_t hidden_limbs;
    int aims[TRACK_MAX_AIMS];
    int first_tick, speed; /* with these, a Playhead's `tick` counts frames */
} Controls;

/* One moment of a file. A tick past the end goes round a loop, and holds the last of any other. */
typedef struct {
    int animation, tick;
    uint32_t skins;
    bool mirrored;
    Controls controls;
} Playhead;

/* The pixels of `view`: (-128, -160, 128, 32) is the screen with the origin at (128, 160). Alpha
 * is 0 where there is no sprite and 128 where it blends. */
Image playback_render(Arena *arena, Playback *playback, Playhead playhead, Rect view);
/* The pixels that are drawn on any tick of `playhead.animation`. Empty if there are none. */
Rect playback_bounds(Playback *playback, Playhead playhead);

typedef struct {
    Rect box; /* twice the block's size if the OBJ is double size */
    bool affine, half;
} PlaybackObj;

typedef struct {
    PlaybackObj *objs; /* front to back */
    int obj_count;
    /* As the player's API gives it, with a box, point, kept limb and variable for each name. Its
     * move is the one made on arriving at this tick. */
    TrackTick track;
    Rect body;
    int travel_x, travel_y; /* every move since the animation started */
} PlaybackTick;

PlaybackTick playback_tick(Arena *arena, Playback *playback, Playhead playhead);

/* Every block in the file, in the colours of the first piece that uses it. */
Image playback_atlas(Arena *arena, Playback *playback);

/* The worst tick's figures with the worst skins, counting OBJs off the screen too. Each may come
 * from another tick. */
typedef struct {
    int ticks, objs, matrices, line_cycles;
    int upload_bytes; /* 0 unless streamed: the most that one tick can copy, after any jump */
    int decode_time;  /* 0 unless compressed: timer ticks to decode as much, by a model */
} AnimationCost;

typedef struct {
    int vram_bytes; /* at the file's boundary; when streamed, for one character */
    int file_bytes;
    AnimationCost *animations;
    int animation_count;
    AnimationCost worst; /* of all the animations; `ticks` is their sum */
} Measurement;

/* Plays every tick without drawing any. */
Measurement playback_measure(Arena *arena, Playback *playback);
Measurement playback_measure_on_threads(Arena *arena, Playback *playback, int threads);
/* The same figures for each tick of one animation. Their `ticks` are 0. */
AnimationCost *playback_measure_ticks(Arena *arena, Playback *playback, int animation);

#endif
