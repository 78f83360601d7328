/* The ANIM chunks of a .spr for our player. */
#include "exporters/spr/slots.h"
#include "exporters/spr/spr.h"
#include "format/commands.h"

#include <string.h>

enum { LONGEST_DELAY = 255 };

static int narrow(int value) {
    return clamp_int(value, INT16_MIN, INT16_MAX);
}

static void write_move(Buffer *out, const Track *track, int tick) {
    if (!track->moves) return;
    int axes = SPR_AXES | !track->free_x * SPR_AXIS_X | !track->free_y * SPR_AXIS_Y;
    int x = track->free_x ? 0 : track->ticks[tick].move_x;
    int y = track->free_y ? 0 : track->ticks[tick].move_y;
    /* Even a move of nothing tells the game which axes are its own. */
    for (bool owed = !tick && (track->free_x || track->free_y); owed || x || y; owed = false) {
        int step_x = clamp_int(x, -INT8_MAX, INT8_MAX), step_y = clamp_int(y, -INT8_MAX, INT8_MAX);
        COMMAND(out, SPR_OP_MOVE_TO, step_x, step_y, axes);
        x -= step_x;
        y -= step_y;
    }
    if (tick != track->carry_tick) return;
    if (track->carry_x && !track->free_x) COMMAND(out, SPR_OP_CARRY, 0, track->carry_x);
    if (track->carry_y && !track->free_y) COMMAND(out, SPR_OP_CARRY, 1, track->carry_y);
}

/* Here and below, `before` is NULL on tick 0, when the player holds nothing. */
static void write_boxes(Buffer *out, const TrackBox *before, const TrackBox *now, int count) {
    for (int id = 0; now && id < count; id++) {
        bool was_present = before && before[id].present;
        Rect box = now[id].bounds;
        if (!now[id].present) {
            if (was_present) COMMAND(out, SPR_OP_ABSENT, id, SPR_MARK_BOX);
        } else if (!was_present || memcmp(&box, &before[id].bounds, sizeof box) != 0) {
            COMMAND(out, SPR_OP_HIT_BOX, id, narrow(box.left), narrow(box.top), narrow(box.right),
                    narrow(box.bottom));
        }
    }
}

static void write_points(Buffer *out, SprOpcode opcode, const TrackPoint *before,
                         const TrackPoint *now, int count) {
    for (int id = 0; now && id < count; id++) {
        TrackPoint old = before ? before[id] : (TrackPoint){0}, point = now[id];
        if (!point.present) {
            if (old.present)
                COMMAND(out, SPR_OP_ABSENT, id,
                        opcode == SPR_OP_POINT ? SPR_MARK_POINT : SPR_MARK_PIVOT);
        } else if (!old.present || old.x != point.x || old.y != point.y ||
                   old.angle != point.angle) {
            COMMAND(out, opcode, id, narrow(point.x), narrow(point.y), point.angle);
        }
    }
}

/* A bone's limbs are written even if there are none, so that the player knows of the bone. */
static void write_aims(Buffer *out, const TrackAim *before, const TrackAim *now, int count) {
    for (int id = 0; now && id < count; id++) {
        TrackAim old = before ? before[id] : (TrackAim){0}, aim = now[id];
        if (!before || aim.limbs != old.limbs)
            COMMAND(out, SPR_OP_AIM, id, SPR_MARK_PIVOT, (int32_t)aim.limbs);
        if (aim.boxes != old.boxes) COMMAND(out, SPR_OP_AIM, id, SPR_MARK_BOX, (int32_t)aim.boxes);
        if (aim.points != old.points)
            COMMAND(out, SPR_OP_AIM, id, SPR_MARK_POINT, (int32_t)aim.points);
    }
}

static void write_track(Buffer *out, const Vocabulary *vocabulary, const Track *track, int tick) {
    Rect body = track->body;
    if (!tick && !rect_is_empty(body))
        COMMAND(out, SPR_OP_BODY, narrow(body.left), narrow(body.top), narrow(body.right),
                narrow(body.bottom));
    if (!track->ticks) return;
    TrackTick before = tick ? track->ticks[tick - 1] : (TrackTick){0}, now = track->ticks[tick];
    write_move(out, track, tick);
    write_boxes(out, before.boxes, now.boxes, vocabulary->boxes.count);
    write_points(out, SPR_OP_POINT, before.points, now.points, vocabulary->points.count);
    write_points(out, SPR_OP_PIVOT, before.kept, now.kept, vocabulary->kept.count);
    write_aims(out, before.aims, now.aims, vocabulary->aim_count);
    if (now.tags != before.tags) COMMAND(out, SPR_OP_TAGS, (int32_t)now.tags);
    for (int id = 0; now.variables && id < vocabulary->variables.count; id++)
        if (now.variables[id] != (before.variables ? before.variables[id] : 0))
            COMMAND(out, SPR_OP_VARIABLE, id, now.variables[id]);
    for (int i = 0; i < now.cue_count; i++) {
        Cue cue = now.cues[i];
        COMMAND(out, cue.kind == CUE_SOUND ? SPR_OP_SOUND : SPR_OP_EVENT, cue.id, cue.volume,
                cue.pan);
    }
}

void spr_write_animation(Buffer *out, const Packed *packed, int index) {
    const PackedAnimation *animation = &packed->animations.items[index];
    size_t begun = spr_chunk_begin(out, "ANIM");
    buffer_u32(out, index);
    Arena *scratch = arena_child(out->arena);
    SlotWriter *slots = slot_writer_create(scratch, animation, packed->has_triples);
    for (int tick = 0, held = 0; tick < animation->track.tick_count; tick++) {
        size_t size = out->size;
        write_track(out, &packed->vocabulary, &animation->track, tick);
        slot_writer_frame(slots, animation->frames[tick], out);
        bool lengthens = tick && out->size == size && held < LONGEST_DELAY;
        held = lengthens ? held + 1 : 0;
        if (lengthens) out->size -= 4;
        COMMAND(out, SPR_OP_DELAY, held);
    }
    spr_write_ending(out, animation->track.ending);
    spr_chunk_end(out, begun);
    arena_destroy(scratch);
}
