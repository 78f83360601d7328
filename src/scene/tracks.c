/* Boxes, points, cues, tags, variables and the body box, on every tick. */
#include "scene/builder.h"

#include <stdlib.h>

enum { NO_ID = -1, BODY_SAMPLES = 9, FIXED_ONE = 65536, LOUDEST = 127 };

typedef struct {
    Builder *builder;
    Vocabulary *vocabulary;
    int *box_ids, *point_ids; /* for each member */
    int *tag_ids, *variable_ids;
    int32_t *initial_values; /* for each variable id */
    Table events, sounds, strings;
    bool *hanging; /* scratch: a flag for each member */
} Recorder;

/* Hands out ids, and lists the names that get none. */
typedef struct {
    Names *names;
    Names left_out;
} IdList;

static int add_id(const Builder *builder, IdList *given, const char *name) {
    bool has_room = given->names->count < TRACK_MAX_IDS;
    Names *list = has_room ? given->names : &given->left_out;
    *PUSH(builder->arena, list) = name;
    return has_room ? given->names->count - 1 : NO_ID;
}

static void warn_of_left_out(const Builder *builder, const IdList *given, const char *plural) {
    Place place = selection_place(builder->selection);
    if (given->left_out.count)
        report_warning(builder->report, &place, "a file holds at most %d %s, so it leaves out %s",
                       TRACK_MAX_IDS, plural, names_quoted(builder->scratch, &given->left_out));
}

static int *name_markers(const Builder *builder, PartKind kind, Names *names, const char *plural) {
    const Cast *cast = builder->selection->cast;
    int *ids = NEW_ARRAY(builder->scratch, int, cast->members.count);
    IdList given = {.names = names};
    for (int i = 0; i < cast->members.count; i++)
        ids[i] = builder->seen_as[i] & KIND_BIT(kind)
                     ? add_id(builder, &given, cast->members.items[i].name)
                     : NO_ID;
    warn_of_left_out(builder, &given, plural);
    return ids;
}

static int32_t encode_value(Recorder *recorder, const Variable *variable, Value value) {
    if (variable->type == VARIABLE_STRING)
        return table_intern(&recorder->strings, &recorder->vocabulary->strings, value.text);
    double number =
        round(variable->type == VARIABLE_FLOAT ? value.number * FIXED_ONE : value.number);
    return (int32_t)fmax(INT32_MIN, fmin(INT32_MAX, number));
}

/* On entry `variable_ids` says which are keyed. Those have the first claim on an id. */
static void name_variables(Recorder *recorder) {
    const Builder *builder = recorder->builder;
    const Entity *entity = builder->selection->entity;
    IdList given = {.names = &recorder->vocabulary->variables};
    recorder->vocabulary->variable_types = NEW_ARRAY(builder->arena, VariableType, TRACK_MAX_IDS);
    recorder->initial_values = NEW_ARRAY(builder->scratch, int32_t, TRACK_MAX_IDS);
    int spare = TRACK_MAX_IDS;
    for (int i = 0; i < entity->variables.count; i++) spare -= recorder->variable_ids[i];
    for (int i = 0; i < entity->variables.count; i++) {
        const Variable *variable = &entity->variables.items[i];
        bool wanted = recorder->variable_ids[i] || spare-- > 0;
        if (!wanted) *PUSH(builder->scratch, &given.left_out) = variable->name;
        int id = recorder->variable_ids[i] =
            wanted ? add_id(builder, &given, variable->name) : NO_ID;
        if (id == NO_ID) continue;
        recorder->vocabulary->variable_types[id] = variable->type;
        recorder->initial_values[id] = encode_value(recorder, variable, variable->initial);
    }
    warn_of_left_out(builder, &given, "variables");
}

static void name_tags_and_variables(Recorder *recorder) {
    const Builder *builder = recorder->builder;
    const Selection *selection = builder->selection;
    const Names *tags = &builder->project->tags;
    recorder->tag_ids = NEW_ARRAY(builder->scratch, int, tags->count);
    recorder->variable_ids = NEW_ARRAY(builder->scratch, int, selection->entity->variables.count);
    for (int i = 0; i < selection->chosen.count; i++) {
        const Animation *keyed = selection->chosen.items[i]->animation;
        for (int k = 0; k < keyed->tags.count; k++) recorder->tag_ids[keyed->tags.items[k]] = true;
        for (int k = 0; k < keyed->variables.count; k++)
            recorder->variable_ids[keyed->variables.items[k]] = true;
    }
    IdList given = {.names = &recorder->vocabulary->tags};
    for (int i = 0; i < tags->count; i++)
        recorder->tag_ids[i] =
            recorder->tag_ids[i] ? add_id(builder, &given, tags->items[i]) : NO_ID;
    warn_of_left_out(builder, &given, "tags");
    name_variables(recorder);
}

/* Halves round away from zero, so that a rig's mirror image gives the mirrored numbers. */
static int whole_pixel(double value) {
    return (int)round(fmax(-SCENE_REACH, fmin(SCENE_REACH, value)));
}

static Rect rect_of(Extent extent) {
    return (Rect){whole_pixel(extent.left), whole_pixel(extent.top), whole_pixel(extent.right),
                  whole_pixel(extent.bottom)};
}

static TrackPoint point_of(const View *view, const Placed *placed) {
    Vector at = view_apply(view, placed_point(placed, 0, 0));
    /* The way that its own x axis points, which a mirrored parent turns about. */
    double degrees = degrees_reduced(placed->world.angle + (placed->world.scale_x < 0 ? 180 : 0));
    return (TrackPoint){true, whole_pixel(at.x), whole_pixel(at.y),
                        (uint16_t)(lround(degrees * FULL_TURN / 360) % FULL_TURN)};
}

static TrackBox box_of(const View *view, const Placed *placed) {
    Extent extent = EXTENT_EMPTY;
    const Polygon *outline = placed->outline;
    for (int i = 0; i < (outline ? outline->count : 4); i++) {
        Vector corner = outline ? outline->corners[i]
                                : (Vector){((i & 1) - placed->pivot.x) * placed->size.x,
                                           ((i >> 1) - placed->pivot.y) * placed->size.y};
        Vector at = view_apply(view, placed_point(placed, corner.x, corner.y));
        extent_add(&extent, (Point){(float)at.x, (float)at.y});
    }
    Rect bounds = rect_of(extent);
    /* Scaling down must not make a thin blade unable to hit. */
    if (extent.right > extent.left && bounds.right == bounds.left) bounds.right++;
    if (extent.bottom > extent.top && bounds.bottom == bounds.top) bounds.bottom++;
    return (TrackBox){true, bounds};
}

static void record_markers(const Recorder *recorder, const View *view, Markers markers,
                           TrackTick *tick) {
    const Builder *builder = recorder->builder;
    for (int i = 0; i < markers.count; i++) {
        const Placed *placed = &markers.items[i];
        PartKind kind = placed->kind;
        int box = recorder->box_ids[placed->member], point = recorder->point_ids[placed->member];
        int limb = builder->limbs[placed->member];
        int kept = limb < 0 ? NO_ID : builder->scene->limbs.items[limb].kept;
        if (kind == PART_BOX && box != NO_ID) tick->boxes[box] = box_of(view, placed);
        if (kind == PART_POINT && point != NO_ID) tick->points[point] = point_of(view, placed);
        bool is_shown = selection_shown(builder->selection, placed->file) >= 0;
        if (kind == PART_SPRITE && kept >= 0 && (is_shown || !tick->kept[kept].present))
            tick->kept[kept] = point_of(view, placed);
    }
}

static uint32_t bit_of(int id) {
    return id == NO_ID ? 0 : 1U << id;
}

static TrackAim hanging_from(const Recorder *recorder, const Clip *clip, int tick, int bone) {
    const Builder *builder = recorder->builder;
    TrackAim aim = {0};
    find_hanging(builder, clip, tick, bone, true, recorder->hanging);
    for (int member = 0; member < builder->selection->cast->members.count; member++) {
        if (!recorder->hanging[member]) continue;
        int limb = builder->limbs[member];
        aim.limbs |= bit_of(limb < 0 ? NO_ID : builder->scene->limbs.items[limb].kept);
        aim.boxes |= bit_of(recorder->box_ids[member]);
        aim.points |= bit_of(recorder->point_ids[member]);
    }
    find_hanging(builder, clip, tick, bone, false, recorder->hanging);
    for (int id = 0; id < builder->aims.count; id++)
        if (recorder->hanging[builder->aims.items[id]]) aim.limbs |= bit_of(id);
    return aim;
}

static void record_aims(const Recorder *recorder, const Clip *clip, int n, const View *view,
                        TrackTick *tick) {
    const Builder *builder = recorder->builder;
    tick->aims = NEW_ARRAY(builder->arena, TrackAim, builder->aims.count);
    for (int id = 0; id < builder->aims.count; id++) {
        int bone = builder->aims.items[id];
        tick->aims[id] = hanging_from(recorder, clip, n, bone);
        builder_sample(builder, clip, clip_time(clip, n));
        for (int i = 0; i < builder->sampler->count; i++) {
            const Placed *placed = &builder->sampler->placed[i];
            if (placed->member == bone && !placed->is_object && !placed->hidden)
                tick->kept[id] = point_of(view, placed);
        }
    }
}

static void record_state(Recorder *recorder, const Sampler *state, TrackTick *tick) {
    const Variable *variables = recorder->builder->selection->entity->variables.items;
    for (int i = 0; i < state->tags.count; i++) {
        int id = recorder->tag_ids[state->tags.items[i]];
        if (id != NO_ID) tick->tags |= 1U << id;
    }
    for (int i = 0; i < state->values.count; i++) {
        const KeyedValue *keyed = &state->values.items[i];
        int id = recorder->variable_ids[keyed->variable];
        if (id != NO_ID)
            tick->variables[id] = encode_value(recorder, &variables[keyed->variable], keyed->value);
    }
}

static uint8_t level_of(double fraction) {
    return (uint8_t)lround(fmax(0, fmin(1, fraction)) * LOUDEST);
}

static void record_cues(Recorder *recorder, const Triggers *cues, TrackTick *tick) {
    Vocabulary *vocabulary = recorder->vocabulary;
    tick->cues = NEW_ARRAY(recorder->builder->arena, Cue, cues->count);
    tick->cue_count = cues->count;
    for (int i = 0; i < cues->count; i++) {
        const Trigger *cue = cues->items[i];
        if (cue->is_sound)
            tick->cues[i] =
                (Cue){CUE_SOUND, table_intern(&recorder->sounds, &vocabulary->sounds, cue->name),
                      level_of(cue->volume), level_of((cue->panning + 1) / 2)};
        else
            tick->cues[i] = (Cue){
                CUE_EVENT, .id = table_intern(&recorder->events, &vocabulary->events, cue->name)};
    }
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static int median(int *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_ints);
    return values[count / 2];
}

/* The median of each edge, so that a swing or a flash of a few ticks does not widen it. */
static Rect steady_body(const Builder *builder, const SceneAnimation *animation) {
    int ticks = animation->track.tick_count, samples = min_int(ticks, BODY_SAMPLES), count = 0;
    int lefts[BODY_SAMPLES], tops[BODY_SAMPLES], rights[BODY_SAMPLES], bottoms[BODY_SAMPLES];
    for (int i = 0; i < samples; i++) {
        Extent extent = pose_extent(builder, &animation->poses[i * ticks / samples]);
        if (extent_is_empty(extent)) continue;
        Rect bounds = rect_of(extent);
        lefts[count] = bounds.left;
        tops[count] = bounds.top;
        rights[count] = bounds.right;
        bottoms[count++] = bounds.bottom;
    }
    if (!count) return (Rect){0};
    return (Rect){median(lefts, count), median(tops, count), median(rights, count),
                  median(bottoms, count)};
}

static bool record_animation(Recorder *recorder, int index) {
    Builder *builder = recorder->builder;
    const Vocabulary *vocabulary = recorder->vocabulary;
    const Clip *clip = builder->selection->chosen.items[index];
    SceneAnimation *animation = &builder->scene->animations.items[index];
    const Triggers *cues =
        builder->project->poses->list_triggers(builder->sampler, clip, builder->report);
    if (!cues) return false;
    for (int n = 0; n < clip->tick_count; n++) {
        TrackTick *tick = &animation->track.ticks[n];
        tick->boxes = NEW_ARRAY(builder->arena, TrackBox, vocabulary->boxes.count);
        tick->points = NEW_ARRAY(builder->arena, TrackPoint, vocabulary->points.count);
        tick->kept = NEW_ARRAY(builder->arena, TrackPoint, vocabulary->kept.count);
        tick->variables = arena_copy(builder->arena, recorder->initial_values,
                                     vocabulary->variables.count, sizeof(int32_t));
        builder->project->poses->sample_state(builder->sampler, clip, clip_time(clip, n));
        record_state(recorder, builder->sampler, tick);
        record_cues(recorder, &cues[n], tick);
        View view = source_view(builder->source, index, n);
        record_markers(recorder, &view, builder->markers[index][n], tick);
        record_aims(recorder, clip, n, &view, tick);
    }
    animation->track.body = steady_body(builder, animation);
    return true;
}

bool add_tracks(Builder *builder) {
    Vocabulary *vocabulary = &builder->scene->vocabulary;
    Table empty = {.arena = builder->arena};
    Recorder recorder = {builder, vocabulary, .events = empty, .sounds = empty, .strings = empty};
    recorder.box_ids = name_markers(builder, PART_BOX, &vocabulary->boxes, "boxes");
    recorder.point_ids = name_markers(builder, PART_POINT, &vocabulary->points, "points");
    recorder.hanging = NEW_ARRAY(builder->scratch, bool, builder->selection->cast->members.count);
    name_tags_and_variables(&recorder);
    for (int i = 0; i < builder->scene->animations.count; i++)
        if (!record_animation(&recorder, i)) return false;
    return true;
}
