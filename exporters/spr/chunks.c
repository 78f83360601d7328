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

static int count_names(const Packed *packed, const Names *const lists[], SprNameKind kind) {
    if (lists[kind]) return lists[kind]->count;
    if (kind == SPR_NAME_ANIMATION) return packed->animations.count;
    return kind == SPR_NAME_VARIABLE_TYPE ? packed->vocabulary.variables.count : 1;
}

static const char *name_at(const Packed *packed, const Names *const lists[], SprNameKind kind,
                           int id) {
    if (lists[kind]) return lists[kind]->items[id];
    if (kind == SPR_NAME_ANIMATION) return packed->animations.items[id].track.name;
    if (kind == SPR_NAME_ENTITY) return packed->vocabulary.entity;
    return spr_type_name(packed->vocabulary.variable_types[id]);
}

bool spr_write_names(Buffer *out, const Packed *packed, size_t limit) {
    const Vocabulary *words = &packed->vocabulary;
    const Names *const lists[SPR_NAME_KINDS] = {
        [SPR_NAME_LIMB] = &words->kept,     [SPR_NAME_SKIN] = &words->skins,
        [SPR_NAME_BOX] = &words->boxes,     [SPR_NAME_POINT] = &words->points,
        [SPR_NAME_EVENT] = &words->events,  [SPR_NAME_SOUND] = &words->sounds,
        [SPR_NAME_TAG] = &words->tags,      [SPR_NAME_VARIABLE] = &words->variables,
        [SPR_NAME_STRING] = &words->strings};
    size_t begun = spr_chunk_begin(out, "NAME"), room = limit ? limit / 4 * 4 : SIZE_MAX;
    buffer_u16(out, SPR_FORMAT_MAJOR);
    buffer_u16(out, SPR_FORMAT_MINOR);
    buffer_append(out, &packed->scale, sizeof packed->scale);
    for (int kind = 0; kind < SPR_NAME_KINDS; kind++)
        buffer_u16(out, count_names(packed, lists, kind));
    bool complete = true;
    for (int kind = 0; kind < SPR_NAME_KINDS; kind++) {
        for (int id = 0; complete && id < count_names(packed, lists, kind); id++) {
            const char *name = name_at(packed, lists, kind, id);
            if (!name) name = "";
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

void spr_write_tiles(Buffer *out, const Block *block, int bpp) {
    uint8_t *to = buffer_extend(out, (size_t)block->width * block->height * bpp / 8);
    for (int top = 0; top < block->height; top += 8) {
        for (int left = 0; left < block->width; left += 8) {
            const uint8_t *row = block->pixels + top * block->width + left;
            for (int y = 0; y < 8; y++, row += block->width, to += bpp) {
                if (bpp == 8) memcpy(to, row, 8);
                for (int x = 0; bpp == 4 && x < 8; x += 2)
                    to[x / 2] = (uint8_t)((row[x] & 15) | row[x + 1] << 4);
            }
        }
    }
}
