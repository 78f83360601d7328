/* Seeking, and what one tick shows and says. */
#include "playback/machine.h"
#include "raster/texture.h"

#include <string.h>

enum { OFF_SCREEN = -(1 << 19) };

static void collect_cue(SprCharacter *character, const SprCue *cue) {
    Playback *playback = character->user;
    bool is_sound = cue->kind == SPR_CUE_SOUND;
    const Vocabulary *names = &playback->info.vocabulary;
    if (cue->id >= (is_sound ? names->sounds.count : names->events.count)) return;
    *PUSH(playback->arena, &playback->cues) =
        (Cue){is_sound ? CUE_SOUND : CUE_EVENT, cue->id, (uint8_t)cue->volume, (uint8_t)cue->pan};
}

static void add_travel(Playback *playback) {
    playback->travel_x = (int)((unsigned)playback->travel_x + playback->character.moved_x);
    playback->travel_y = (int)((unsigned)playback->travel_y + playback->character.moved_y);
}

static void apply_controls(Playback *playback, const Controls *controls) {
    SprCharacter *character = &playback->character;
    spr_tint(character, (uint16_t)controls->tint, controls->sixteenths);
    character->translucent = controls->translucent;
    character->hidden_limbs = controls->hidden_limbs;
    for (int bone = 0; bone < TRACK_MAX_AIMS; bone++)
        spr_aim(character, bone, controls->aims[bone]);
    if (controls->speed) character->speed = controls->speed;
    if (!controls->first_tick) return;
    spr_seek(character, controls->first_tick);
    playback->cues.count = 0;
}

bool playback_can_tint(Playback *playback) {
    spr_remove(&playback->character);
    spr_add(&playback->sheet, &playback->character);
    playback->playhead.animation = -1;
    return spr_tint(&playback->character, 0, SPR_FULL_TINT) == SPR_OK;
}

static void restart(Playback *playback, Playhead playhead) {
    SprCharacter *character = &playback->character;
    spr_remove(character);
    spr_add(&playback->sheet, character);
    character->mirrored = playhead.mirrored;
    character->on_cue = collect_cue;
    character->user = playback;
    playback->cues.count = playback->travel_x = playback->travel_y = 0;
    spr_play(character, playhead.animation);
    apply_controls(playback, &playhead.controls);
    character->fresh = false;
    add_travel(playback);
    playback->playhead = playhead;
    playback->playhead.tick = 0;
}

static void step(Playback *playback) {
    playback->cues.count = 0;
    spr_step(&playback->character);
    add_travel(playback);
    playback->playhead.tick++;
}

void machine_seek(Playback *playback, Playhead playhead) {
    if (playhead.animation != playback->playhead.animation ||
        playhead.tick < playback->playhead.tick ||
        playhead.mirrored != playback->playhead.mirrored ||
        memcmp(&playhead.controls, &playback->playhead.controls, sizeof(Controls)) != 0)
        restart(playback, playhead);
    playback->character.x = playback->character.y = 0;
    while (playback->playhead.tick < playhead.tick) step(playback);
    /* Where a recoloured palette finds no room, the skins' pictures are still shown. */
    if (playhead.skins != playback->character.skins &&
        spr_set_skins(&playback->character, playhead.skins)) {
        spr_set_skins(&playback->character, 0);
        playback->character.skins = playhead.skins;
    }
}

bool machine_next_pose(Playback *playback) {
    int next = playback->playhead.tick + playback->character.hold + 1;
    if (next >= playback->info.animations[playback->playhead.animation].ticks) return false;
    playback->character.tick += playback->character.hold;
    playback->playhead.tick += playback->character.hold;
    playback->character.hold = 0;
    step(playback);
    return true;
}

static void collect_obj(void *context, const SprTrace *obj) {
    Playback *playback = context;
    SprTrace *traced = PUSH(playback->arena, &playback->traced);
    *traced = *obj;
    traced->x -= OFF_SCREEN;
}

void machine_trace(Playback *playback, uint32_t skins) {
    SprCharacter *character = &playback->character;
    uint32_t worn = character->skins;
    character->skins = skins;
    character->x = OFF_SCREEN; /* where it cannot run out of entries */
    character->y = 0;
    playback->stage.trace = collect_obj;
    playback->stage.trace_context = playback;
    spr_draw(&playback->stage);
    playback->stage.trace = NULL;
    character->x = 0;
    character->skins = worn;
}

Rect machine_traced_bounds(const Playback *playback) {
    Rect bounds = {0};
    for (int i = 0; i < playback->traced.count; i++)
        bounds = rect_union(bounds, trace_box(&playback->traced.items[i]));
    return bounds;
}

void machine_trace_pose(Playback *playback) {
    playback->traced.count = 0;
    machine_trace(playback, playback->character.skins);
}

bool machine_touches(const Playback *playback, Rect area) {
    for (int i = 0; i < playback->traced.count; i++)
        if (!rect_is_empty(rect_intersection(area, trace_box(&playback->traced.items[i]))))
            return true;
    return false;
}

void machine_show(Playback *playback, Rect area, int top) {
    playback->character.x = -area.left;
    playback->character.y = top - area.top;
    spr_draw(&playback->stage);
    spr_commit(&playback->stage);
}

/* Shows `area`, and copies it to (x, y) in the image. */
static void draw_area(Playback *playback, Rect area, int top, Image image, int x, int y) {
    machine_show(playback, area, top);
    obj_render(playback->memory, (Rect){0, top, rect_width(area), top + rect_height(area)}, image,
               x, y);
}

Image playback_render(Arena *arena, Playback *playback, Playhead playhead, Rect view) {
    Image image = image_create(arena, max_int(rect_width(view), 0), max_int(rect_height(view), 0));
    machine_seek(playback, playhead);
    machine_trace_pose(playback);
    bool banded = image.height > SCREEN_HEIGHT;
    int height = banded ? BAND_HEIGHT : SCREEN_HEIGHT;
    for (int y = view.top; y < view.bottom; y += height) {
        for (int x = view.left; x < view.right; x += SCREEN_WIDTH) {
            Rect area = rect_intersection(view, (Rect){x, y, x + SCREEN_WIDTH, y + height});
            if (machine_touches(playback, area))
                draw_area(playback, area, banded ? BAND_TOP : 0, image, x - view.left,
                          y - view.top);
        }
    }
    return image;
}

/* The bounds of what is drawn in `area`. `band` is scratch. */
static Rect drawn_bounds(Playback *playback, Rect area, Image band) {
    memset(band.pixels, 0, sizeof(Rgba) * (size_t)band.width * (size_t)band.height);
    draw_area(playback, area, BAND_TOP, band, 0, 0);
    return rect_moved(image_bounds(&band), area.left, area.top);
}

static bool contains(Rect outer, Rect inner) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

Rect playback_bounds(Playback *playback, Playhead playhead) {
    Arena *scratch = arena_child(playback->arena);
    Image band = image_create(scratch, SCREEN_WIDTH, BAND_HEIGHT);
    Rect bounds = {0}, reach = rect_grown((Rect){0}, MACHINE_REACH);
    playhead.tick = playhead.controls.first_tick = playhead.controls.speed = 0;
    machine_seek(playback, playhead);
    do {
        machine_trace_pose(playback);
        Rect boxes = rect_intersection(machine_traced_bounds(playback), reach);
        for (int y = boxes.top; y < boxes.bottom; y += BAND_HEIGHT) {
            for (int x = boxes.left; x < boxes.right; x += SCREEN_WIDTH) {
                Rect area =
                    rect_intersection(boxes, (Rect){x, y, x + SCREEN_WIDTH, y + BAND_HEIGHT});
                if (!contains(bounds, area) && machine_touches(playback, area))
                    bounds = rect_union(bounds, drawn_bounds(playback, area, band));
            }
        }
    } while (machine_next_pose(playback));
    arena_destroy(scratch);
    return bounds;
}

static Rect rect_from_box(SprBox box) {
    return (Rect){box.left, box.top, box.right, box.bottom};
}

static TrackPoint *read_points(Arena *arena, const SprCharacter *character, int count,
                               bool (*query)(const SprCharacter *, int, SprPoint *)) {
    TrackPoint *points = NEW_ARRAY(arena, TrackPoint, count);
    SprPoint point;
    for (int id = 0; id < count; id++)
        if (query(character, id, &point))
            points[id] = (TrackPoint){true, point.x, point.y, point.angle};
    return points;
}

static TrackTick read_track(Arena *arena, const Playback *playback) {
    const SprCharacter *character = &playback->character;
    const Vocabulary *names = &playback->info.vocabulary;
    TrackTick track = {.move_x = character->moved_x,
                       .move_y = character->moved_y,
                       .boxes = NEW_ARRAY(arena, TrackBox, names->boxes.count),
                       .points = read_points(arena, character, names->points.count, spr_point),
                       .kept = read_points(arena, character, names->kept.count, spr_limb),
                       .tags = spr_tags(character),
                       .variables = NEW_ARRAY(arena, int32_t, names->variables.count),
                       .cues = NEW_ARRAY(arena, Cue, playback->cues.count),
                       .cue_count = playback->cues.count};
    SprBox box;
    for (int id = 0; id < names->boxes.count; id++)
        if (spr_box(character, id, &box)) track.boxes[id] = (TrackBox){true, rect_from_box(box)};
    for (int id = 0; id < names->variables.count; id++)
        track.variables[id] = spr_variable(character, id);
    for (int i = 0; i < track.cue_count; i++) track.cues[i] = playback->cues.items[i];
    return track;
}

PlaybackTick playback_tick(Arena *arena, Playback *playback, Playhead playhead) {
    machine_seek(playback, playhead);
    machine_trace_pose(playback);
    PlaybackTick tick = {.objs = NEW_ARRAY(arena, PlaybackObj, playback->traced.count),
                         .obj_count = playback->traced.count,
                         .track = read_track(arena, playback),
                         .travel_x = playback->travel_x,
                         .travel_y = playback->travel_y};
    for (int i = 0; i < tick.obj_count; i++) {
        const SprTrace *obj = &playback->traced.items[i];
        tick.objs[i] = (PlaybackObj){trace_box(obj), obj->affine, obj->half};
    }
    SprBox body;
    if (spr_body(&playback->character, &body)) tick.body = rect_from_box(body);
    return tick;
}
