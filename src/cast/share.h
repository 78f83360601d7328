/* A Share: the part of the console that one asset is given, and how it stores its tiles. */
#ifndef CAST_SHARE_H
#define CAST_SHARE_H

#include "options/group.h"

/* A Storage is a set of these. With none, tiles are resident and 4bpp. Only streamed tiles are
 * compressed. */
enum { STORAGE_8BPP = 1, STORAGE_STREAMED = 2, STORAGE_COMPRESSED = 4, STORAGES = 8 };
typedef unsigned Storage;

typedef struct {
    Storage storage;
    Amounts amounts; /* in steps, for one copy; colours are whole banks */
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

/* `options` must be those that the terms came from. */
void share_apply(const Share *share, const Terms *terms, Options *options);

#endif
