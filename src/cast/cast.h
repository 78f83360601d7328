/* A Cast: groups that have totals and members in common, and so are divided together. */
#ifndef CAST_CAST_H
#define CAST_CAST_H

#include "cast/share.h"
#include "cast/usage.h"

typedef struct {
    const char *name;
    Terms terms;
    double weight;
    bool is_pinned; /* it keeps `share`, and the others divide the rest */
    Share share;
} CastAsset;

/* One thread may use it at a time. Each `shares` below has one for each asset. */
typedef struct {
    LIST(Group) groups; /* whose members refer to these groups and assets */
    LIST(CastAsset) assets;
    Charge *charges; /* scratch, with room for every asset */
} Cast;

/* A copy whose groups, pools, members and assets can be changed. */
Cast cast_copy(Arena *arena, const Cast *cast);

int cast_boundary(const Cast *cast);

/* Whether all of the asset's groups do. */
bool cast_allows_ext_palettes(const Cast *cast, int asset);
/* False if the share would needlessly cost the asset its skins or tints: in the standard palette,
 * the player can recolour 8bpp tiles only as it streams them. */
bool cast_can_recolour(const Cast *cast, int asset, const Share *share);

/* In steps, as are the rest. */
int cast_total(const Cast *cast, const Group *group, Resource resource);
Charge cast_charge(const Group *group, const Member *member, const Share *share, Resource resource);
int cast_demand(const Cast *cast, const Group *group, Resource resource, const Share *shares);

/* The first group that is short of the resource, or NULL. */
const Group *cast_short_group(const Cast *cast, Resource resource, Share *shares);

/* The sum of the fractions by which totals are passed; 0 if every group fits. In that case it
 * has also set each `first_bank` that was free to choose. */
double cast_excess(const Cast *cast, Share *shares);

#endif
