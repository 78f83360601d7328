/* Everything that a user can ask for. `options_default` fills one; the options table sets fields.
 */
#ifndef OPTIONS_OPTIONS_H
#define OPTIONS_OPTIONS_H

#include "base/names.h"
#include "base/progress.h"

#include <stdint.h>

/* A value for one animation (`--sticky walk=foot`), or for all when `animation` is NULL. Values
 * for one animation replace those for all. */
typedef struct {
    const char *animation;
    const char *value;
} Scoped;
typedef LIST(Scoped) ScopedList;

/* `--skin NAME=MAP[+MAP]` */
typedef struct {
    const char *name;
    Names maps;
} SkinOption;

/* `--limb-weight LIMB=N` */
typedef struct {
    const char *limb;
    double weight;
} LimbWeight;

typedef enum { TARGET_DS, TARGET_GEDS } TargetId;
typedef enum { ANCHOR_RIG, ANCHOR_FEET, ANCHOR_CENTRE, ANCHOR_POINT } Anchor;
typedef enum { BLEND_OFF, BLEND_ON, BLEND_DITHER } Blend;
typedef enum { CHOICE_AUTO, CHOICE_YES, CHOICE_NO } Choice;
enum { UNSET = -1, BPP_AUTO = 0 };

/* The budget as it was asked for: UNSET where `budget_resolve` supplies the default. */
typedef struct {
    bool full;
    int characters, boundary, objs, matrices, line_cycles;
    int vram_kb, size_kb, upload_kb, decode_percent;
} BudgetOptions;

typedef struct {
    /* What to read. */
    const char *texture_atlas; /* or NULL */
    const char *entity;        /* or NULL for the first */
    Names animations;          /* empty for all */
    Names maps;
    LIST(SkinOption) skins;

    /* How it moves. */
    ScopedList angles; /* "shortest" or "spin" */
    ScopedList hide;   /* limbs */
    Names loop, once, pop, mirror;
    Names keep, aim;
    ScopedList sticky;      /* limbs; several may apply at once */
    ScopedList root_motion; /* a bone */
    ScopedList free_axis;   /* "x" or "y" */
    ScopedList fps;         /* 1 to 60 */

    /* Size and origin. */
    double scale;          /* 0 when not given */
    int height;            /* 0 when not given */
    bool scale_is_default; /* `scale` is the default that a folder shares, and not the user's */
    Anchor anchor;
    double anchor_x, anchor_y; /* ANCHOR_POINT, in the rig's own units (y up) */
    Choice pixel_art;

    /* How to plan. */
    TargetId target;
    bool one_sprite; /* `--script`: for libgeds, the character must be a single limb */
    int effort;      /* 0 to 2 */
    bool automatic;  /* `--auto` */
    Choice stream, compress;
    Blend blend;
    BudgetOptions budget;
    bool is_share;       /* the budget is a share of a group's total */
    bool is_trial;       /* to be planned as the trial that found that share was */
    bool suits_any_bank; /* the plan must be the same whatever `first_color` is */
    ScopedList weights;  /* a number above 0 */
    LIST(LimbWeight) limb_weights;

    /* Colour. */
    int bpp;                  /* 4, 8 or BPP_AUTO, which `convert_scene` settles */
    int colors;               /* the most entries to use; 0 for the default */
    int first_color;          /* the first palette index to use; 0 for the default */
    const char *palette_file; /* `--palette`, or NULL */
    /* A given palette, by index, of which entry 0 is transparent: the contents of `palette_file`
     * once loaded, or a batch group's. NULL to make one. */
    const uint16_t *palette;
    int palette_count;

    bool score;         /* play the result against the ideal */
    int threads;        /* 0 for every processor */
    Progress *progress; /* of this one conversion, or NULL */
} Options;

static inline Options options_default(void) {
    return (Options){
        .effort = 1,
        .blend = BLEND_ON,
        .bpp = 8,
        .budget = {false, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET}};
}

static inline bool options_may_compress(const Options *options) {
    return options->compress == CHOICE_YES ||
           (options->automatic && options->compress == CHOICE_AUTO);
}

#endif
