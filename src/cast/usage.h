/* What files take of the console, alone and as a group. */
#ifndef CAST_USAGE_H
#define CAST_USAGE_H

#include "options/group.h"
#include "playback/ensemble.h"

/* One file, found by playing it. It holds no pointers. */
typedef struct {
    Amounts amounts; /* of one character on its worst tick; not in steps */
    int bpp, boundary;
    bool streamed, compressed;
    PlaybackPalette palette;
} Usage;

Usage usage_of(const Playback *playback, const Measurement *cost);

/* What one member takes of one resource: however many copies there are, and for each. */
typedef struct {
    int once, each;
} Charge;

/* `amount` is one character's. */
Charge charge_for(Resource resource, int amount, bool streamed);

/* The most that the group can take of a resource at once. There is a charge for each member. */
int group_demand(const Group *group, Resource resource, const Charge *charges);

/* How many palettes besides its plain one a member's copies can have at once, for skins and tints.
 */
int recoloured_copies(const Member *member, int recolouring_skins);

/* A group as it was built. Amounts are not in steps. */
typedef struct {
    Amounts used, limit;
    int boundary;
    bool ext_palettes;
    int decoding_bytes; /* as in StageRoom */
} GroupUsage;

/* `usages` has one for each member; all zero for one that failed. */
GroupUsage group_usage(Arena *arena, const Group *group, const Usage *usages);

StageRoom group_room(const GroupUsage *usage);

/* The most characters that the group shows at once. */
int group_characters(Arena *arena, const Group *group);

#endif
