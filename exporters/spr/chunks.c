/* The chunks that do not depend on the target. */
#include "exporters/spr/spr.h"

#include "format/commands.h"

#include <string.h>

size_t spr_chunk_begin(Buffer *out, const char tag[4]) {
    buffer_append(out, tag, 4);
    buffer_u32(out, 0);
    return out->size;
}

void spr_chunk_end(Buffer *out, size_t begun) {
    store_u32(out->data + begun - 4, (uint32_t)(out->size - begun));
}

static void pad_and_end(Buffer *out, size_t begun) {
    buffer_extend(out, (begun - out->size) % 4);
    spr_chunk_end(out, begun);
}

bool spr_write_names(Buffer *out, const Packed *packed, size_t limit) {
    const Vocabulary *words = &packed->vocabulary;
    Names lists[SPR_NAME_KINDS] = {
        [SPR_NAME_LIMB] = words->kept,     [SPR_NAME_SKIN] = words->skins,
        [SPR_NAME_BOX] = words->boxes,     [SPR_NAME_POINT] = words->points,
        [SPR_NAME_EVENT] = words->events,  [SPR_NAME_SOUND] = words->sounds,
        [SPR_NAME_TAG] = words->tags,      [SPR_NAME_VARIABLE] = words->variables,
        [SPR_NAME_STRING] = words->strings};
    *PUSH(out->arena, &lists[SPR_NAME_ENTITY]) = words->entity;
    for (int i = 0; i < packed->animations.count; i++)
        *PUSH(out->arena, &lists[SPR_NAME_ANIMATION]) = packed->animations.items[i].track.name;
    for (int i = 0; i < words->variables.count; i++)
        *PUSH(out->arena, &lists[SPR_NAME_VARIABLE_TYPE]) = spr_type_name(words->variable_types[i]);
    size_t begun = spr_chunk_begin(out, "NAME"), room = limit ? limit / 4 * 4 : SIZE_MAX;
    /* Games hold a copy of the player, so a file claims no higher version than it needs. */
    buffer_u16(out, packed->code ? 2 : 1);
    buffer_u16(out, SPR_FORMAT_MINOR);
    buffer_append(out, &packed->scale, sizeof packed->scale);
    for (int kind = 0; kind < SPR_NAME_KINDS; kind++) buffer_u16(out, lists[kind].count);
    bool complete = true;
    for (int kind = 0; kind < SPR_NAME_KINDS; kind++) {
        for (int id = 0; complete && id < lists[kind].count; id++) {
            const char *name = lists[kind].items[id] ? lists[kind].items[id] : "";
            complete = out->size - begun + strlen(name) < room;
            if (complete) buffer_append(out, name, strlen(name) + 1);
        }
    }
    pad_and_end(out, begun);
    return complete;
}

void spr_write_roundings(Buffer *out, const Packed *packed) {
    if (!packed->roundings.count) return;
    size_t begun = spr_chunk_begin(out, "RNDG");
    for (int i = 0; i < packed->roundings.count; i++) {
        const Rounding *rounding = &packed->roundings.items[i];
        const char *limb = rounding->limb ? rounding->limb : "";
        buffer_u32(out, rounding->first_tick);
        buffer_u32(out, rounding->last_tick);
        buffer_u16(out, rounding->animation + 1);
        buffer_u8(out, rounding->hidden * ROUNDED_HIDDEN | rounding->half * ROUNDED_HALF |
                           rounding->solid * ROUNDED_SOLID | rounding->merged * ROUNDED_MERGED);
        buffer_append(out, limb, strlen(limb) + 1);
    }
    pad_and_end(out, begun);
}

void spr_write_palette(Buffer *out, const Packed *packed) {
    int end = packed->first_color + packed->color_count, count = round_up(end, 2);
    size_t begun = spr_chunk_begin(out, "CMAP");
    buffer_u32(out, count);
    for (int i = 0; i < count; i++)
        buffer_u16(out, i >= packed->first_color && i < end ? packed->colors[i] : 0);
    spr_chunk_end(out, begun);
}

void spr_write_page(Buffer *out, int width, int height, const int *first_tiles, int count) {
    size_t begun = spr_chunk_begin(out, "BLCK");
    buffer_u32(out, round_up(count, 2));
    buffer_u16(out, width / TILE_SIDE);
    buffer_u16(out, height / TILE_SIDE);
    for (int i = 0; i < round_up(count, 2); i++)
        buffer_u16(out, first_tiles[min_int(i, count - 1)]);
    spr_chunk_end(out, begun);
}

void spr_write_ending(Buffer *out, Ending ending) {
    static const SprOpcode endings[] = {
        [ENDING_DONE] = SPR_OP_DONE, [ENDING_LOOP] = SPR_OP_LOOP, [ENDING_POP] = SPR_OP_POP};
    COMMAND(out, endings[ending], 0);
}
