#include "cast/usage.h"

#include "hardware/ds.h"

#include <limits.h>
#include <string.h>

Usage usage_of(const Playback *playback, const Measurement *cost) {
    const PlaybackInfo *info = playback_info(playback);
    return (Usage){{{[RESOURCE_OBJS] = cost->worst.objs,
                     [RESOURCE_MATRICES] = cost->worst.matrices,
                     [RESOURCE_LINE_CYCLES] = cost->worst.line_cycles,
                     [RESOURCE_UPLOAD] = cost->worst.upload_bytes,
                     [RESOURCE_DECODE] = cost->worst.decode_time,
                     [RESOURCE_VRAM] = cost->vram_bytes,
                     [RESOURCE_SIZE] = cost->file_bytes,
                     [RESOURCE_COLORS] = info->color_count}},
                   info->bpp,
                   info->boundary,
                   info->streamed,
                   info->compressed,
                   playback_palette(playback)};
}

/* Copies share a file, its palette and its resident tiles, but each streams into VRAM of its own.
 */
Charge charge_for(Resource resource, int amount, bool streamed) {
    bool is_shared = resource == RESOURCE_VRAM ? !streamed : resource >= RESOURCE_SIZE;
    return is_shared ? (Charge){.once = amount} : (Charge){.each = amount};
}

/* The pool is filled from its most costly members down. */
static int64_t pool_demand(const Group *group, int pool, Resource resource, const Charge *charges) {
    int64_t demand = 0;
    int places = group->pools.items[pool].size, left = places, largest = 0, kinds = 0;
    for (int above = INT_MAX; above;) {
        int each = 0, copies = 0;
        for (int i = 0; i < group->members.count; i++) {
            if (group->members.items[i].pool != pool || charges[i].each >= above) continue;
            if (charges[i].each > each) copies = 0;
            each = max_int(each, charges[i].each);
            if (charges[i].each == each) copies += group->members.items[i].copies;
        }
        demand += (int64_t)each * min_int(copies, left);
        left -= min_int(copies, left);
        largest = max_int(largest, each);
        above = each;
    }
    for (int i = 0; i < group->members.count; i++)
        kinds += group->members.items[i].pool == pool && charges[i].each;
    /* As streamed characters of several kinds come and go, the player's first fit can leave a gap
     * before each one that stays, which is too small for the largest. */
    if (resource == RESOURCE_VRAM && kinds > 1) demand += (int64_t)largest * (places - 1);
    return demand;
}

int group_demand(const Group *group, Resource resource, const Charge *charges) {
    int64_t demand = 0;
    for (int i = 0; i < group->members.count; i++) {
        const Member *member = &group->members.items[i];
        demand += charges[i].once;
        if (member->pool == NO_POOL) demand += (int64_t)charges[i].each * member->copies;
    }
    for (int pool = 0; pool < group->pools.count; pool++)
        demand += pool_demand(group, pool, resource, charges);
    return demand > INT_MAX ? INT_MAX : (int)demand;
}

int group_characters(Arena *arena, const Group *group) {
    Charge *charges = NEW_ARRAY(arena, Charge, group->members.count);
    for (int i = 0; i < group->members.count; i++) charges[i].each = 1;
    return group_demand(group, RESOURCE_OBJS, charges);
}

int recoloured_copies(const Member *member, int recolouring_skins) {
    enum { ENOUGH_SKINS = 8 }; /* for more combinations than there are copies */
    return min_int(member->copies,
                   member->tints + (1 << min_int(recolouring_skins, ENOUGH_SKINS)) - 1);
}

static bool repeats_a_palette(const Usage *usages, int member) {
    const Usage *own = &usages[member];
    for (int i = 0; i < member; i++) {
        const Usage *other = &usages[i];
        if (other->bpp == own->bpp && other->palette.first == own->palette.first &&
            other->palette.count == own->palette.count &&
            !memcmp(other->palette.colors, own->palette.colors, sizeof own->palette.colors))
            return true;
    }
    return false;
}

/* Equal palettes take room once, and so do the entries that fixed palettes agree on. */
static void count_palettes(const Group *group, const Usage *usages, GroupUsage *sum) {
    const uint16_t *fixed[PALETTE_ENTRIES] = {0};
    int colors = 0, slots = 0, end = 0;
    bool has_4bpp = false;
    for (int i = 0; i < group->members.count; i++) {
        const Usage *usage = &usages[i];
        const PlaybackPalette *palette = &usage->palette;
        int recoloured = recoloured_copies(&group->members.items[i], palette->recolouring_skins);
        bool is_new = palette->count && !repeats_a_palette(usages, i);
        if (usage->bpp == 8 && sum->ext_palettes) {
            slots += is_new + recoloured;
            continue;
        }
        has_4bpp |= usage->bpp == 4;
        int tinted = min_int(group->members.items[i].tints, recoloured);
        colors += tinted * palette->count + (recoloured - tinted) * palette->recoloured_count;
        for (int entry = palette->first; is_new && entry < palette->first + palette->count;
             entry++) {
            colors +=
                !palette->is_fixed || !fixed[entry] || *fixed[entry] != palette->colors[entry];
            if (palette->is_fixed) fixed[entry] = &palette->colors[entry];
        }
        if (palette->is_fixed) end = max_int(end, palette->first + palette->count);
    }
    /* No 8bpp file can use entry 0. */
    sum->used.of[RESOURCE_COLORS] = max_int(colors + (colors && !has_4bpp), end);
    sum->used.of[RESOURCE_EXT_SLOTS] = slots;
}

/* Each compressed character has a copy of its VRAM, which the player places in the same way. A file
 * that was planned for a smaller boundary takes more than it says, but no more than there is. */
static int decoding_bytes(const Group *group, const Usage *usages, const GroupUsage *sum,
                          Charge *charges) {
    for (int i = 0; i < group->members.count; i++) {
        if (usages[i].compressed && usages[i].boundary != sum->boundary)
            return sum->limit.of[RESOURCE_VRAM];
        charges[i] =
            (Charge){.each = usages[i].compressed ? usages[i].amounts.of[RESOURCE_VRAM] : 0};
    }
    return min_int(group_demand(group, RESOURCE_VRAM, charges), sum->limit.of[RESOURCE_VRAM]);
}

GroupUsage group_usage(Arena *arena, const Group *group, const Usage *usages) {
    GroupUsage sum = {.boundary = SMALLEST_BOUNDARY,
                      .ext_palettes = group->ext_palettes == CHOICE_YES};
    Charge *charges = NEW_ARRAY(arena, Charge, group->members.count);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        for (int i = 0; i < group->members.count; i++) {
            const Usage *usage = &usages[i];
            charges[i] = charge_for(resource, usage->amounts.of[resource], usage->streamed);
            sum.boundary = max_int(sum.boundary, usage->boundary);
        }
        sum.used.of[resource] = group_demand(group, resource, charges);
        sum.limit.of[resource] = group->total.of[resource] * resource_table[resource].step;
    }
    sum.limit.of[RESOURCE_VRAM] = min_int(sum.limit.of[RESOURCE_VRAM], sum.boundary * TILE_NUMBERS);
    sum.decoding_bytes = decoding_bytes(group, usages, &sum, charges);
    count_palettes(group, usages, &sum);
    /* Nobody has said that a group without a total keeps to the standard palette. */
    if (sum.used.of[RESOURCE_COLORS] > PALETTE_ENTRIES && group->ext_palettes == CHOICE_AUTO &&
        !group->is_divided) {
        sum.ext_palettes = true;
        count_palettes(group, usages, &sum);
    }
    return sum;
}

StageRoom group_room(const GroupUsage *usage) {
    const int *limit = usage->limit.of;
    return (StageRoom){limit[RESOURCE_OBJS],   limit[RESOURCE_MATRICES],
                       limit[RESOURCE_VRAM],   usage->boundary,
                       limit[RESOURCE_COLORS], usage->ext_palettes ? EXT_PALETTES : 0,
                       usage->decoding_bytes};
}
