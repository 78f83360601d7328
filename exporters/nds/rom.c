#include "exporters/nds/rom.h"

#include "base/paths.h"
#include "exporters/nds/nds.h"
#include "hardware/ds.h"
#include "playback/playback.h"
#include "rom/viewer_data.h"
#include "rom/viewer_image.h"

#include <string.h>

bool rom_check_available(Report *report) {
    if (viewer_image_size) return true;
    return report_error(report, S2S_KIND_LIMIT, NULL,
                        "this scml2spr was built without an ARM compiler, so it cannot write ROMs; "
                        "install clang and lld, or gcc-arm-none-eabi, and build it again");
}

/* The origin along one axis: it centres `all` where that fits the screen, and else `first`. */
static int centring(int screen, int all_from, int all_to, int first_from, int first_to) {
    bool fits = all_to - all_from <= screen;
    return (screen - (fits ? all_from + all_to : first_from + first_to)) / 2;
}

static void write_origin(Buffer *out, const RomRequest *request, Playback *playback, int first) {
    int x = request->origin_x, y = request->origin_y;
    if (!request->has_origin) {
        Rect shown = playback_bounds(playback, (Playhead){.animation = first}), all = shown;
        for (int i = 0; !request->plain && i < playback_info(playback)->animation_count; i++)
            all = rect_union(all, playback_bounds(playback, (Playhead){.animation = i}));
        x = centring(SCREEN_WIDTH, all.left, all.right, shown.left, shown.right);
        y = centring(SCREEN_HEIGHT, all.top, all.bottom, shown.top, shown.bottom);
    }
    buffer_u32(out, (uint32_t)x);
    buffer_u32(out, (uint32_t)y);
}

static void write_costs(Buffer *out, Measurement measured) {
    for (int i = 0; i < measured.animation_count; i++) {
        AnimationCost cost = measured.animations[i];
        const int fields[] = {cost.ticks,        cost.objs,
                              cost.matrices,     cost.line_cycles,
                              cost.upload_bytes, frame_percent_up(cost.decode_time)};
        _Static_assert(sizeof fields == sizeof(ViewerCost), "one field for each of the viewer's");
        for (int k = 0; k < COUNT_OF(fields); k++) buffer_u32(out, (uint32_t)fields[k]);
    }
}

/* The animation that the viewer starts the file in, or -1. `wanted` is NULL for its first. */
static int first_animation(Arena *arena, const PlaybackInfo *info, const RomFile *file,
                           const char *wanted, Report *report) {
    Place place = {.file = file->name};
    if (!info->animation_count) {
        report_add(report, S2S_ERROR, S2S_KIND_INPUT, &place, "there is no animation to show");
        return -1;
    }
    if (!wanted) return 0;
    return names_choose(arena, &info->animation_names, wanted, "animation", &place, report);
}

static void write_name(Buffer *out, const char *name) {
    memcpy(buffer_extend(out, VIEWER_NAME_BYTES), name, strnlen(name, VIEWER_NAME_BYTES - 1));
}

static Bytes encode_background(Arena *arena, Image picture) {
    enum { SHOWN = 1 << 15 };
    Buffer out = {.arena = arena};
    for (int y = 0; y < SCREEN_HEIGHT && picture.width; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            bool is_inside = x < picture.width && y < picture.height;
            Rgba pixel = is_inside ? picture.pixels[(size_t)y * picture.width + x] : (Rgba){0};
            buffer_u16(&out, pixel.a ? rgb555_from_rgba(pixel) | SHOWN : 0);
        }
    }
    return buffer_bytes(&out);
}

static Bytes zeros(Arena *arena, int count, size_t size) {
    return (Bytes){arena_alloc(arena, (size_t)count, size), (size_t)count * size};
}

/* Fills in the parts that every ROM has. */
static void encode_common_parts(Arena *arena, const RomRequest *request, int first_animation,
                                Bytes *parts) {
    Rgba colour = request->background.colour;
    Buffer settings = {.arena = arena};
    buffer_u32(&settings, request->plain);
    buffer_u32(&settings, colour.a ? rgb555_from_rgba(colour) : VIEWER_BACKDROP);
    buffer_u32(&settings, (uint32_t)request->file_count);
    buffer_u32(&settings, (uint32_t)first_animation);
    parts[VIEWER_PART_SETTINGS] = buffer_bytes(&settings);
    parts[VIEWER_PART_BACKGROUND] = encode_background(arena, request->background.picture);
}

/* The file's ViewerNotes. */
static Bytes encode_notes(Arena *arena, const RomRequest *request, const RomFile *file,
                          Playback *playback, int first, Measurement cost) {
    Buffer out = {.arena = arena};
    write_name(&out, path_name(file->name));
    write_origin(&out, request, playback, first);
    write_costs(&out, cost);
    return buffer_bytes(&out);
}

bool encode_rom(Arena *arena, const RomRequest *request, Bytes *rom, Report *report) {
    if (!rom_check_available(report)) return false;
    if (request->file_count < 1)
        return report_error(report, S2S_KIND_USAGE, NULL, "a ROM needs at least one file");

    int part_count = viewer_notes_part(request->file_count), decoded = 0;
    Bytes *parts = NEW_ARRAY(arena, Bytes, part_count);
    NdsBanner banner = {.title = path_with_extension(arena, path_name(request->files[0].name), "")};
    for (int i = 0; i < request->file_count; i++) {
        const RomFile *file = &request->files[i];
        Arena *scratch = arena_child(arena);
        Playback *playback = playback_open(scratch, file->spr, file->name, report);
        if (!playback) return false;
        const char *wanted = i == 0 ? request->animation : NULL;
        int first = first_animation(scratch, playback_info(playback), file, wanted, report);
        if (first < 0) return false;
        if (i == 0) {
            encode_common_parts(arena, request, first, parts);
            banner.icon = icon_from_character(scratch, playback, first);
        }
        Measurement cost = playback_measure(scratch, playback);
        if (playback_info(playback)->compressed) decoded = max_int(decoded, cost.vram_bytes);
        parts[viewer_notes_part(i)] = encode_notes(arena, request, file, playback, first, cost);
        parts[viewer_spr_part(i)] = file->spr;
        arena_destroy(scratch);
    }
    parts[VIEWER_PART_DECODED] = zeros(arena, decoded, 1);
    return encode_nds(arena, &banner, (Bytes){viewer_image, viewer_image_size}, parts, part_count,
                      rom, report);
}

/* The lineup's ViewerGroup. */
static Bytes encode_lineup(Arena *arena, const Lineup *lineup) {
    const StageRoom *room = &lineup->room;
    const int fields[] = {room->entry_count,   room->matrix_count,  room->vram_bytes,
                          room->boundary,      room->color_count,   room->ext_slot_count,
                          lineup->files.count, lineup->copies.count};
    _Static_assert(VIEWER_NAME_BYTES + sizeof fields == sizeof(ViewerGroup),
                   "one field for each of the viewer's");
    Buffer out = {.arena = arena};
    write_name(&out, lineup->name);
    for (int i = 0; i < COUNT_OF(fields); i++) buffer_u32(&out, (uint32_t)fields[i]);
    for (const LineupCopy *copy = lineup->copies.items; copy < LIST_END(lineup->copies); copy++) {
        const int place[] = {copy->file, copy->animation, copy->x, copy->y};
        for (int i = 0; i < COUNT_OF(place); i++) buffer_u32(&out, (uint32_t)place[i]);
    }
    return buffer_bytes(&out);
}

bool encode_group_rom(Arena *arena, const Lineup *lineup, const RomBackground *background,
                      bool plain, Bytes *rom, Report *report) {
    if (!rom_check_available(report)) return false;
    int part_count = GROUP_PART_FILES + lineup->files.count;
    Bytes *parts = NEW_ARRAY(arena, Bytes, part_count);
    encode_common_parts(arena, &(RomRequest){.plain = plain, .background = *background}, 0, parts);
    parts[VIEWER_PART_DECODED] = zeros(arena, lineup->room.decoding_bytes, 1);
    parts[GROUP_PART_LINEUP] = encode_lineup(arena, lineup);
    parts[GROUP_PART_FILE_ROOM] = zeros(arena, lineup->files.count, VIEWER_FILE_ROOM);
    parts[GROUP_PART_COPY_ROOM] = zeros(arena, lineup->copies.count, VIEWER_COPY_ROOM);
    for (int i = 0; i < lineup->files.count; i++)
        parts[GROUP_PART_FILES + i] = lineup->files.items[i].spr;
    const LineupCopy *front = &lineup->copies.items[0];
    NdsBanner banner = {
        lineup->name,
        icon_from_character(arena, lineup->files.items[front->file].playback, front->animation)};
    return encode_nds(arena, &banner, (Bytes){viewer_image, viewer_image_size}, parts, part_count,
                      rom, report);
}
