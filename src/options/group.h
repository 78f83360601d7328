/* A Group: assets that are on screen together, and the resources that they share. */
#ifndef OPTIONS_GROUP_H
#define OPTIONS_GROUP_H

#include "options/settings.h"

typedef enum {
    RESOURCE_OBJS,
    RESOURCE_MATRICES,
    RESOURCE_LINE_CYCLES,
    RESOURCE_UPLOAD,
    RESOURCE_DECODE,
    RESOURCE_VRAM,
    RESOURCE_SIZE,
    RESOURCE_COLORS,    /* of the standard palette */
    RESOURCE_EXT_SLOTS, /* extended palettes, which no total limits */
    RESOURCE_COUNT
} Resource;

enum { TOTAL_KEYS = RESOURCE_EXT_SLOTS }; /* the resources that a "total" can name */

typedef struct {
    const char *key;        /* in a "total"; also the option that limits one asset */
    const char *figure;     /* in `--json` */
    const char *name;       /* as in "short of ..." */
    const char *unit;       /* what follows a number of steps */
    int step;               /* what 1 of `key` stands for, such as 1024 bytes */
    int least, usual, most; /* of a total, in steps */
    int console;            /* in steps: what a group without a total is compared with */
} ResourceSpec;

extern const ResourceSpec resource_table[RESOURCE_COUNT];

typedef struct {
    int of[RESOURCE_COUNT];
} Amounts;

/* Any `size` of its members' copies may be on screen at once. */
typedef struct {
    const char *name;
    int size;
} Pool;

enum { NO_POOL = -1 };

/* One asset's part in one group. */
typedef struct {
    int group, asset;
    int copies;       /* the most that are on screen at once */
    int pool;         /* in Group.pools, or NO_POOL */
    LIST(Pair) at;    /* where a preview puts them; empty to have places chosen */
    const char *play; /* the animation that a preview shows, or NULL for the first */
    int tints;        /* the most of its copies that the game tints at once */
} Member;

typedef struct {
    const char *name;
    Settings settings;
    bool implied;    /* a whole folder, which nobody said would be on screen at once */
    bool is_divided; /* it has a "total" */
    Amounts total;   /* in steps; the console's own if it is not divided */
    Choice ext_palettes;
    const char *header; /* or NULL */
    LIST(Pool) pools;
    LIST(Member) members;
} Group;

/* A group with no options, no members and no total. */
Group group_create(const char *name);

/* The steps that `amount` takes up. */
static inline int resource_steps(Resource resource, int amount) {
    return (amount + resource_table[resource].step - 1) / resource_table[resource].step;
}

/* The least that a conversion can be limited to, in steps. */
static inline int resource_least_share(Resource resource) {
    return resource == RESOURCE_MATRICES || resource_table[resource].least
               ? resource_table[resource].least
               : 1;
}

#endif
