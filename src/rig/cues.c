/* What an animation says besides its poses: events, sounds, tags and variables. */
#include "rig/sampler.h"

typedef struct {
    Arena *arena;
    Triggers *cues; /* of the current tick */
    int total;
} Firing;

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
    for (int i = first; i < animation->cues.count && firing->total <= SAMPLER_MAX_CUES; i++) {
        if (fmin(cues[i].time, animation->length) > until + same_moment_ms) break;
        *PUSH(firing->arena, firing->cues) = &cues[i].trigger;
        firing->total++;
    }
}

static void fire_sub_entity(Firing *firing, const SubEntity *last, const SubEntity *now,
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
static void fire_sub_entities(Firing *firing, RigSampler *sampler, const Clip *clip,
                              Triggers *ticks) {
    Arena *scratch = arena_child(firing->arena);
    SubEntity *last_seen = NEW_ARRAY(scratch, SubEntity, sampler->selection->cast->members.count);
    for (int step = 0; step <= clip->steps; step++) {
        bool at_seam = step == clip->tick_count;
        firing->cues = &ticks[step - at_seam];
        /* Just short of the end, or a last key that tweens round to the first would fire twice. */
        double time = clip_time(clip, step) - (at_seam ? same_moment_ms / 16 : 0);
        rig_sample_pose(&sampler->sample, clip, time);
        for (int i = 0; i < sampler->sub_entities.count; i++) {
            SubEntity now = sampler->sub_entities.items[i];
            now.step = step;
            if (isfinite(now.time))
                fire_sub_entity(firing, &last_seen[now.member], &now, clip_time(clip, 1));
            last_seen[now.member] = now;
        }
    }
    arena_destroy(scratch);
}

Triggers *rig_list_triggers(Sampler *sampler, const Clip *clip, Report *report) {
    RigSampler *own = (RigSampler *)sampler;
    const RigAnimation *animation = clip->animation->model;
    Triggers *ticks = NEW_ARRAY(own->arena, Triggers, clip->tick_count);
    for (int i = 0; i < animation->cues.count; i++) {
        Triggers *cues = &ticks[clip_tick_at(clip, animation->cues.items[i].time)];
        *PUSH(own->arena, cues) = &animation->cues.items[i].trigger;
    }
    Firing firing = {own->arena, NULL, animation->cues.count};
    if (animation->nesting > 1) fire_sub_entities(&firing, own, clip, ticks);
    own->cues_fired += firing.total;
    if (own->cues_fired <= SAMPLER_MAX_CUES) return ticks;
    Place place = rig_place(own->rig, animation, animation->line, NULL);
    report_add(report, S2S_ERROR, S2S_KIND_LIMIT, &place,
               "the animations fire more than the limit of %d events and sounds", SAMPLER_MAX_CUES);
    return NULL;
}

/* The key in force. Before the first, a loop still has its last, and a one-shot has none. */
static const RigMetaKey *meta_key_at(const Clip *clip, const RigMetaLine *line, double time) {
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

/* Numbers tween, and an integer is rounded to the nearest. */
static Value variable_at(const Variable *variable, const Clip *clip, const RigMetaLine *line,
                         double time) {
    const RigMetaKey *key = meta_key_at(clip, line, time);
    Value value = key ? key->value : variable->initial;
    bool is_last = key && key == &line->keys.items[line->keys.count - 1];
    if (key && (!is_last || clip->ending == ENDING_LOOP)) {
        const RigMetaKey *next = is_last ? line->keys.items : key + 1;
        double lap = is_last ? clip->animation->length : 0;
        if (time + same_moment_ms < key->time) time += lap;
        value.number = lerp(value.number, next->value.number,
                            curve_ease(key->curve, key->time, next->time + lap, time));
    }
    if (variable->type == VARIABLE_INT) value.number = round(value.number);
    return value;
}

void rig_sample_state(Sampler *sampler, const Clip *clip, double time) {
    const RigSampler *own = (RigSampler *)sampler;
    const RigAnimation *animation = clip->animation->model;
    sampler->tags.count = sampler->values.count = 0;
    for (int i = 0; i < animation->tag_lines.count; i++) {
        const RigMetaKey *key = meta_key_at(clip, &animation->tag_lines.items[i], time);
        for (int t = 0; key && t < key->tags.count; t++)
            *PUSH(own->arena, &sampler->tags) = key->tags.items[t];
    }
    for (int i = 0; i < animation->variable_lines.count; i++) {
        const RigMetaLine *line = &animation->variable_lines.items[i];
        if (!line->keys.count) continue;
        const Variable *variable = &own->entity->variables.items[line->variable].defined;
        *PUSH(own->arena, &sampler->values) =
            (KeyedValue){line->variable, variable_at(variable, clip, line, time)};
    }
}
