#include "convert/refusal.h"

#include "convert/limit_flags.h"
#include "convert/target.h"
#include "plan/tuning.h"

#include <limits.h>

enum { MOST_RAISES = 6, MOST_SCALES = 6 };

static int in_flag_units(Limit limit, int amount) {
    return (amount - 1) / limit_flag(limit)->step + 1;
}

/* A trial that is not `essential` is given up once the refusal has taken long enough. It then
 * breaks LIMIT_TARGET, which no flag cures. */
static Violation try_out(const Search *search, const Scene *scene, const Options *options,
                         bool essential) {
    double give_up_at = essential ? 0 : search->patience * ADVICE_WORK;
    if (!essential && (double)search->problem.work->done > give_up_at)
        return (Violation){.limit = LIMIT_TARGET};
    Arena *scratch = arena_child(search->arena);
    Search trial = search_prepare(scratch, scene, options, search->target);
    trial.is_trial = trial.is_advice = true;
    trial.give_up_at = give_up_at;
    trial.doubtful = search->doubtful;
    trial.problem.work = search->problem.work;
    Attempt attempt = search->target->search(&trial);
    Violation violation = attempt.violation;
    violation.limit = limit_as_flagged(&attempt.budget, violation.limit);
    arena_destroy(scratch);
    return violation;
}

/* Taller than the screen is hardly ever what was wanted, and is slow to try, so no advice keeps it.
 */
static int first_height(const Search *search) {
    return max_int(rect_height(problem_pose_bounds(
                       &search->problem, search->problem.scene->animations.items[0].poses[0])),
                   1);
}

/* A trial of a large scene is slow, so advice about one leaves room to spare and needs fewer. */
static double margin_for(const Search *search) {
    return search->is_large ? 1.3 : 1;
}

/* Raises each budget that is broken in turn, until none is. */
static const char *raised_budgets(const Search *search, Violation violation) {
    if (first_height(search) > SCREEN_HEIGHT) return NULL;
    Options options = *search->problem.options;
    bool raised[LIMIT_TARGET] = {false};
    for (int tries = 0; violation.limit; tries++) {
        if (tries == MOST_RAISES || violation.limit == LIMIT_TARGET) return NULL;
        int *flag = limit_option(&options, violation.limit),
            wanted = in_flag_units(violation.limit,
                                   (int)fmin(violation.needed * margin_for(search), INT_MAX));
        if (raised[violation.limit]) wanted = max_int(wanted, *flag + *flag / 2 + 1);
        if (*flag >= limit_flag(violation.limit)->most ||
            wanted > 2 * limit_flag(violation.limit)->most)
            return NULL;
        *flag = min_int(wanted, limit_flag(violation.limit)->most);
        raised[violation.limit] = true;
        violation = try_out(search, search->problem.scene, &options, false);
    }
    Buffer flags = {.arena = search->arena};
    for (Limit limit = LIMIT_OBJS; limit < LIMIT_TARGET; limit++)
        if (raised[limit])
            buffer_printf(&flags, "%s%s %d", flags.size ? " " : "", limit_flag(limit)->name,
                          *limit_option(&options, limit));
    return buffer_text(&flags);
}

static Scene scaled_scene(Arena *arena, const Scene *scene, double scale) {
    Scene copy = *scene;
    float factor = (float)(scale / scene->scale);
    copy.scale = scale;
    copy.animations.items =
        arena_copy(arena, scene->animations.items, scene->animations.count, sizeof(SceneAnimation));
    for (SceneAnimation *animation = copy.animations.items; animation < LIST_END(copy.animations);
         animation++) {
        animation->poses =
            arena_copy(arena, animation->poses, animation->track.tick_count, sizeof(Pose));
        for (Pose *pose = animation->poses; pose < animation->poses + animation->track.tick_count;
             pose++) {
            pose->instances = arena_copy(arena, pose->instances, pose->count, sizeof(LimbInstance));
            for (int i = 0; i < pose->count; i++)
                pose->instances[i].place =
                    affine_compose((Affine){factor, 0, 0, factor, 0, 0}, pose->instances[i].place);
        }
    }
    return copy;
}

static const char *smaller_scale(const Search *search, double first_factor) {
    double scale = search->problem.scene->scale *
                   fmin(first_factor, (double)SCREEN_HEIGHT / first_height(search));
    for (int tries = 0; tries < MOST_SCALES; tries++, scale *= 0.7) {
        int decimals = 1, unit = 10;
        for (; decimals < 9 && scale * unit < 10; decimals++) unit *= 10;
        int digits = (int)(scale * unit);
        if (!digits) break;
        Arena *scratch = arena_child(search->arena);
        Scene smaller = scaled_scene(scratch, search->problem.scene, (double)digits / unit);
        bool fits = !try_out(search, &smaller, search->problem.options, !tries).limit;
        arena_destroy(scratch);
        if (fits)
            return arena_printf(search->arena, "--scale %d.%0*d", digits / unit, decimals,
                                digits % unit);
    }
    return NULL;
}

static const char *streaming(const Search *search, Violation violation) {
    Options options = *search->problem.options;
    if (violation.limit != LIMIT_VRAM || options.stream != CHOICE_NO ||
        search->target->has_own_limits)
        return NULL;
    options.stream = CHOICE_YES;
    return try_out(search, search->problem.scene, &options, false).limit
               ? NULL
               : "--stream in place of --no-stream";
}

/* Scanline time goes with a character's width, and most of the rest with its area. */
static double likely_factor(const Attempt *failed) {
    Limit limit = failed->violation.limit;
    double ratio = limit == LIMIT_TARGET ? failed->target_ratio
                                         : (double)failed->violation.needed /
                                               max_int(budget_for(&failed->budget, limit), 1);
    return fmin(0.95 / (limit == LIMIT_LINE_CYCLES ? ratio : sqrt(ratio)), 0.9);
}

static const char *cause_of(const Search *search, const Attempt *failed) {
    Limit limit = failed->violation.limit;
    if (limit == LIMIT_TARGET)
        return arena_printf(search->arena, "it needs %d%% of %s",
                            (int)ceil(failed->target_ratio * 100), failed->target_limit);
    /* What the nearest plan took is no lower bound, so it is not given. */
    return arena_printf(search->arena, "%s would not fit %s", limit_flag(limit)->subject,
                        limit_text(search->arena, search->problem.options, &failed->budget, limit));
}

static void add_untried_advice(Buffer *advice, const Attempt *failed) {
    Limit limit = failed->violation.limit;
    buffer_puts(advice, "Try ");
    if (limit != LIMIT_TARGET &&
        in_flag_units(limit, budget_for(&failed->budget, limit)) < limit_flag(limit)->most)
        buffer_printf(advice, "a larger %s, ", limit_flag(limit)->name);
    buffer_puts(advice,
                "a smaller --scale, fewer animations with --anim, or fewer --keep limbs and skins");
}

bool refusal_report(const Search *search, Attempt *failed, Report *report) {
    failed->violation.limit = limit_as_flagged(&failed->budget, failed->violation.limit);
    const Scene *scene = search->problem.scene;
    Violation violation = failed->violation;
    Place place = {.file = scene->path, .entity = scene->vocabulary.entity};
    if (violation.animation >= 0 && violation.animation < scene->animations.count)
        place.animation = scene->animations.items[violation.animation].track.name;
    if (violation.tick >= 0) place.detail = arena_printf(search->arena, "tick %d", violation.tick);
    /* The quickest to try come first, as there may be no time for the rest. */
    const char *scale = smaller_scale(search, likely_factor(failed) / margin_for(search));
    const char *stream = streaming(search, violation);
    const char *remedies[] = {stream, raised_budgets(search, violation), scale};
    Buffer advice = {.arena = search->arena};
    for (int i = 0; i < COUNT_OF(remedies); i++)
        if (remedies[i])
            buffer_printf(&advice, "%s%s", advice.size ? ", or with " : "It fits with ",
                          remedies[i]);
    if (!advice.size) add_untried_advice(&advice, failed);
    return report_error(report, S2S_KIND_BUDGET, &place, "over budget: %s. %s",
                        cause_of(search, failed), buffer_text(&advice));
}
