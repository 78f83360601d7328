/* The ticks on which events and sounds fire, those of nested armatures too. */
#include "armature/sampler.h"

typedef struct {
    ArmatureSampler *sampler;
    Triggers *tick;
    double length; /* of the clip if it loops; what begins then belongs to its next lap */
} Firing;

/* When a member was last seen, and what it was playing. */
typedef struct {
    Play play;
    int step;
} Sighting;

/* The first of an animation's triggers that is later than `time`, from the start of a play. */
static int first_after(const ArmatureAnimation *animation, double time) {
    int first = 0;
    for (int end = animation->triggers.count; first < end;) {
        int middle = (first + end) / 2;
        if (animation->triggers.items[middle].frame * animation->frame_ms > time + same_moment_ms)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

/* Fires what is later than `after`, up to and including `until`. */
static void fire(const Firing *firing, const Play *play, double after, double until) {
    const ArmatureAnimation *animation = play->animation;
    int *fired = &firing->sampler->triggers_fired;
    double length = animation_ms(animation);
    double skipped = length > 0 ? fmax(floor((after - play->started) / length), 0) : 0;
    for (int i = 0; animation->triggers.count && i <= SAMPLER_MAX_CUES; i++) {
        double lap = skipped + i, start = play->started + lap * length;
        bool is_over = length > 0 ? play->plays && lap >= play->plays : i > 0;
        if (is_over || start > until + same_moment_ms || *fired > SAMPLER_MAX_CUES) return;
        if (start > 0 && start >= firing->length - same_moment_ms) return;
        int end = first_after(animation, until - start);
        for (int k = first_after(animation, after - start); k < end; k++, ++*fired)
            *PUSH(firing->sampler->arena, firing->tick) = &animation->triggers.items[k].trigger;
    }
}

static void fire_nested(const Firing *firing, const Sighting *last, const Sighting *now,
                        double before, double time) {
    bool was_shown = last->play.animation && last->step == now->step - 1;
    bool goes_on = was_shown && last->play.animation == now->play.animation &&
                   fabs(last->play.started - now->play.started) <= same_moment_ms;
    if (was_shown && !goes_on) fire(firing, &last->play, before, now->play.started);
    fire(firing, &now->play, before, time);
}

/* One step more than a loop shows is taken, for what lies between its last tick and its end. */
Triggers *armature_list_triggers(Sampler *sampler, const Clip *clip, Report *report) {
    ArmatureSampler *own = (ArmatureSampler *)sampler;
    Triggers *ticks = NEW_ARRAY(own->arena, Triggers, clip->tick_count);
    Arena *scratch = arena_child(own->arena);
    Sighting *seen = NEW_ARRAY(scratch, Sighting, own->selection->cast->members.count);
    Play play = play_of_clip(clip);
    for (int step = 0; step <= clip->steps; step++) {
        Firing firing = {own, &ticks[min_int(step, clip->tick_count - 1)],
                         play.loops ? clip->animation->length : INFINITY};
        double time = clip_time(clip, step), before = step ? clip_time(clip, step - 1) : -1;
        fire(&firing, &play, before, time);
        if (own->armature->most.depth == 1) continue;
        armature_sample_pose(sampler, clip, time);
        for (int i = 0; i < own->nested.count; i++) {
            Sighting now = {own->nested.items[i].play, step};
            fire_nested(&firing, &seen[own->nested.items[i].member], &now, before, time);
            seen[own->nested.items[i].member] = now;
        }
    }
    arena_destroy(scratch);
    if (own->triggers_fired <= SAMPLER_MAX_CUES) return ticks;
    Place place = clip_place(own->selection, clip, clip->animation->line, NULL);
    report_add(report, S2S_ERROR, S2S_KIND_LIMIT, &place,
               "the animations fire more than the limit of %d events and sounds", SAMPLER_MAX_CUES);
    return NULL;
}
