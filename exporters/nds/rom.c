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
        const int fields[] = {cost.ticks, cost.objs, cost.matrices, cost.line_cycles,
                              cost.upload_bytes};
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

/* The file's ViewerNotes. */
static Bytes encode_notes(Arena *arena, const RomRequest *request, const RomFile *file,
                          Playback *playback, int first) {
    Buffer out = {.arena = arena};
    const char *name = path_name(file->name);
    memcpy(buffer_extend(&out, VIEWER_NAME_BYTES), name, strnlen(name, VIEWER_NAME_BYTES - 1));
    write_origin(&out, request, playback, first);
    write_costs(&out, playback_measure(arena, playback));
    return buffer_bytes(&out);
}

bool encode_rom(Arena *arena, const RomRequest *request, Bytes *rom, Report *report) {
    if (!rom_check_available(report)) return false;
    if (request->file_count < 1)
        return report_error(report, S2S_KIND_USAGE, NULL, "a ROM needs at least one file");

    Buffer settings = {.arena = arena};
    buffer_u32(&settings, request->plain);
    buffer_u32(&settings, (uint32_t)request->file_count);
    int part_count = viewer_notes_part(request->file_count);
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
            buffer_u32(&settings, (uint32_t)first);
            banner.icon = icon_from_character(scratch, playback, first);
        }
        parts[viewer_notes_part(i)] = encode_notes(arena, request, file, playback, first);
        parts[viewer_spr_part(i)] = file->spr;
        arena_destroy(scratch);
    }
    parts[0] = buffer_bytes(&settings);
    return encode_nds(arena, &banner, (Bytes){viewer_image, viewer_image_size}, parts, part_count,
                      rom, report);
}
