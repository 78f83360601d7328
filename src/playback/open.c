/* Opening a .spr: its diagnostics, its names, and a stage to play it on. */
#include "format/notes.h"
#include "playback/machine.h"

#include <string.h>

/* The start of the chunk that holds byte `offset`. */
static size_t chunk_around(Bytes spr, size_t offset) {
    size_t start = 0;
    while (start + CHUNK_HEADER_BYTES <= offset) {
        size_t next = start + CHUNK_HEADER_BYTES + load_u32(spr.data + start + 4);
        if (next > offset) break;
        start = next;
    }
    return start;
}

static bool is_tag(Bytes spr, size_t start) {
    for (size_t i = start; i < start + 4; i++)
        if (i >= spr.size || spr.data[i] < ' ' || spr.data[i] > '~') return false;
    return true;
}

static const char *describe_fault(Arena *arena, Bytes spr, size_t chunk, size_t offset,
                                  SprError error) {
    const uint8_t *payload = spr.data + chunk + CHUNK_HEADER_BYTES;
    AnimCommand command;
    if (error == SPR_ERROR_VERSION)
        return arena_printf(arena,
                            "the format is version %u.%u and this release reads up to version %d; "
                            "use a newer scml2spr",
                            load_u16(payload), load_u16(payload + 2), SPR_FORMAT_MAJOR);
    if (error == SPR_ERROR_REFERENCE && !memcmp(spr.data + chunk, "ANIM", 4) &&
        command_read((Bytes){spr.data + offset, spr.size - offset}, &command)) {
        Buffer text = {.arena = arena};
        buffer_printf(&text, "in animation %u, `", (unsigned)load_u32(payload));
        command_print(&text, &command);
        buffer_printf(&text, "` %s", spr_error_text(error));
        return buffer_text(&text);
    }
    return spr_error_text(error);
}

static void report_fault(const Playback *playback, SprError error, const Place *place,
                         Report *report) {
    Bytes spr = playback->spr;
    size_t offset = playback->file.error_offset, chunk = chunk_around(spr, offset);
    if (error == SPR_ERROR_MISSING)
        report_add(report, S2S_ERROR, S2S_KIND_INPUT, place,
                   "not a .spr that can be played: it needs a CMAP chunk and a chunk of tiles");
    else if (!is_tag(spr, chunk))
        report_add(report, S2S_ERROR, S2S_KIND_INPUT, place,
                   "offset %zu: no chunk starts here; the file is damaged or is not a .spr", chunk);
    else
        report_add(report, S2S_ERROR, S2S_KIND_INPUT, place, "chunk %.4s, offset %zu: %s",
                   (const char *)spr.data + chunk, offset,
                   describe_fault(playback->arena, spr, chunk, offset, error));
}

/* Reads `count` names. One that the file lacks becomes its number. */
static Names read_names(Playback *playback, SprNameKind kind, int count) {
    const SprTable *chunk = &playback->file.tables[SPR_TABLE_NAMES];
    Names names = {0};
    const char *name = spr_name(&playback->file, kind, 0);
    int stored = spr_name_count(&playback->file, kind);
    for (int id = 0; id < count; id++) {
        size_t offset = (uintptr_t)name - (uintptr_t)chunk->words;
        bool present = id < stored && offset < (size_t)chunk->count * 4;
        *PUSH(playback->arena, &names) = present && (*name || kind == SPR_NAME_STRING)
                                             ? name
                                             : arena_printf(playback->arena, "%d", id);
        if (present) name += strlen(name) + 1;
    }
    return names;
}

static Names read_list(Playback *playback, SprNameKind kind, int most) {
    return read_names(playback, kind, min_int(spr_name_count(&playback->file, kind), most));
}

static Vocabulary read_vocabulary(Playback *playback) {
    Vocabulary words = {.entity = spr_name(&playback->file, SPR_NAME_ENTITY, 0)};
    words.kept = read_list(playback, SPR_NAME_LIMB, SPR_MAX_IDS);
    while (words.aim_count < words.kept.count && playback->file.aims >> words.aim_count & 1)
        words.aim_count++;
    words.skins = read_list(playback, SPR_NAME_SKIN, SPR_MAX_IDS);
    words.boxes = read_list(playback, SPR_NAME_BOX, SPR_MAX_IDS);
    words.points = read_list(playback, SPR_NAME_POINT, SPR_MAX_IDS);
    words.events = read_list(playback, SPR_NAME_EVENT, UINT16_MAX);
    words.sounds = read_list(playback, SPR_NAME_SOUND, UINT16_MAX);
    words.tags = read_list(playback, SPR_NAME_TAG, SPR_MAX_IDS);
    words.variables = read_list(playback, SPR_NAME_VARIABLE, SPR_MAX_IDS);
    words.strings = read_list(playback, SPR_NAME_STRING, UINT16_MAX);
    Names types = read_names(playback, SPR_NAME_VARIABLE_TYPE, words.variables.count);
    words.variable_types = NEW_ARRAY(playback->arena, VariableType, types.count);
    for (int id = 0; id < types.count; id++)
        for (VariableType type = VARIABLE_INT; type <= VARIABLE_STRING; type++)
            if (!strcmp(types.items[id], spr_type_name(type))) words.variable_types[id] = type;
    return words;
}

static void read_animations(Playback *playback) {
    static const Ending endings[] = {
        [SPR_END_DONE] = ENDING_DONE, [SPR_END_LOOP] = ENDING_LOOP, [SPR_END_POP] = ENDING_POP};
    PlaybackInfo *info = &playback->info;
    info->animation_count = playback->file.animation_count;
    info->animation_names = read_names(playback, SPR_NAME_ANIMATION, info->animation_count);
    info->animations = NEW_ARRAY(playback->arena, PlaybackAnimation, info->animation_count);
    for (int i = 0; i < info->animation_count; i++) {
        SprEnding ending = SPR_END_DONE;
        int ticks = spr_animation_ticks(&playback->file, i, &ending);
        info->animations[i] =
            (PlaybackAnimation){info->animation_names.items[i], ticks, endings[ending]};
    }
}

/* RNDG is only a remark, so the list just ends at an entry that makes no sense. */
static void read_roundings(Playback *playback) {
    const Chunk *chunk = chunks_find(&playback->chunks, "RNDG");
    Bytes left = chunk ? chunk->payload : (Bytes){0};
    LIST(Rounding) roundings = {0};
    while (left.size > ROUNDING_NAME_OFFSET) {
        const uint8_t *at = left.data, *name = at + ROUNDING_NAME_OFFSET;
        const uint8_t *end = memchr(name, 0, left.size - ROUNDING_NAME_OFFSET);
        int animation = (int)load_u16(at + 8) - 1;
        if (!end || animation >= playback->info.animation_count) break;
        *PUSH(playback->arena, &roundings) = (Rounding){.limb = (const char *)name,
                                                        .animation = animation,
                                                        .first_tick = (int)load_u32(at),
                                                        .last_tick = (int)load_u32(at + 4),
                                                        .hidden = at[10] & ROUNDED_HIDDEN,
                                                        .half = at[10] & ROUNDED_HALF,
                                                        .solid = at[10] & ROUNDED_SOLID,
                                                        .merged = at[10] & ROUNDED_MERGED};
        left = (Bytes){end + 1, left.size - (size_t)(end + 1 - at)};
    }
    playback->info.roundings = roundings.items;
    playback->info.rounding_count = roundings.count;
}

static void read_info(Playback *playback) {
    const SprFile *file = &playback->file;
    PlaybackInfo *info = &playback->info;
    *info = (PlaybackInfo){.bpp = file->bpp,
                           .boundary = file->boundary,
                           .color_count = file->color_count,
                           .picture_count = (int)file->tables[SPR_TABLE_PICTURES].count,
                           .matrix_count = (int)file->tables[SPR_TABLE_MATRICES].count / 4,
                           .streamed = file->streamed && !file->stock,
                           .stock = file->stock,
                           .room_bytes = (int)spr_room_bytes(file),
                           .compressed = file->compressed,
                           .vocabulary = read_vocabulary(playback)};
    const uint8_t *names = (const uint8_t *)file->tables[SPR_TABLE_NAMES].words;
    if (names) {
        info->major = (int)load_u16(names);
        info->minor = (int)load_u16(names + 2);
        memcpy(&info->scale, names + SPR_NAME_SCALE, sizeof info->scale);
        if (!isfinite(info->scale)) info->scale = 0;
    }
    info->block_count = machine_blocks(playback->arena, playback).count;
    read_animations(playback);
    read_roundings(playback);
}

static SprError load(Playback *playback, int boundary) {
    SprConfig config;
    obj_configure(playback->memory, boundary, EXT_PALETTES, &config);
    SprError error = spr_stage_init(&playback->stage, &config);
    if (!error && playback->file.compressed)
        error = spr_enable_decoding(&playback->stage,
                                    arena_alloc_raw(playback->arena, CONSOLE_VRAM_BYTES, 1),
                                    CONSOLE_VRAM_BYTES);
    if (!error) error = spr_load(&playback->stage, &playback->sheet, &playback->file);
    return error ? error : spr_add(&playback->sheet, &playback->character);
}

static SprError load_at_least_boundary(Playback *playback) {
    playback->memory = NEW(playback->arena, ObjMemory);
    for (int boundary = playback->file.boundary;; boundary *= 2) {
        SprError error = load(playback, boundary);
        if (!error || boundary >= LARGEST_BOUNDARY) return error;
    }
}

/* Only 4bpp can fail here: at 8bpp there is always another extended palette. */
static void check_room_for_recolouring(Playback *playback, const Place *place, Report *report) {
    if (spr_set_skins(&playback->character, UINT32_MAX))
        report_warning(report, place,
                       "its %d colours leave too few palette banks for the skins that recolour, "
                       "which will keep the plain colours; convert with fewer --colors",
                       playback->file.color_count);
}

Playback *playback_open(Arena *arena, Bytes spr, const char *path, Report *report) {
    if ((uintptr_t)spr.data % 4) spr.data = arena_copy(arena, spr.data, spr.size, 1);
    Playback *playback = NEW(arena, Playback);
    playback->arena = arena;
    playback->spr = spr;
    playback->playhead.animation = -1;
    Place place = {.file = path};
    SprError error = spr_open(&playback->file, spr.data, spr.size);
    if (error) {
        report_fault(playback, error, &place, report);
        return NULL;
    }
    error = load_at_least_boundary(playback);
    if (error) {
        report_add(report, S2S_ERROR, S2S_KIND_LIMIT, &place, "the console cannot load this: %s",
                   spr_error_text(error));
        return NULL;
    }
    check_room_for_recolouring(playback, &place, report);
    chunks_try_read(arena, spr, &playback->chunks);
    read_info(playback);
    return playback;
}

Playback *playback_copy(Arena *arena, const Playback *original) {
    Playback *copy = NEW(arena, Playback);
    *copy = (Playback){.arena = arena,
                       .spr = original->spr,
                       .chunks = original->chunks,
                       .info = original->info,
                       .playhead.animation = -1};
    /* Neither can fail, since they did not before. */
    spr_open(&copy->file, copy->spr.data, copy->spr.size);
    load_at_least_boundary(copy);
    return copy;
}

const PlaybackInfo *playback_info(const Playback *playback) {
    return &playback->info;
}
