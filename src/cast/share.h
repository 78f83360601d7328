/* A Share: the part of the console that one asset is given, and how it stores its tiles. */
#ifndef CAST_SHARE_H
#define CAST_SHARE_H

#include "options/group.h"

/* A Storage is a set of these. With none, tiles are resident and 4bpp. Only streamed tiles are
 * compressed. */
enum { STORAGE_8BPP = 1, STORAGE_STREAMED = 2, STORAGE_COMPRESSED = 4, STORAGES = 8 };
typedef unsigned Storage;

#define NO_RESOURCE RESOURCE_COUNT

typedef struct {
    Storage storage;
    Amounts amounts; /* that one copy may take, in steps; colours are whole banks */
    /* The limits of the trial that kept within those. They may be far looser: a limit on a tick
     * steers the planner long before it is reached, and seldom for the better. */
    Amounts planned;
    int boundary;
    int first_bank;        /* of the palette */
    int recolouring_skins; /* whose palettes need room too */
} Share;

/* What an asset's own options settle, so that a division has no say in it. */
typedef struct {
    Storage required, forbidden;
    Amounts limits;      /* in steps, or UNSET */
    int boundary;        /* or UNSET */
    bool has_own_colors; /* its palette, or its place in the palette, is given */
} Terms;

Terms terms_of(const Settings *settings, bool shares_a_palette);
/* Such as "4bpp, objs 20"; empty if they settle nothing. */
const char *terms_text(Arena *arena, const Terms *terms);

static inline bool terms_allow(const Terms *terms, Storage storage) {
    return (storage & terms->required) == terms->required && !(storage & terms->forbidden);
}

bool share_equal(const Share *share, const Share *other);

/* Whether tiles that are stored this way take any of the resource. */
bool storage_uses(Storage storage, Resource resource);

/* Whether it is a limit on a tick, and not on how many pictures there are. */
bool storage_steers_by(Storage storage, Resource resource);

/* Each takes the options that the terms came from. The first gives those of the share's trial,
 * which are sure to keep within it. The second asks for better pictures, which may take too much.
 */
void share_apply_as_trial(const Share *share, const Terms *terms, Options *options);
void share_apply(const Share *share, const Terms *terms, Options *options);

/* The first resource but the palette that `used`, which is not in steps, has more of than the
 * share; or NO_RESOURCE. */
Resource share_first_excess(const Share *share, const Amounts *used);

#endif
