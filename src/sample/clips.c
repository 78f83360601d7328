/* The options that are set for each animation. */
#include "base/text.h"
#include "sample/selection.h"

enum { EVERY_ANIMATION = -2, MS_PER_SECOND = 1000 };

typedef struct {
    Arena *arena;
    Selection *selection;
    Report *report;
    Names animations;
    Place place;
} Selector;

/* Gives one of an option's values to a clip. `first` is true for the first that the clip gets. */
typedef bool Setter(const Selector *selector, Clip *clip, const char *value, bool first);

static void set_ending(Clip *clip, Ending ending) {
    clip->ending = ending;
    clip->tick_count = clip->steps + (ending != ENDING_LOOP);
}

Clip clip_of(const Animation *animation) {
    int steps = (int)floor(animation->length * TICKS_PER_SECOND / MS_PER_SECOND + 0.5);
    Clip clip = {.animation = animation, .steps = max_int(steps, 1), .fps = TICKS_PER_SECOND};
    set_ending(&clip, animation->looping ? ENDING_LOOP : ENDING_DONE);
    return clip;
}

int clip_tick_at(const Clip *clip, double time) {
    if (time <= same_moment_ms) return 0;
    if (time >= clip->animation->length) return clip->tick_count - 1;
    double tick = ceil((time - same_moment_ms) * clip->steps / clip->animation->length);
    return min_int((int)tick, clip->tick_count - 1);
}

/* A position, EVERY_ANIMATION, or -1 with an error. */
static int find_animation(const Selector *selector, const char *name) {
    if (!name) return EVERY_ANIMATION;
    if (!strcmp(name, "all") && names_find(&selector->animations, name) < 0) return EVERY_ANIMATION;
    return names_choose(selector->arena, &selector->animations, name, "animation", &selector->place,
                        selector->report);
}

static bool choose_animations(const Selector *selector, const Names *wanted) {
    Selection *selection = selector->selection;
    int count = selector->animations.count;
    bool *taken = NEW_ARRAY(selector->arena, bool, count);
    for (int w = 0; w < max_int(wanted->count, 1); w++) {
        int found = find_animation(selector, wanted->count ? wanted->items[w] : NULL);
        if (found == -1) return false;
        for (int i = max_int(found, 0); i < (found < 0 ? count : found + 1); i++) {
            if (!taken[i]) *PUSH(selector->arena, &selection->chosen) = &selection->clips[i];
            taken[i] = true;
        }
    }
    return true;
}

/* `--once all --loop walk` makes walk the only loop: naming an animation outranks "all". */
static bool choose_endings(const Selector *selector, const Options *options) {
    static const char *const flags[] = {"--once", "--loop", "--pop"};
    const Names *lists[] = {[ENDING_DONE] = &options->once,
                            [ENDING_LOOP] = &options->loop,
                            [ENDING_POP] = &options->pop};
    int count = selector->animations.count;
    int *given =
        NEW_ARRAY(selector->arena, int, count + 1); /* an Ending + 1; the last is for all */
    for (int ending = 0; ending < COUNT_OF(lists); ending++) {
        for (int i = 0; i < lists[ending]->count; i++) {
            int found = find_animation(selector, lists[ending]->items[i]);
            if (found == -1) return false;
            int *slot = &given[found < 0 ? count : found];
            bool once_and_pop = *slot == ENDING_DONE + 1 && ending == ENDING_POP;
            if (*slot && *slot != ending + 1 && !once_and_pop)
                return report_error(selector->report, S2S_KIND_USAGE, &selector->place,
                                    "%s and %s both name \"%s\"", flags[*slot - 1], flags[ending],
                                    lists[ending]->items[i]);
            *slot = ending + 1;
        }
    }
    for (int i = 0; i < count; i++)
        if (given[i] || given[count])
            set_ending(&selector->selection->clips[i], (given[i] ? given[i] : given[count]) - 1);
    return true;
}

static bool choose_mirrors(const Selector *selector, const Names *wanted) {
    for (int w = 0; w < wanted->count; w++) {
        int found = find_animation(selector, wanted->items[w]);
        if (found == -1) return false;
        for (int i = 0; i < selector->animations.count; i++)
            selector->selection->clips[i].mirror |= found == i || found == EVERY_ANIMATION;
    }
    return true;
}

static bool bad_value(const Selector *selector, const char *flag, const char *allowed,
                      const char *value) {
    return report_error(selector->report, S2S_KIND_USAGE, NULL, "%s takes %s, not \"%s\"", flag,
                        allowed, value);
}

static bool set_angles(const Selector *selector, Clip *clip, const char *value, bool first) {
    (void)first;
    clip->angles = strcmp(value, "spin") ? ANGLES_SHORTEST : ANGLES_SPIN;
    return clip->angles == ANGLES_SPIN || !strcmp(value, "shortest") ||
           bad_value(selector, "--angles", "shortest or spin", value);
}

static bool set_fps(const Selector *selector, Clip *clip, const char *value, bool first) {
    (void)first;
    double fps = 0;
    if (!text_to_number(value, strlen(value), &fps) || fps < 1 || fps > TICKS_PER_SECOND ||
        fps != floor(fps))
        return bad_value(selector, "--fps", "a whole number from 1 to 60", value);
    clip->fps = (int)fps;
    return true;
}

static bool set_weight(const Selector *selector, Clip *clip, const char *value, bool first) {
    (void)first;
    double weight = 0;
    if (!text_to_number(value, strlen(value), &weight) || weight <= 0)
        return bad_value(selector, "--weight", "a number above 0", value);
    clip->weight = (float)weight;
    return true;
}

/* `--sticky idle=none` takes one animation out of an option that was given for all. */
static bool is_none(const Selector *selector, const char *value) {
    return !*value || (!strcmp(value, "none") &&
                       table_find_text(&selector->selection->cast->names, value) < 0);
}

static bool set_free_axis(const Selector *selector, Clip *clip, const char *value, bool first) {
    bool x = !strcmp(value, "x"), y = !strcmp(value, "y");
    clip->free_x = x || (clip->free_x && !first);
    clip->free_y = y || (clip->free_y && !first);
    return x || y || is_none(selector, value) ||
           bad_value(selector, "--free-axis", "x or y", value);
}

static bool set_hidden(const Selector *selector, Clip *clip, const char *value, bool first) {
    if (first || !clip->hidden)
        clip->hidden = NEW_ARRAY(selector->arena, bool, selector->selection->cast->members.count);
    if (is_none(selector, value)) return true;
    int member = selection_member(selector->arena, selector->selection, value, ~0U, "limb",
                                  selector->report);
    if (member >= 0) clip->hidden[member] = true;
    return member >= 0;
}

static bool add_choice(const Selector *selector, MemberChoice *choice, const char *value,
                       unsigned kinds, const char *noun) {
    if (is_none(selector, value)) return true;
    int member = selection_member(selector->arena, selector->selection, value, kinds, noun,
                                  selector->report);
    for (int i = 0; i < choice->members.count; i++)
        if (choice->members.items[i] == member) return true;
    *PUSH(selector->arena, &choice->members) = member;
    return member >= 0;
}

static bool set_sticky(const Selector *selector, Clip *clip, const char *value, bool first) {
    if (first) clip->sticky = (MemberChoice){.own = clip->animation != NULL};
    return add_choice(selector, &clip->sticky, value, ~0U, "limb");
}

static bool set_root(const Selector *selector, Clip *clip, const char *value, bool first) {
    (void)first;
    clip->root = (MemberChoice){.own = clip->animation != NULL};
    /* A rig without bones moves by a sprite or a point. */
    Names bones = cast_names(selector->arena, selector->selection->cast, KIND_BIT(PART_BONE));
    bool is_other = table_find_text(&selector->selection->cast->names, value) >= 0 &&
                    names_find(&bones, value) < 0;
    return add_choice(selector, &clip->root, value,
                      is_other || !bones.count ? ~0U : KIND_BIT(PART_BONE), "bone");
}

/* Gives the values for all to `shared` or, where that is NULL, the others to their clips. */
static bool apply_scoped(const Selector *selector, const ScopedList *values, Setter *set,
                         Clip *shared) {
    bool *seen = NEW_ARRAY(selector->arena, bool, selector->animations.count + 1);
    for (int i = 0; i < values->count; i++) {
        int found = find_animation(selector, values->items[i].animation);
        if (found == -1) return false;
        if ((found == EVERY_ANIMATION) != (shared != NULL)) continue;
        Clip *clip = shared ? shared : &selector->selection->clips[found];
        bool *was_seen = &seen[max_int(found, 0)];
        if (!set(selector, clip, values->items[i].value, !*was_seen)) return false;
        *was_seen = true;
    }
    return true;
}

static bool apply_all_scoped(const Selector *selector, const Options *options, Clip *shared) {
    return apply_scoped(selector, &options->angles, set_angles, shared) &&
           apply_scoped(selector, &options->fps, set_fps, shared) &&
           apply_scoped(selector, &options->weights, set_weight, shared) &&
           apply_scoped(selector, &options->free_axis, set_free_axis, shared) &&
           apply_scoped(selector, &options->hide, set_hidden, shared) &&
           apply_scoped(selector, &options->sticky, set_sticky, shared) &&
           apply_scoped(selector, &options->root_motion, set_root, shared);
}

static bool choose_motion(const Selector *selector, Clip *clip) {
    if (!clip->sticky.members.count || !clip->root.members.count) return true;
    if (clip->sticky.own != clip->root.own) {
        /* The one that names this animation outranks the one that was given for all. */
        if (clip->sticky.own) clip->root = (MemberChoice){0};
        if (clip->root.own) clip->sticky = (MemberChoice){0};
        return true;
    }
    Place place = clip_place(selector->selection, clip, 0, NULL);
    return report_error(
        selector->report, S2S_KIND_USAGE, &place,
        "--sticky and --root-motion both apply; give each its own animations, as in "
        "--sticky ANIM=LIMB");
}

static bool configure_clips(const Selector *selector, const Options *options) {
    Selection *selection = selector->selection;
    Clip shared = {.fps = TICKS_PER_SECOND};
    if (!apply_all_scoped(selector, options, &shared)) return false;
    for (int i = 0; i < selector->animations.count; i++) {
        Clip *clip = &selection->clips[i], plain = *clip;
        *clip = shared;
        clip->animation = plain.animation;
        clip->steps = plain.steps;
        set_ending(clip, plain.ending);
    }
    if (!apply_all_scoped(selector, options, NULL)) return false;
    for (int i = 0; i < selector->animations.count; i++)
        if (!choose_motion(selector, &selection->clips[i])) return false;
    return choose_endings(selector, options) && choose_mirrors(selector, &options->mirror);
}

bool selection_configure(Arena *arena, Selection *selection, const Options *options,
                         Report *report) {
    const Entity *entity = selection->entity;
    Selector selector = {arena, selection, report, .place = selection_place(selection)};
    for (int i = 0; i < entity->animations.count; i++)
        *PUSH(arena, &selector.animations) = entity->animations.items[i].name;
    return configure_clips(&selector, options) &&
           choose_animations(&selector, &options->animations);
}
