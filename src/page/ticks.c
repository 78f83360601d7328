#include "page/ticks.h"

#include "playback/sprites.h"
#include "scene/build.h"

typedef struct {
    Payload *payload;
    Buffer *out;
    Buffer scratch;
} SpriteList;

/* Turns the scratch buffer into a blob, and empties it. */
static int take_blob(SpriteList *list) {
    int blob = payload_blob(list->payload, buffer_bytes(&list->scratch));
    list->scratch.size = 0;
    return blob;
}

static void add_sprite(void *context, const PlacedSprite *placed) {
    SpriteList *list = context;
    const Sprite *sprite = &placed->sprite;
    int tiles = payload_blob(list->payload, placed->tiles);
    int colors = payload_blob(list->payload, placed->colors);
    PUT_INTS(&list->scratch, sprite->width, sprite->height, sprite->box_width, sprite->box_height,
             sprite->affine, sprite->deep, sprite->alpha, tiles, colors);
    int look = take_blob(list);
    PUT_INTS(&list->scratch, sprite->pa, sprite->pb, sprite->pc, sprite->pd, sprite->bias_u,
             sprite->bias_v);
    int matrix = take_blob(list);
    Rect area = placed->window;
    PUT_INTS(&list->scratch, area.left, area.top, area.right, area.bottom);
    int window = take_blob(list);
    PUT_INTS(list->out, look, matrix, window, placed->left, placed->top);
}

void tick_sprites(TickWriter *writer, Moment moment, Buffer *out) {
    SpriteList list = {writer->payload, out, {.arena = out->arena}};
    const Stage *stage = &writer->stage;
    if (stage->ensemble)
        screen_visit_sprites(ensemble_memory(stage->ensemble, moment.tick), add_sprite, &list);
    else
        playback_visit_sprites(stage->playback, stage_playhead(stage, moment), add_sprite, &list);
}

static int texture_blob(TickWriter *writer, const Texture *texture, Arena *scratch) {
    uintptr_t address = (uintptr_t)texture;
    int *blob = table_slot(&writer->textures, &address, sizeof address);
    if (*blob != TABLE_ABSENT) return *blob;
    Buffer out = {.arena = scratch};
    PUT_INTS(&out, texture->width, texture->height);
    for (int i = 0; i < texture->width * texture->height; i++) buffer_u32(&out, texture->texels[i]);
    *blob = payload_blob(writer->payload, buffer_bytes(&out));
    return *blob;
}

typedef struct {
    TickWriter *writer;
    Pose pose;
    Buffer *out;
} BrushList;

static void add_brush(void *context, const Brush *brush) {
    static const Point no_corners[3];
    const BrushList *list = context;
    Buffer *out = list->out;
    Rect area = brush_bounds(brush);
    if (rect_is_empty(area)) return;
    Affine back = affine_inverse(brush->place);
    const Point *corners = brush->triangle ? brush->triangle : no_corners;
    PUT_INTS(out, list->pose.instances[brush->owner].limb,
             texture_blob(list->writer, brush->texture, out->arena),
             (int)(brush->alpha * LANE_ONE + 0.5F), brush->nearest, area.left, area.top, area.right,
             area.bottom);
    PUT_FLOATS(out, back.a, back.b, back.c, back.d, back.x, back.y);
    for (int i = 0; i < 3; i++) PUT_FLOATS(out, corners[i].x, corners[i].y);
}

void tick_brushes(TickWriter *writer, Moment moment, Buffer *out) {
    const Stage *stage = &writer->stage;
    BrushList list = {writer, stage_pose(stage, moment), out};
    ideal_visit_brushes(stage->ideal, list.pose, stage->skins, 1, add_brush, &list);
}

void tick_bones(TickWriter *writer, Moment moment, Buffer *out) {
    const Scene *scene = writer->stage.scene;
    int last = scene->animations.items[moment.clip->posed].track.tick_count - 1;
    SceneBones bones =
        scene_bones(out->arena, scene, moment.clip->posed, min_int(moment.tick, last));
    for (const SceneBone *bone = bones.items; bone < LIST_END(bones); bone++)
        PUT_FLOATS(out, bone->start.x, bone->start.y, bone->end.x, bone->end.y);
}

typedef enum {
    MARK_TRAVEL,
    MARK_BODY,
    MARK_BOX,
    MARK_POINT,
    MARK_EVENT,
    MARK_SOUND,
    MARK_TAG
} MarkKind;

/* Each mark is its kind, its id and four numbers. */
static void put_mark(Buffer *out, MarkKind kind, int id, Rect numbers) {
    PUT_INTS(out, kind, id, numbers.left, numbers.top, numbers.right, numbers.bottom);
}

void tick_track(TickWriter *writer, Moment moment, Buffer *out) {
    const Vocabulary *words = writer->stage.vocabulary;
    PlaybackTick state = stage_tick(out->arena, &writer->stage, moment);
    const TrackTick *track = &state.track;
    put_mark(out, MARK_TRAVEL, 0, (Rect){state.travel_x, state.travel_y, 0, 0});
    if (!rect_is_empty(state.body)) put_mark(out, MARK_BODY, 0, state.body);
    for (int i = 0; i < words->boxes.count; i++)
        if (track->boxes[i].present) put_mark(out, MARK_BOX, i, track->boxes[i].bounds);
    for (int i = 0; i < words->points.count; i++) {
        TrackPoint point = track->points[i];
        if (point.present) put_mark(out, MARK_POINT, i, (Rect){point.x, point.y, point.angle, 0});
    }
    for (int i = 0; i < track->cue_count; i++)
        put_mark(out, track->cues[i].kind == CUE_EVENT ? MARK_EVENT : MARK_SOUND, track->cues[i].id,
                 (Rect){0});
    for (int i = 0; i < words->tags.count; i++)
        if (track->tags >> i & 1) put_mark(out, MARK_TAG, i, (Rect){0});
}

void ticks_write(TickWriter *writer, const char *key, const PreviewClip *clip, TickPart *part) {
    Payload *payload = writer->payload;
    json_begin_inline_array(&payload->json, key);
    for (int tick = 0; tick < clip->ticks; tick++) {
        Buffer out = {.arena = arena_child(payload->arena)};
        part(writer, (Moment){clip, tick}, &out);
        json_int(&payload->json, NULL, payload_blob(payload, buffer_bytes(&out)));
        arena_destroy(out.arena);
    }
    json_end(&payload->json);
}
