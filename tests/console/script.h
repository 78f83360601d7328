/* A scene as data, and its interpreter, which is compiled for the console and for this machine. */
#ifndef TESTS_CONSOLE_SCRIPT_H
#define TESTS_CONSOLE_SCRIPT_H

#include <scml2spr/spr_player.h>

enum { SCRIPT_FILES = 3, SCRIPT_CAST = 12, SCRIPT_ACTIONS = 64, SCRIPT_BACKDROP = 0x2D49 };

typedef enum {
    DO_NOTHING,
    DO_ADD, /* from file `value`, at (x, y), playing animation 0 */
    DO_REMOVE,
    DO_PLAY,
    DO_DRIFT, /* by (x, y) on every frame from now on */
    DO_MIRROR,
    DO_DEPTH,
    DO_PULL,
    DO_FLICKER,
    DO_SKINS,
    DO_SPEED,
    DO_PAUSE,
    DO_DRIVE,
    DO_PACE,
    DO_TINT, /* towards colour `value`, by x sixteenths */
    DO_TRANSLUCENT,
    DO_HIDE_LIMBS,
    DO_ORDER,
    DO_SEEK,
    DO_AIM,   /* bone 0 */
    DO_AIM_AT /* (x, y) */
} Verb;

typedef struct {
    int32_t frame, who, verb, value, x, y;
} Action;

typedef struct {
    int32_t screen, boundary, ext_palettes, file_count;
    int32_t entry_count; /* 0 for all */
    Action actions[SCRIPT_ACTIONS];
} Script;

typedef struct {
    SprCharacter character;
    bool on_stage;
    int file, drift_x, drift_y;
    int cues; /* each also lowers the character by a pixel, so that the picture counts them */
} Performer;

typedef struct {
    const Script *script;
    int frame;
    SprError error; /* the first */
    SprStage stage;
    SprFile files[SCRIPT_FILES];
    SprSheet sheets[SCRIPT_FILES];
    Performer cast[SCRIPT_CAST];
} Performance;

/* `performance` starts as zeros. */
void performance_start(Performance *performance, const Script *script, SprConfig config);
void performance_load(Performance *performance, int file, const void *data, size_t size);
/* Leaves the next frame ready for `spr_commit`. */
void performance_frame(Performance *performance);

#endif
