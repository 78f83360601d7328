#include "preview/stage.h"

#include "pack/mirror.h"
#include "preview/backdrop.h"
#include "preview/controls.h"
#include "preview/paint.h"

#include <string.h>

bool view_shows_console(const ViewOptions *view) {
    return !view->ideal && !view->limbs;
}

bool view_shows_ideal(const ViewOptions *view) {
    return view->ideal || view->limbs || view->compare;
}

static void add_posed_clips(Arena *arena, Stage *stage) {
    for (int i = 0; i < stage->scene->animations.count; i++) {
        const Track *track = &stage->scene->animations.items[i].track;
        *PUSH(arena, &stage->clips) =
            (PreviewClip){track->name, track->tick_count, track->ending, -1, .posed = i};
    }
}

/* A file has the Scene's animations in order, and then the mirrored copies in the same order. */
static void pair_with_scene(Stage *stage) {
    int count = stage->scene->animations.count, copy = count;
    for (int i = 0; i < count && i < stage->clips.count; i++) {
        stage->clips.items[i].posed = i;
        if (!stage->scene->animations.items[i].track.wants_mirror || copy >= stage->clips.count)
            continue;
        stage->clips.items[copy].posed = i;
        stage->clips.items[copy++].is_copy = true;
    }
}

static void add_played_clips(Arena *arena, Stage *stage) {
    const PlaybackInfo *info = playback_info(stage->playback);
    for (int i = 0; i < info->animation_count; i++) {
        const PlaybackAnimation *animation = &info->animations[i];
        *PUSH(arena, &stage->clips) =
            (PreviewClip){animation->name,
                          controls_frames(&stage->view, animation),
                          animation->ending,
                          i,
                          -1,
                          .first_tick = controls_first_tick(&stage->view, animation)};
    }
    if (stage->scene) pair_with_scene(stage);
}

bool stage_create(Arena *arena, Playback *playback, const Scene *scene, const ViewOptions *view,
                  Stage *stage, Report *report) {
    if (!scene && (view_shows_ideal(view) || (view->overlays & OVERLAY_BONES)))
        return report_error(report, S2S_KIND_USAGE, NULL,
                            "a .spr holds no bones and no full-size art; preview its project");
    *stage = (Stage){.playback = playback, .scene = scene, .view = *view};
    stage->vocabulary = playback ? &playback_info(playback)->vocabulary : &scene->vocabulary;
    if (view_shows_ideal(view)) stage->ideal = ideal_create(arena, scene);
    (playback ? add_played_clips : add_posed_clips)(arena, stage);
    if (playback && !controls_from_view(arena, view, playback, &stage->controls, report))
        return false;
    for (int i = 0; i < view->wear.count; i++) {
        int skin = names_choose(arena, &stage->vocabulary->skins, view->wear.items[i], "skin", NULL,
                                report);
        if (skin < 0) return false;
        stage->skins |= 1U << skin;
    }
    return backdrop_load(arena, &view->background, &stage->backdrop, report);
}

bool stage_create_group(Arena *arena, Ensemble *ensemble, const char *name, const ViewOptions *view,
                        Stage *stage, Report *report) {
    *stage = (Stage){.ensemble = ensemble, .view = *view};
    stage->view.canvas = (Pair){true, SCREEN_WIDTH, SCREEN_HEIGHT};
    stage->view.origin = (Pair){.given = true};
    *PUSH(arena, &stage->clips) =
        (PreviewClip){name, ensemble_ticks(ensemble), ENDING_LOOP, -1, .posed = -1};
    return backdrop_load(arena, &view->background, &stage->backdrop, report);
}

bool stage_select(Arena *arena, Stage *stage, const Names *wanted, const Place *place,
                  Report *report) {
    if (!wanted->count) return true;
    const PreviewClip *all = stage->clips.items;
    Names names = {0};
    for (int i = 0; i < stage->clips.count; i++) *PUSH(arena, &names) = all[i].name;
    bool *taken = NEW_ARRAY(arena, bool, names.count);
    memset(&stage->clips, 0, sizeof stage->clips);
    for (int i = 0; i < wanted->count; i++) {
        int found = names_choose(arena, &names, wanted->items[i], "animation", place, report);
        if (found < 0) return false;
        if (!taken[found]) *PUSH(arena, &stage->clips) = all[found];
        taken[found] = true;
    }
    return true;
}

bool stage_reflects(const Stage *stage, const PreviewClip *clip) {
    return stage->view.flip != clip->is_copy;
}

Playhead stage_playhead(const Stage *stage, Moment moment) {
    Controls controls = stage->controls;
    controls.first_tick = moment.clip->first_tick;
    return (Playhead){moment.clip->played, moment.tick, stage->skins, stage->view.flip, controls};
}

Pose stage_pose(const Stage *stage, Moment moment) {
    if (moment.clip->posed < 0) return (Pose){0};
    const SceneAnimation *animation = &stage->scene->animations.items[moment.clip->posed];
    return animation->poses[min_int(moment.tick, animation->track.tick_count - 1)];
}

static Pose limb_alone(Arena *arena, Pose whole, int limb) {
    Pose alone = {NEW_ARRAY(arena, LimbInstance, whole.count), 0};
    for (int i = 0; i < whole.count; i++)
        if (whole.instances[i].limb == limb) alone.instances[alone.count++] = whole.instances[i];
    return alone;
}

Image stage_render(Arena *arena, const Stage *stage, Moment moment, Side side, int limb,
                   Rect area) {
    if (stage->ensemble) return ensemble_render(arena, stage->ensemble, moment.tick);
    if (side == SIDE_CONSOLE)
        return playback_render(arena, stage->playback, stage_playhead(stage, moment), area);
    Pose pose = stage_pose(stage, moment);
    if (limb != WHOLE_CHARACTER) pose = limb_alone(arena, pose, limb);
    bool reflects = stage_reflects(stage, moment.clip);
    Image image = ideal_render(arena, stage->ideal, pose, stage->skins,
                               reflects ? mirrored_rect(area) : area);
    if (reflects) paint_mirror(image);
    return image;
}

Rect stage_bounds(const Stage *stage, const PreviewClip *clip) {
    Rect bounds = {0};
    for (int tick = 0; tick < clip->ticks && stage->ideal; tick++)
        bounds =
            rect_union(bounds, ideal_bounds(stage->ideal, stage_pose(stage, (Moment){clip, tick}),
                                            stage->skins));
    if (stage_reflects(stage, clip)) bounds = mirrored_rect(bounds);
    if (!view_shows_console(&stage->view)) return bounds;
    return rect_union(bounds,
                      playback_bounds(stage->playback, stage_playhead(stage, (Moment){clip, 0})));
}

PlaybackTick stage_tick(Arena *arena, const Stage *stage, Moment moment) {
    if (stage->playback)
        return playback_tick(arena, stage->playback, stage_playhead(stage, moment));
    const Track *track = &stage->scene->animations.items[moment.clip->posed].track;
    PlaybackTick state = {.track = track->ticks[moment.tick], .body = track->body};
    for (int tick = 1; tick <= moment.tick && track->moves; tick++) {
        state.travel_x += track->ticks[tick].move_x;
        state.travel_y += track->ticks[tick].move_y;
    }
    if (!stage_reflects(stage, moment.clip)) return state;
    mirror_tick(arena, stage->vocabulary, &state.track);
    state.body = mirrored_rect(state.body);
    state.travel_x = -state.travel_x;
    return state;
}
