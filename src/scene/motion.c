/* `--sticky` and `--root-motion`: travel leaves the picture and becomes whole-pixel moves. */
#include "scene/builder.h"
#include "scene/gait.h"

enum { FURTHEST = 1000000 };

/* A key this close to the end of a loop is meant to be on it. */
static const double end_slack_ms = 2;

/* The end of a loop is sampled as such, and not as its start: a root that has walked 100 px by then
 * has not also jumped back. */
static double moment_time(const Clip *clip, int moment) {
    if (moment < clip->tick_count) return clip_time(clip, moment);
    double end = clip->animation->length, last_key = clip->animation->last_key_time;
    return last_key >= end - end_slack_ms && last_key > clip_time(clip, moment - 1) ? last_key
                                                                                    : end;
}

/* Pixel art is shown on whole pixels, so that is where its feet are. An upright image is placed by
 * its corner, which need not be a whole number of pixels from its pivot. */
static Vector snapped(Vector pivot, const Affine *place) {
    bool upright = place && place->b == 0 && place->c == 0;
    Vector by = upright ? (Vector){place->x, place->y} : pivot;
    return (Vector){pivot.x + floor(by.x + 0.5) - by.x, pivot.y + floor(by.y + 0.5) - by.y};
}

static Footprint footprint_of(const Builder *builder, const Placed *placed, bool on_grid) {
    const View *view = &builder->source->view;
    Vector pivot = view_apply(view, placed_point(placed, 0, 0));
    int file = selection_shown(builder->selection, placed->file);
    const ProjectImage *image = file < 0 ? NULL : images_loaded(builder->images, file);
    Extent extent = EXTENT_EMPTY;
    Affine place = {0};
    if (image && placed->mesh) {
        Arena *scratch = arena_child(builder->scratch);
        Outline outline = mesh_outline(scratch, view, placed, image);
        extent_add_outline(&extent, &outline, AFFINE_IDENTITY);
        arena_destroy(scratch);
    } else if (image) {
        place = image_place(view, placed, &builder->project->files.items[file], image);
        extent_add_outline(&extent, outline_of(builder, image), place);
    }
    double sole = extent_is_empty(extent) ? pivot.y : extent.bottom;
    if (on_grid) pivot = snapped(pivot, image && !placed->mesh ? &place : NULL);
    return (Footprint){isfinite(pivot.x + pivot.y + sole), pivot, sole};
}

/* Of the ways in which maps place a member, the one that is shown. */
static const Placed *find_shown(const Builder *builder, int member) {
    const Sampler *sampler = builder->sampler;
    const Placed *first = sampler_find(sampler, member), *end = sampler->placed + sampler->count;
    for (const Placed *placed = first; placed && placed < end && placed->member == member; placed++)
        if (selection_shown(builder->selection, placed->file) >= 0) return placed;
    return first;
}

/* Returns NULL with an error. Limbs that the animation lacks are left out of the count. */
static Footprint **track_limbs(Builder *builder, Arena *arena, const Clip *clip,
                               const MemberChoice *choice, int *count) {
    Footprint **limbs = NEW_ARRAY(arena, Footprint *, choice->members.count);
    bool on_grid = builder->scene->pixel_art && choice == &clip->sticky;
    for (int n = 0; n <= clip->steps; n++) {
        builder_sample(builder, clip, moment_time(clip, n));
        for (int i = 0; i < choice->members.count; i++) {
            const Placed *placed = find_shown(builder, choice->members.items[i]);
            if (placed && !limbs[i]) limbs[i] = NEW_ARRAY(arena, Footprint, clip->steps + 1);
            if (placed) limbs[i][n] = footprint_of(builder, placed, on_grid);
        }
    }
    *count = 0;
    for (int i = 0; i < choice->members.count; i++) {
        if (limbs[i]) limbs[(*count)++] = limbs[i];
        if (limbs[i] || !choice->own) continue;
        Place place = clip_place(builder->selection, clip, clip->animation->line, NULL);
        report_add(builder->report, S2S_ERROR, S2S_KIND_INPUT, &place,
                   "%s names \"%s\", which this animation never uses",
                   choice == &clip->root ? "--root-motion" : "--sticky",
                   builder->selection->cast->members.items[choice->members.items[i]].name);
        return NULL;
    }
    return limbs;
}

static int nearest_pixel(double value) {
    return (int)floor(value + 0.5);
}

static int carry_of(double lap) {
    return min_int(nearest_pixel((lap - nearest_pixel(lap)) * CARRY_ONE), CARRY_ONE / 2 - 1);
}

/* Each move is the difference of two rounded positions, so rounding never adds up. */
static void write_moves(Track *track, const Clip *clip, const Travel *travel) {
    const Vector *path = travel->path;
    for (int n = 1; n <= clip->steps; n++) {
        TrackTick *tick = &track->ticks[n % clip->tick_count];
        tick->move_x = nearest_pixel(path[n].x) - nearest_pixel(path[n - 1].x);
        tick->move_y = nearest_pixel(path[n].y) - nearest_pixel(path[n - 1].y);
    }
    track->moves = true;
    if (clip->ending != ENDING_LOOP) return;
    track->carry_x = carry_of(path[clip->steps].x);
    track->carry_y = carry_of(path[clip->steps].y);
    track->carry_tick = (travel->change_step + 1) % clip->tick_count;
}

static void shift_poses(Builder *builder, int index, const Vector *path) {
    const Clip *clip = builder->selection->chosen.items[index];
    Vector *shifts = NEW_ARRAY(builder->arena, Vector, clip->tick_count);
    builder->source->shifts[index] = shifts;
    for (int n = 0; n < clip->tick_count; n++) {
        Vector moved = {nearest_pixel(path[n].x), nearest_pixel(path[n].y)};
        /* The poses hold a root's travel, so the moves are taken out of them. They do not hold a
         * foot's, and gain the fraction that the moves leave out, unless they are on a grid. */
        if (clip->root.members.count)
            shifts[n] = (Vector){-moved.x, -moved.y};
        else if (!builder->scene->pixel_art)
            shifts[n] = (Vector){path[n].x - moved.x, path[n].y - moved.y};
        const Pose *pose = &builder->scene->animations.items[index].poses[n];
        for (int i = 0; i < pose->count; i++) {
            pose->instances[i].place.x += (float)shifts[n].x;
            pose->instances[i].place.y += (float)shifts[n].y;
        }
    }
}

static bool starts_hold(const Clip *clip, int tick) {
    return tick * clip->fps / TICKS_PER_SECOND != (tick - 1) * clip->fps / TICKS_PER_SECOND;
}

/* Under `--fps` a foot would slide if the character moved while its picture was held. */
static void wait_for_pictures(const Clip *clip, Travel *travel) {
    for (int n = 1; n < clip->tick_count; n++) {
        if (starts_hold(clip, n)) continue;
        travel->path[n] = travel->path[n - 1];
        travel->change_step += travel->change_step == n - 1;
    }
}

static bool apply_travel(Builder *builder, int index, const Travel *travel) {
    const Clip *clip = builder->selection->chosen.items[index];
    for (int n = 0; n <= clip->steps; n++) {
        Vector *at = &travel->path[n];
        *at = (Vector){clip->free_x ? 0 : at->x, clip->free_y ? 0 : at->y};
        Vector from = n ? at[-1] : *at;
        if (fabs(at->x - from.x) + fabs(at->y - from.y) <= SCENE_REACH &&
            fabs(at->x) + fabs(at->y) <= FURTHEST)
            continue;
        Place place = clip_place(builder->selection, clip, clip->animation->line,
                                 arena_printf(builder->scratch, "tick %d", n));
        return report_error(builder->report, S2S_KIND_LIMIT, &place,
                            "it moves past the limit of %d px a tick or %d px in all; give a "
                            "smaller --scale",
                            SCENE_REACH, FURTHEST);
    }
    write_moves(&builder->scene->animations.items[index].track, clip, travel);
    shift_poses(builder, index, travel->path);
    return true;
}

bool add_motion(Builder *builder, int index) {
    const Clip *clip = builder->selection->chosen.items[index];
    SceneAnimation *animation = &builder->scene->animations.items[index];
    const MemberChoice *choice = clip->root.members.count ? &clip->root : &clip->sticky;
    if (!choice->members.count) return true;
    Arena *arena = arena_child(builder->scratch);
    Extent first = pose_extent(builder, animation->poses);
    Gait gait = {.steps = clip->steps,
                 .looping = clip->ending == ENDING_LOOP,
                 .height = extent_is_empty(first) ? 0 : first.bottom - first.top};
    gait.feet = track_limbs(builder, arena, clip, choice, &gait.foot_count);
    bool ok = gait.feet != NULL;
    if (ok && gait.foot_count) {
        Travel travel = choice == &clip->root ? travel_following(arena, gait.feet[0], gait.steps, 1)
                                              : travel_on_foot(arena, &gait);
        if (choice == &clip->sticky) wait_for_pictures(clip, &travel);
        animation->track.free_x = clip->free_x;
        animation->track.free_y = clip->free_y;
        ok = apply_travel(builder, index, &travel);
    }
    arena_destroy(arena);
    return ok;
}
