#include "base/cancel.h"
#include "base/text.h"
#include "scene/builder.h"

/* Room for one tick, before it is copied at its real size. */
typedef struct {
    LIST(LimbInstance) instances;
    LIST(Placed) markers;
} Gathering;

static bool start(Builder *builder) {
    const Project *project = builder->project;
    builder->selection =
        selection_create(builder->arena, project, builder->options, builder->report);
    if (!builder->selection) return false;
    Scene *scene = builder->scene = NEW(builder->arena, Scene);
    scene->path = project->path;
    scene->vocabulary.entity = builder->selection->entity->name;
    builder->sampler = project->poses->create_sampler(builder->scratch, builder->selection);
    builder->outlines = NEW(builder->scratch, Outlines);
    builder->scene_outlines = NEW(builder->scratch, Outlines);
    builder->images = images_create(
        builder->arena, project, (Dependencies){&scene->inputs, &scene->probes}, builder->report);
    return builder->images != NULL;
}

static int limb_of(Builder *builder, int member) {
    if (builder->limbs[member] < 0) {
        builder->limbs[member] = builder->scene->limbs.count;
        *PUSH(builder->arena, &builder->scene->limbs) =
            (Limb){builder->selection->cast->members.items[member].name, .kept = -1};
    }
    return builder->limbs[member];
}

/* Over all of the entity's animations, so that flags which convert also preview any one of them. */
static bool is_always_hidden(const Builder *builder, int member) {
    const Selection *selection = builder->selection;
    Sampler *sampler = selection->project->poses->create_sampler(builder->scratch, selection);
    long budget = SELECTION_MAX_PART_TICKS;
    bool hidden = false;
    for (int i = 0; i < selection->entity->animations.count; i++) {
        const Clip *clip = &selection->clips[i];
        for (int tick = 0; tick < clip->tick_count; tick++) {
            selection->project->poses->sample_pose(sampler, clip, clip_time(clip, tick));
            const Placed *placed = sampler_find(sampler, member);
            budget -= sampler->count + 1;
            if (budget < 0 || (placed && !placed->hidden)) return false;
            hidden |= placed != NULL;
        }
    }
    return hidden;
}

Limb *keep_limb(Builder *builder, int member) {
    Names *kept = &builder->scene->vocabulary.kept;
    int position = limb_of(builder, member);
    Limb *limb = &builder->scene->limbs.items[position];
    if (limb->kept >= 0) return limb;
    if (kept->count == TRACK_MAX_IDS) {
        report_add(builder->report, S2S_ERROR, S2S_KIND_LIMIT, NULL,
                   "--keep takes at most %d limbs%s", TRACK_MAX_IDS,
                   builder->aims.count
                       ? ", counting each --aim bone and the limbs that hang from it"
                       : "");
        return NULL;
    }
    limb->kept = kept->count;
    *PUSH(builder->arena, kept) = limb->name;
    return limb;
}

static bool keep_limbs(Builder *builder) {
    const Names *wanted = &builder->options->keep;
    int members = builder->selection->cast->members.count;
    builder->limbs = NEW_ARRAY(builder->scratch, int, members);
    builder->seen_as = NEW_ARRAY(builder->scratch, unsigned, members);
    for (int i = 0; i < members; i++) builder->limbs[i] = -1;
    if (!keep_aimed_limbs(builder)) return false;
    for (int i = 0; i < wanted->count; i++) {
        int member = selection_member(builder->scratch, builder->selection, wanted->items[i],
                                      KIND_BIT(PART_SPRITE), "limb", builder->report);
        const Limb *limb = member < 0 ? NULL : keep_limb(builder, member);
        if (!limb) return false;
        Place place = selection_place(builder->selection);
        if (builder->options->hide.count && is_always_hidden(builder, member))
            return report_error(builder->report, S2S_KIND_USAGE, &place,
                                "--keep names limb \"%s\", which --hide leaves out of every "
                                "animation; drop one of them, or give --hide ANIM=LIMB",
                                limb->name);
    }
    return true;
}

/* A limb that the chosen animations never draw may be named too, so that one set of flags serves
 * for any of them. */
static bool weigh_limbs(Builder *builder) {
    const Options *options = builder->options;
    for (const LimbWeight *given = options->limb_weights.items;
         given < LIST_END(options->limb_weights); given++) {
        int member = selection_member(builder->scratch, builder->selection, given->limb,
                                      KIND_BIT(PART_SPRITE), "limb", builder->report);
        if (member < 0) return false;
        int limb = builder->limbs[member];
        if (limb >= 0) builder->scene->limbs.items[limb].weight = (float)given->weight;
    }
    return true;
}

static void take_pose(Builder *builder, Wardrobe *wardrobe, Gathering *room, Pose *pose) {
    room->instances.count = 0;
    for (int i = 0; i < builder->sampler->count; i++) {
        const Placed *placed = &builder->sampler->placed[i];
        float alpha = min_float((float)placed->world.alpha, 1);
        if (placed->file < 0 || !(alpha > 0)) continue;
        Affine place = view_place(&builder->source->view, placed);
        if (!placed->mesh && fabsf(affine_determinant(place)) < INSTANCE_LEAST_AREA) continue;
        int look = wardrobe_look(wardrobe, placed);
        if (look < 0) continue;
        if (placed->mesh) meshes_note(builder, placed, pose, room->instances.count);
        *PUSH(builder->scratch, &room->instances) =
            (LimbInstance){limb_of(builder, placed->member), look, place, alpha};
    }
    int count = room->instances.count;
    *pose = (Pose){arena_copy(builder->arena, room->instances.items, count, sizeof(LimbInstance)),
                   count};
}

/* Set aside until the moves are known, which saves sampling every tick twice. */
static Markers take_markers(const Builder *builder, Gathering *room) {
    room->markers.count = 0;
    for (int i = 0; i < builder->sampler->count; i++) {
        const Placed *placed = &builder->sampler->placed[i];
        PartKind kind = placed->kind;
        int limb = builder->limbs[placed->member];
        bool is_kept =
            kind == PART_SPRITE && limb >= 0 && builder->scene->limbs.items[limb].kept >= 0;
        if ((kind != PART_BOX && kind != PART_POINT && !is_kept) || !placed->is_object ||
            placed->hidden)
            continue;
        builder->seen_as[placed->member] |= KIND_BIT(kind);
        *PUSH(builder->scratch, &room->markers) = *placed;
    }
    const Placed *gathered = room->markers.items;
    int count = room->markers.count;
    return (Markers){count ? arena_copy(builder->scratch, gathered, count, sizeof(Placed)) : NULL,
                     count};
}

static void add_animation(Builder *builder, Wardrobe *wardrobe, int index, Gathering *room) {
    Arena *arena = builder->arena;
    const Clip *clip = builder->selection->chosen.items[index];
    builder->markers[index] = NEW_ARRAY(builder->scratch, Markers, clip->tick_count);
    SceneAnimation *animation = PUSH(arena, &builder->scene->animations);
    *animation = (SceneAnimation){NEW_ARRAY(arena, Pose, clip->tick_count),
                                  clip->fps,
                                  {.name = clip->animation->name,
                                   .ending = clip->ending,
                                   .wants_mirror = clip->mirror,
                                   .ticks = NEW_ARRAY(arena, TrackTick, clip->tick_count),
                                   .tick_count = clip->tick_count},
                                  clip->weight};
    for (int tick = 0; tick < clip->tick_count; tick++) {
        cancel_check();
        builder_sample(builder, clip, clip_time(clip, tick));
        take_pose(builder, wardrobe, room, &animation->poses[tick]);
        builder->markers[index][tick] = take_markers(builder, room);
    }
}

static bool add_poses(Builder *builder) {
    Wardrobe *wardrobe = wardrobe_create(builder);
    if (!wardrobe) return false;
    Gathering room = {0};
    for (int i = 0; i < builder->selection->chosen.count; i++)
        add_animation(builder, wardrobe, i, &room);
    return wardrobe_dress(wardrobe) && meshes_divide(builder);
}

static bool image_within_reach(const Scene *scene, Affine place, int image, Point offset) {
    if (image < 0) return true;
    const Image *pixels = &scene->images.items[image].image;
    Point half = {(float)pixels->width / 2, (float)pixels->height / 2};
    Point centre = affine_apply(place, (Point){offset.x + half.x, offset.y + half.y});
    return fabsf(centre.x) + fabsf(place.a) * half.x + fabsf(place.b) * half.y <= SCENE_REACH &&
           fabsf(centre.y) + fabsf(place.c) * half.x + fabsf(place.d) * half.y <= SCENE_REACH;
}

static bool within_reach(const Scene *scene, const LimbInstance *instance) {
    const Art *art = &scene->arts.items[instance->art];
    for (int i = 0; i < art->outfit_count; i++)
        if (!image_within_reach(scene, instance->place, art->outfits[i].image,
                                art->outfits[i].offset))
            return false;
    return image_within_reach(scene, instance->place, art->image, (Point){0, 0});
}

static bool check_reach(const Builder *builder, int index) {
    const Scene *scene = builder->scene;
    const SceneAnimation *animation = &scene->animations.items[index];
    const Clip *clip = builder->selection->chosen.items[index];
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        for (int i = 0; i < animation->poses[tick].count; i++) {
            const LimbInstance *instance = &animation->poses[tick].instances[i];
            if (within_reach(scene, instance)) continue;
            Place place = clip_place(builder->selection, clip, clip->animation->line,
                                     arena_printf(builder->scratch, "tick %d", tick));
            return report_error(
                builder->report, S2S_KIND_LIMIT, &place,
                "limb \"%s\" reaches past the limit of %d px from the origin; give a "
                "smaller --scale, move the origin with --anchor, or --hide the limb",
                scene->limbs.items[instance->limb].name, SCENE_REACH);
        }
    }
    return true;
}

static bool build(Builder *builder) {
    const Selection *selection = builder->selection;
    Scene *scene = builder->scene;
    Place place = selection_place(selection);
    place.line = selection->entity->line;
    if (!selection->chosen.count)
        return report_error(builder->report, S2S_KIND_INPUT, &place, "it has no animations");
    SceneSource *source = builder->source = NEW(builder->arena, SceneSource);
    source->selection = selection;
    source->shifts = NEW_ARRAY(builder->arena, Vector *, selection->chosen.count);
    builder->markers = NEW_ARRAY(builder->scratch, Markers *, selection->chosen.count);
    scene->source = source;
    if (!selection_check_size(selection, builder->report) || !keep_limbs(builder) ||
        !choose_view(builder) || !add_poses(builder) || !weigh_limbs(builder))
        return false;
    if (!scene->images.count)
        report_warning(builder->report, &place, "the selected animations draw nothing");
    if (builder->size_is_partial)
        report_warning(builder->report, &place,
                       "the first pose sets the size and the anchor, and some of its images cannot "
                       "be read; they are left out of it, which gives --scale %s",
                       text_from_number(scene->scale, SCALE_PLACES).text);
    builder->project->poses->warn(builder->sampler, builder->report);
    for (int i = 0; i < scene->animations.count; i++)
        if (!add_motion(builder, i) || !check_reach(builder, i)) return false;
    return add_tracks(builder);
}

Scene *scene_build(Arena *arena, const Project *project, const Options *options, Report *report) {
    Builder builder = {arena, arena_child(arena), project, options, .report = report};
    bool ok = start(&builder) && build(&builder);
    arena_destroy(builder.scratch);
    return ok ? builder.scene : NULL;
}

bool scene_measure(Arena *arena, const Project *project, const Options *options, SceneSize *size,
                   Report *report) {
    Arena *scratch = arena_child(arena);
    Builder builder = {scratch, scratch, project, options, .report = report};
    const bool *unreadable = NULL;
    bool ok = start(&builder);
    if (ok) *size = measure_size(&builder, &unreadable);
    if (unreadable) {
        Place place = selection_place(builder.selection);
        ok = images_check(builder.images, unreadable, &place, report);
    }
    arena_destroy(scratch);
    return ok;
}

View source_view(const SceneSource *source, int animation, int tick) {
    View view = source->view;
    const Vector *shifts = source->shifts[animation];
    if (shifts)
        view.offset = (Vector){view.offset.x + shifts[tick].x, view.offset.y + shifts[tick].y};
    return view;
}

SceneBones scene_bones(Arena *arena, const Scene *scene, int animation, int tick) {
    const Selection *selection = scene->source->selection;
    const Clip *clip = selection->chosen.items[animation];
    View view = source_view(scene->source, animation, tick);
    Arena *scratch = arena_child(arena);
    Sampler *sampler = selection->project->poses->create_sampler(scratch, selection);
    selection->project->poses->sample_pose(sampler, clip, clip_time(clip, tick));
    SceneBones bones = {0};
    for (int i = 0; i < sampler->count; i++) {
        const Placed *bone = &sampler->placed[i];
        Vector from = view_apply(&view, placed_point(bone, 0, 0));
        Vector to = view_apply(&view, placed_point(bone, bone->size.x, 0));
        bool in_reach = fabs(from.x) + fabs(from.y) + fabs(to.x) + fabs(to.y) <= 4 * SCENE_REACH;
        if (bone->is_object || bone->hidden || !in_reach) continue;
        *PUSH(arena, &bones) = (SceneBone){selection->cast->members.items[bone->member].name,
                                           {(float)from.x, (float)from.y},
                                           {(float)to.x, (float)to.y}};
    }
    arena_destroy(scratch);
    return bones;
}
