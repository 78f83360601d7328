#include "preview/overlay.h"

#include "preview/paint.h"
#include "sample/pose_source.h"
#include "scene/build.h"

enum {
    MARK_RADIUS = 3,
    POINTER_LENGTH = 9,
    CUE_TICKS = 8 /* one tick is too short to read, and a GIF may skip it */
};

static const Rgba plain_obj = {40, 230, 90, 255}, affine_obj = {255, 170, 20, 255},
                  bone_colour = {255, 255, 255, 255}, shadow = {0, 0, 0, 255},
                  body_colour = {60, 130, 255, 255}, hit_colour = {255, 40, 40, 255},
                  point_colour = {255, 60, 255, 255}, origin_colour = {0, 235, 235, 255},
                  new_cue = {255, 240, 60, 255}, old_cue = {200, 200, 200, 255};

typedef struct {
    Image target;
    Rect area;
    int zoom;
} Pen;

static Rect place_rect(Pen pen, Rect rect) {
    rect = rect_moved(rect, -pen.area.left, -pen.area.top);
    return (Rect){rect.left * pen.zoom, rect.top * pen.zoom, rect.right * pen.zoom,
                  rect.bottom * pen.zoom};
}

static Point place_point(Pen pen, Point point) {
    return (Point){(point.x - (float)pen.area.left) * (float)pen.zoom,
                   (point.y - (float)pen.area.top) * (float)pen.zoom};
}

static Point shifted(Point point, float x, float y) {
    return (Point){point.x + x, point.y + y};
}

static void draw_cross(Image target, Point at, float radius, Rgba colour) {
    paint_line(target, shifted(at, -radius, 0), shifted(at, radius, 0), colour);
    paint_line(target, shifted(at, 0, -radius), shifted(at, 0, radius), colour);
}

static void draw_bones(Arena *arena, const Stage *stage, Moment moment, Pen pen) {
    if (moment.clip->posed < 0) return;
    const Track *track = &stage->scene->animations.items[moment.clip->posed].track;
    SceneBones bones = scene_bones(arena, stage->scene, moment.clip->posed,
                                   min_int(moment.tick, track->tick_count - 1));
    float facing = stage_reflects(stage, moment.clip) ? -1 : 1;
    for (int i = 0; i < bones.count; i++) {
        SceneBone bone = bones.items[i];
        Point start = place_point(pen, (Point){bone.start.x * facing, bone.start.y});
        Point end = place_point(pen, (Point){bone.end.x * facing, bone.end.y});
        paint_line(pen.target, shifted(start, 1, 1), shifted(end, 1, 1), shadow);
        paint_line(pen.target, start, end, bone_colour);
        draw_cross(pen.target, start, 1, hit_colour);
    }
}

static void draw_point(Pen pen, TrackPoint point) {
    Point at = place_point(pen, (Point){(float)point.x, (float)point.y});
    Rotation turn = rotation_from_degrees(point.angle * 360.0 / FULL_TURN);
    draw_cross(pen.target, at, MARK_RADIUS, point_colour);
    paint_line(pen.target, at,
               shifted(at, POINTER_LENGTH * (float)turn.cos, -POINTER_LENGTH * (float)turn.sin),
               point_colour);
}

const char *overlay_cues(Arena *arena, const Stage *stage, Moment moment) {
    TrackTick track = stage_tick(arena, stage, moment).track;
    Buffer text = {.arena = arena};
    for (int i = 0; i < track.cue_count; i++) {
        Cue cue = track.cues[i];
        const Names *names =
            cue.kind == CUE_EVENT ? &stage->vocabulary->events : &stage->vocabulary->sounds;
        if (cue.id < names->count)
            buffer_printf(&text, "%s%s", text.size ? " " : "", names->items[cue.id]);
    }
    return buffer_text(&text);
}

static void draw_cues(Arena *arena, const Stage *stage, Moment moment, Image target) {
    int top = 1;
    for (int tick = max_int(moment.tick - CUE_TICKS + 1, 0); tick <= moment.tick; tick++) {
        const char *text = overlay_cues(arena, stage, (Moment){moment.clip, tick});
        if (!*text) continue;
        paint_label(target, 2, top + 1, text, shadow);
        paint_label(target, 1, top, text, tick == moment.tick ? new_cue : old_cue);
        top += LABEL_LINE;
    }
}

static void draw_track(const Vocabulary *words, const PlaybackTick *state, Pen pen) {
    paint_outline(pen.target, place_rect(pen, state->body), body_colour);
    for (int i = 0; i < words->boxes.count; i++)
        if (state->track.boxes[i].present)
            paint_outline(pen.target, place_rect(pen, state->track.boxes[i].bounds), hit_colour);
    for (int i = 0; i < words->points.count; i++)
        if (state->track.points[i].present) draw_point(pen, state->track.points[i]);
    draw_cross(pen.target, place_point(pen, (Point){0, 0}), MARK_RADIUS, origin_colour);
}

void overlay_draw(Arena *arena, const Stage *stage, Moment moment, Side side, Image target,
                  Rect area) {
    unsigned overlays = stage->view.overlays;
    Pen pen = {target, area, stage->view.zoom};
    if (overlays & OVERLAY_BONES) draw_bones(arena, stage, moment, pen);
    if (!(overlays & (OVERLAY_OBJS | OVERLAY_BOXES))) return;
    PlaybackTick state = stage_tick(arena, stage, moment);
    for (int i = 0; i < state.obj_count && side == SIDE_CONSOLE && (overlays & OVERLAY_OBJS); i++)
        paint_outline(target, place_rect(pen, state.objs[i].box),
                      state.objs[i].affine ? affine_obj : plain_obj);
    if (!(overlays & OVERLAY_BOXES)) return;
    draw_track(stage->vocabulary, &state, pen);
    draw_cues(arena, stage, moment, target);
}

static Rect around(int x, int y) {
    return rect_grown((Rect){x, y, x + 1, y + 1}, MARK_RADIUS);
}

Rect overlay_bounds(Arena *arena, const Stage *stage, Moment moment) {
    Rect bounds = {0};
    if (!(stage->view.overlays & (OVERLAY_OBJS | OVERLAY_BOXES))) return bounds;
    PlaybackTick state = stage_tick(arena, stage, moment);
    for (int i = 0; i < state.obj_count && (stage->view.overlays & OVERLAY_OBJS); i++)
        bounds = rect_union(bounds, state.objs[i].box);
    if (!(stage->view.overlays & OVERLAY_BOXES)) return bounds;
    bounds = rect_union(rect_union(bounds, state.body), around(0, 0));
    const TrackTick *track = &state.track;
    for (int i = 0; i < stage->vocabulary->boxes.count; i++)
        if (track->boxes[i].present) bounds = rect_union(bounds, track->boxes[i].bounds);
    for (int i = 0; i < stage->vocabulary->points.count; i++)
        if (track->points[i].present)
            bounds = rect_union(bounds, around(track->points[i].x, track->points[i].y));
    return bounds;
}
