#include "sample/meta.h"

/* Times closer than this are one moment: tick times and `t * length` are both rounded. */
static const double same_moment_ms = 1e-6;

/* Where a sub-entity had got to when it was last seen. */
typedef struct {
    const RigAnimation *animation;
    double time;
    int step;
} Progress;

typedef struct {
    Arena *arena;
    Cues *cues; /* of the current tick */
    int total;
} Firing;

int clip_tick_at(const Clip *clip, double time) {
    if (time <= same_moment_ms) return 0;
    if (time >= clip->animation->length) return clip->tick_count - 1;
    double tick = ceil((time - same_moment_ms) * clip->steps / clip->animation->length);
    return min_int((int)tick, clip->tick_count - 1);
}

/* Fires the cues after `after`, up to and including `until`. */
static void fire(Firing *firing, const RigAnimation *animation, double after, double until) {
    const RigCue *cues = animation->cues.items;
    int first = 0;
    for (int end = animation->cues.count; first < end;) {
        int middle = (first + end) / 2;
        if (fmin(fmax(cues[middle].time, 0), animation->length) > after + same_moment_ms)
            end = middle;
        else
            first = middle + 1;
    }
    for (int i = first; i < animation->cues.count && firing->total <= CLIP_MAX_CUES; i++) {
        if (fmin(cues[i].time, animation->length) > until + same_moment_ms) break;
        *PUSH(firing->arena, firing->cues) = &cues[i];
        firing->total++;
    }
}

static void fire_sub_entity(Firing *firing, const Progress *last, const Progress *now,
                            double tick_ms) {
    const RigAnimation *inner = now->animation;
    const double just_before = 2 * same_moment_ms;
    if (last->animation != inner || last->step != now->step - 1) {
        /* It has appeared. If that is near its start, it started between the two ticks. */
        bool from_start = now->step > 0 && now->time <= 2 * tick_ms;
        fire(firing, inner, from_start ? -1 : now->time - just_before, now->time);
    } else if (now->time >= last->time) {
        fire(firing, inner, last->time, now->time);
    } else if (last->time - now->time > inner->length / 2) {
        fire(firing, inner, last->time, inner->length);
        fire(firing, inner, -1, now->time);
    } else {
        fire(firing, inner, now->time - just_before, last->time - just_before);
    }
}

/* One step more than a loop shows is sampled, for what lies between its last tick and its end. */
static void fire_sub_entities(Firing *firing, Sampler *sampler, const Clip *clip, Cues *ticks) {
    const Selection *selection = sampler->selection;
    Arena *scratch = arena_child(firing->arena);
    Progress *progress = NEW_ARRAY(scratch, Progress, selection->cast.members.count);
    for (int step = 0; step <= clip->steps; step++) {
        bool at_seam = step == clip->tick_count;
        firing->cues = &ticks[step - at_seam];
        /* Just short of the end, or a last key that tweens round to the first would fire twice. */
        double time = clip_time(clip, step) - (at_seam ? same_moment_ms / 16 : 0);
        sampler_sample(sampler, clip, time);
        for (int i = 0; i < sampler->count; i++) {
            const Placed *holder = &sampler->placed[i];
            if (!holder->is_object || holder->hidden || !key_has_sub_entity(holder->key)) continue;
            Progress now = {rig_sub_animation(selection->rig, holder->key), holder->inner_time,
                            step};
            if (isfinite(now.time))
                fire_sub_entity(firing, &progress[holder->member], &now, clip_time(clip, 1));
            progress[holder->member] = now;
        }
    }
    arena_destroy(scratch);
}

Cues *clip_cues(Arena *arena, Sampler *sampler, const Clip *clip, Report *report) {
    const RigAnimation *animation = clip->animation;
    Cues *ticks = NEW_ARRAY(arena, Cues, clip->tick_count);
    for (int i = 0; i < animation->cues.count; i++) {
        Cues *cues = &ticks[clip_tick_at(clip, animation->cues.items[i].time)];
        *PUSH(arena, cues) = &animation->cues.items[i];
    }
    Firing firing = {arena, NULL, animation->cues.count};
    if (animation->nesting > 1) fire_sub_entities(&firing, sampler, clip, ticks);
    sampler->cues_fired += firing.total;
    if (sampler->cues_fired <= CLIP_MAX_CUES) return ticks;
    Place place = rig_place(sampler->selection->rig, animation, animation->line, NULL);
    report_add(report, S2S_ERROR, S2S_KIND_LIMIT, &place,
               "the animations fire more than the limit of %d events and sounds", CLIP_MAX_CUES);
    return NULL;
}

const RigMetaKey *meta_key_at(const Clip *clip, const RigMetaLine *line, double time) {
    int passed = 0;
    for (int end = line->keys.count; passed < end;) {
        int middle = (passed + end) / 2;
        if (line->keys.items[middle].time <= time + same_moment_ms)
            passed = middle + 1;
        else
            end = middle;
    }
    if (!passed && clip->ending == ENDING_LOOP) passed = line->keys.count;
    return passed ? &line->keys.items[passed - 1] : NULL;
}

RigValue variable_at(const RigEntity *entity, const Clip *clip, const RigMetaLine *line,
                     double time) {
    const RigVariable *variable = &entity->variables.items[line->variable];
    const RigMetaKey *key = meta_key_at(clip, line, time);
    RigValue value = key ? key->value : variable->initial;
    bool is_last = key && key == &line->keys.items[line->keys.count - 1];
    if (key && (!is_last || clip->ending == ENDING_LOOP)) {
        const RigMetaKey *next = is_last ? line->keys.items : key + 1;
        double lap = is_last ? clip->animation->length : 0;
        if (time + same_moment_ms < key->time) time += lap;
        value.number = lerp(value.number, next->value.number,
                            curve_ease(key->curve, key->time, next->time + lap, time));
    }
    if (variable->type == VALUE_INT) value.number = round(value.number);
    return value;
}
