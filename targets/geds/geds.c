#include "targets/geds/geds.h"

#include "exporters/spr/spr.h"
#include "targets/geds/words.h"

#include <string.h>

/* MOST_EXTRA_BYTES is for the chunks that are not stock, together. */
enum { MOST_EXTRA_BYTES = 1024, SHORTEST_NAME = 8 };

static void warn_of_names(Arena *arena, const Place *place, const Names *names, const char *what,
                          Report *report) {
    if (names->count)
        report_warning(report, place, "libgeds has no words for %s, so these are left out: %s",
                       what, names_quoted(arena, names));
}

/* A kept limb's id means nothing to the engine, but the limbs that show it do. */
static void report_kept(Arena *arena, const Packed *packed, int kept, Place place, Report *report) {
    unsigned own = 0, others = 0;
    for (int a = 0; a < packed->animations.count; a++) {
        const PackedAnimation *animation = &packed->animations.items[a];
        for (int tick = 0; tick < animation->track.tick_count; tick++)
            for (int i = 0; i < animation->frames[tick].count; i++) {
                const PackedPart *part = &animation->frames[tick].parts[i];
                if (part->kept == kept) own |= 1U << part->stock_limb;
                if (part->kept != kept) others |= 1U << part->stock_limb;
            }
    }
    place.detail = arena_printf(arena, "limb \"%s\"", packed->vocabulary.kept.items[kept]);
    bool scattered = (own + (own & -own)) & own; /* its bits are not one run */
    if (!own || own & others || scattered) {
        report_warning(report, &place, "it could not be given libgeds limbs of its own");
        return;
    }
    int first = __builtin_ctz(own), last = first + __builtin_popcount(own) - 1;
    if (first == last)
        report_note(report, &place, "it is libgeds limb %d", first);
    else
        report_note(report, &place, "it is libgeds limbs %d to %d", first, last);
}

static void report_losses(Arena *arena, const Packed *packed, Report *report) {
    const Vocabulary *vocabulary = &packed->vocabulary;
    Place place = {.entity = vocabulary->entity};
    warn_of_names(arena, &place, &vocabulary->skins, "skins", report);
    warn_of_names(arena, &place, &vocabulary->boxes, "hit boxes", report);
    warn_of_names(arena, &place, &vocabulary->points, "points", report);
    warn_of_names(arena, &place, &vocabulary->events, "events", report);
    warn_of_names(arena, &place, &vocabulary->sounds, "sounds", report);
    warn_of_names(arena, &place, &vocabulary->tags, "tags", report);
    warn_of_names(arena, &place, &vocabulary->variables, "variables", report);
    for (int kept = 0; kept < vocabulary->kept.count; kept++)
        report_kept(arena, packed, kept, place, report);
    for (int a = 0; a < packed->animations.count; a++) {
        const Track *track = &packed->animations.items[a].track;
        int x = track->carry_x * 100 / CARRY_ONE, y = track->carry_y * 100 / CARRY_ONE;
        place.animation = track->name;
        if (track->moves && (x || y))
            report_warning(report, &place,
                           "libgeds moves by whole pixels, so each lap is off by %d,%d hundredths "
                           "of one",
                           -x, -y);
    }
}

static void write_tiles(Buffer *out, const StockTiles *tiles) {
    size_t begun = spr_chunk_begin(out, "TILE");
    buffer_u32(out, (uint32_t)tiles->count);
    buffer_append(out, tiles->pixels.data, tiles->pixels.size);
    spr_chunk_end(out, begun);
}

/* The number keeps names apart that begin alike. */
static const char *shortened(Arena *arena, const char *name, int number, int longest) {
    if (!name || strlen(name) <= (size_t)longest) return name;
    const char *ending = arena_printf(arena, "~%d", number);
    int length = max_int(longest - (int)strlen(ending), 0);
    while (length && (name[length] & 0xC0) == 0x80) length--; /* inside a UTF-8 character */
    return arena_printf(arena, "%.*s%s", length, name, ending);
}

/* The file names only what it has: the entity and its animations. False if any were left out. */
static bool try_names(Buffer *out, const Packed *packed, int longest) {
    Packed named = *packed;
    named.vocabulary =
        (Vocabulary){.entity = shortened(out->arena, packed->vocabulary.entity, 0, longest)};
    named.animations.items = arena_copy(out->arena, packed->animations.items,
                                        packed->animations.count, sizeof(PackedAnimation));
    for (int a = 0; a < named.animations.count; a++) {
        Track *track = &named.animations.items[a].track;
        track->name = shortened(out->arena, track->name, a, longest);
    }
    return spr_write_names(out, &named, MOST_EXTRA_BYTES);
}

static void write_names(Buffer *out, const Packed *packed, Report *report) {
    size_t start = out->size;
    int longest = MOST_EXTRA_BYTES;
    bool all;
    while (!(all = try_names(out, packed, longest)) && longest > SHORTEST_NAME) {
        out->size = start;
        longest -= 1 + longest / 16;
    }
    if (longest < MOST_EXTRA_BYTES || !all)
        report_warning(report, &(Place){.entity = packed->vocabulary.entity},
                       "a stock file has %d bytes for names, so each is cut to %d%s",
                       MOST_EXTRA_BYTES, longest,
                       all ? "" : ", and the last animations have only numbers");
    Buffer roundings = {.arena = out->arena};
    spr_write_roundings(&roundings, packed);
    if (out->size - start + roundings.size <= MOST_EXTRA_BYTES)
        buffer_append(out, roundings.data, roundings.size);
}

bool encode_geds(Arena *arena, const Packed *packed, Bytes *spr, Report *report) {
    StockTiles tiles = stock_lay_tiles(arena, packed);
    if (tiles.count > STOCK_MAX_TILES)
        return report_error(report, S2S_KIND_LIMIT, &(Place){.entity = packed->vocabulary.entity},
                            "it has %d tiles, and libgeds can address %d", tiles.count,
                            STOCK_MAX_TILES);
    GedsPages pages = {0};
    Buffer animations = {.arena = arena}, out = {.arena = arena};
    for (int a = 0; a < packed->animations.count; a++) {
        size_t begun = spr_chunk_begin(&animations, "ANIM");
        buffer_u32(&animations, (uint32_t)a);
        if (!geds_write_words(&animations, &pages, packed, &tiles, &packed->animations.items[a],
                              report))
            return false;
        spr_chunk_end(&animations, begun);
    }
    report_losses(arena, packed, report);
    spr_write_palette(&out, packed);
    write_tiles(&out, &tiles);
    for (const GedsPage *page = pages.items; page < LIST_END(pages); page++)
        spr_write_page(&out, stock_width(page->size), stock_height(page->size), page->blocks,
                       page->count);
    write_names(&out, packed, report);
    buffer_append(&out, animations.data, animations.size);
    *spr = buffer_bytes(&out);
    return true;
}
