#include "pack/mirror.h"

#include <string.h>

enum { PAN_MIDDLE = 64, PAN_MOST = 127 };

static bool name_is_taken(const Packed *packed, const char *name) {
    for (int i = 0; i < packed->animations.count; i++)
        if (!strcmp(packed->animations.items[i].track.name, name)) return true;
    return false;
}

static const char *mirrored_name(Arena *arena, const Packed *packed, const char *original) {
    const char *name = arena_printf(arena, "%s_mirrored", original);
    for (int n = 2; name_is_taken(packed, name); n++)
        name = arena_printf(arena, "%s_mirrored_%d", original, n);
    return name;
}

static TrackPoint *mirrored_points(Arena *arena, const TrackPoint *original, int count) {
    if (!original) return NULL;
    TrackPoint *points = arena_copy(arena, original, count, sizeof *points);
    for (int i = 0; i < count; i++) {
        points[i].x = -points[i].x;
        points[i].angle = (uint16_t)(FULL_TURN / 2 - points[i].angle);
    }
    return points;
}

void mirror_tick(Arena *arena, const Vocabulary *vocabulary, TrackTick *tick) {
    tick->move_x = -tick->move_x;
    tick->points = mirrored_points(arena, tick->points, vocabulary->points.count);
    tick->kept = mirrored_points(arena, tick->kept, vocabulary->kept.count);
    if (tick->boxes) {
        tick->boxes = arena_copy(arena, tick->boxes, vocabulary->boxes.count, sizeof *tick->boxes);
        for (int i = 0; i < vocabulary->boxes.count; i++)
            tick->boxes[i].bounds = mirrored_rect(tick->boxes[i].bounds);
    }
    if (!tick->cue_count) return;
    tick->cues = arena_copy(arena, tick->cues, tick->cue_count, sizeof *tick->cues);
    for (Cue *cue = tick->cues; cue < tick->cues + tick->cue_count; cue++)
        if (cue->kind == CUE_SOUND) cue->pan = min_int(2 * PAN_MIDDLE - cue->pan, PAN_MOST);
}

static void mirror_track(Arena *arena, const Vocabulary *vocabulary, Track *track) {
    track->body = mirrored_rect(track->body);
    track->carry_x = min_int(-track->carry_x, CARRY_ONE / 2 - 1);
    if (!track->ticks) return;
    track->ticks = arena_copy(arena, track->ticks, track->tick_count, sizeof *track->ticks);
    for (int i = 0; i < track->tick_count; i++) mirror_tick(arena, vocabulary, &track->ticks[i]);
}

static PackedFrame mirrored_frame(Arena *arena, PackedFrame frame) {
    if (!frame.count) return frame;
    frame.parts = arena_copy(arena, frame.parts, frame.count, sizeof *frame.parts);
    for (int i = 0; i < frame.count; i++) {
        frame.parts[i].x = -frame.parts[i].x;
        frame.parts[i].flip_x = !frame.parts[i].flip_x;
    }
    return frame;
}

void packed_add_mirrors(Arena *arena, Packed *packed) {
    int original_count = packed->animations.count;
    for (int i = 0; i < original_count; i++) {
        if (!packed->animations.items[i].track.wants_mirror) continue;
        packed->animations.items[i].track.wants_mirror = false;
        PackedAnimation original = packed->animations.items[i];
        Track track = original.track;
        track.name = mirrored_name(arena, packed, track.name);
        mirror_track(arena, &packed->vocabulary, &track);
        PackedFrame *frames = packed_add_animation(arena, packed, track);
        for (int tick = 0; tick < track.tick_count; tick++)
            frames[tick] = mirrored_frame(arena, original.frames[tick]);
    }
}
