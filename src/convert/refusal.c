#include "convert/refusal.h"

#include "plan/model/survey.h"
#include "targets/ds/search.h"

enum {
    KB = 1024,
    SCREEN_HEIGHT = 192,
    MOST_RAISES = 6,
    MOST_SCALES = 6,
    LARGEST_VRAM_KB = 256,
    LARGEST_UPLOAD_KB = VBLANK_UPLOAD_BYTES / KB, /* more would tear, so it is never advised */
    LARGEST_SIZE_KB = 65536
};

typedef struct {
    const char *flag, *unit;
    size_t option;  /* where it is in BudgetOptions */
    int step, most; /* units to one of the flag's, and the most that the flag takes */
} BudgetFlag;

static const BudgetFlag budget_flags[] = {
    [LIMIT_OBJS] = {"--objs", "OBJs", offsetof(BudgetOptions, objs), 1, CONSOLE_OBJS},
    [LIMIT_MATRICES] = {"--matrices", "matrices", offsetof(BudgetOptions, matrices), 1,
                        CONSOLE_MATRICES},
    [LIMIT_LINE_CYCLES] = {"--line-cycles", "cycles on one scanline",
                           offsetof(BudgetOptions, line_cycles), 1, CONSOLE_LINE_CYCLES},
    [LIMIT_UPLOAD] = {"--upload", "KB of tiles on one tick", offsetof(BudgetOptions, upload_kb), KB,
                      LARGEST_UPLOAD_KB},
    [LIMIT_VRAM] = {"--vram", "KB of VRAM", offsetof(BudgetOptions, vram_kb), KB, LARGEST_VRAM_KB},
    [LIMIT_SIZE] = {"--size", "KB of file", offsetof(BudgetOptions, size_kb), KB, LARGEST_SIZE_KB}};

static int *flag_field(Options *options, Limit limit) {
    return (int *)((char *)&options->budget + budget_flags[limit].option);
}

static int in_flag_units(Limit limit, int amount) {
    return (amount - 1) / budget_flags[limit].step + 1;
}

static Violation try_out(const Plan *base, const Scene *scene, const Options *options) {
    Arena *scratch = arena_child(base->arena);
    Plan trial = attempt_prepare(scratch, scene, options);
    StockFailure ignored;
    Violation violation = (options->target == TARGET_GEDS ? attempt_for_stock(&trial, &ignored)
                                                          : attempt_for_player(&trial))
                              .violation;
    arena_destroy(scratch);
    return violation;
}

/* Taller than the screen is hardly ever what was wanted, and is slow to try, so no advice keeps it.
 */
static int first_height(const Plan *base) {
    return max_int(rect_height(pose_bounds(base, base->scene->animations.items[0].poses[0])), 1);
}

/* Raises each budget that is broken in turn, until none is. */
static const char *raised_budgets(const Plan *base, Violation violation) {
    if (first_height(base) > SCREEN_HEIGHT && base->widest.solid_pixels) return NULL;
    Options options = *base->options;
    bool raised[LIMIT_STOCK] = {false};
    for (int tries = 0; violation.limit; tries++) {
        if (tries == MOST_RAISES || violation.limit == LIMIT_STOCK) return NULL;
        int *flag = flag_field(&options, violation.limit),
            wanted = in_flag_units(violation.limit, violation.needed);
        if (raised[violation.limit]) wanted = max_int(wanted, *flag + *flag / 2 + 1);
        if (*flag >= budget_flags[violation.limit].most ||
            wanted > 2 * budget_flags[violation.limit].most)
            return NULL;
        *flag = min_int(wanted, budget_flags[violation.limit].most);
        raised[violation.limit] = true;
        violation = try_out(base, base->scene, &options);
    }
    Buffer flags = {.arena = base->arena};
    for (Limit limit = LIMIT_OBJS; limit < LIMIT_STOCK; limit++)
        if (raised[limit])
            buffer_printf(&flags, "%s%s %d", flags.size ? " " : "", budget_flags[limit].flag,
                          *flag_field(&options, limit));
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

static const char *smaller_scale(const Plan *base, double first_factor) {

    double scale =
        base->scene->scale * fmin(first_factor, (double)SCREEN_HEIGHT / first_height(base));
    for (int tries = 0; tries < MOST_SCALES; tries++, scale *= 0.7) {
        int decimals = clamp_int(1 - (int)floor(log10(scale)), 1, 9), unit = (int)pow(10, decimals);
        int digits = (int)(scale * unit);
        if (!digits) break;
        Arena *scratch = arena_child(base->arena);
        Scene smaller = scaled_scene(scratch, base->scene, (double)digits / unit);
        bool fits = !try_out(base, &smaller, base->options).limit;
        arena_destroy(scratch);
        if (fits)
            return arena_printf(base->arena, "--scale %d.%0*d", digits / unit, decimals,
                                digits % unit);
    }
    return NULL;
}

static const char *streaming(const Plan *base, Violation violation) {
    Options options = *base->options;
    if (violation.limit != LIMIT_VRAM || options.stream != CHOICE_NO ||
        options.target == TARGET_GEDS)
        return NULL;
    options.stream = CHOICE_YES;
    return try_out(base, base->scene, &options).limit ? NULL : "--stream in place of --no-stream";
}

static int allowed_by(const Budget *budget, Limit limit) {
    const int allowed[] = {0,
                           budget->objs,
                           budget->matrices,
                           budget->line_cycles,
                           budget->upload_bytes,
                           budget->vram_bytes,
                           budget->file_bytes};
    return allowed[limit];
}

/* Scanline time goes with a character's width, and most of the rest with its area. */
static double likely_factor(const Attempt *failed, const StockFailure *stock) {
    Limit limit = failed->violation.limit;
    double ratio = limit == LIMIT_STOCK ? stock->ratio
                                        : (double)failed->violation.needed /
                                              max_int(allowed_by(&failed->budget, limit), 1);
    return fmin(0.95 / (limit == LIMIT_LINE_CYCLES ? ratio : sqrt(ratio)), 0.9);
}

static const char *cause_of(const Plan *base, const Attempt *failed, const StockFailure *stock) {
    static const char *const stock_limits[] = {[STOCK_OVER_TILES] = "the 1024 tiles",
                                               [STOCK_OVER_PAGES] = "the pages of blocks",
                                               [STOCK_OVER_LIMBS] = "the area of the 12 limbs",
                                               [STOCK_OVER_REACH] = "the distance from the origin"};
    Limit limit = failed->violation.limit;
    if (limit == LIMIT_STOCK) {
        bool is_script = stock->limit == STOCK_OVER_LIMBS && base->options->one_sprite;
        return arena_printf(
            base->arena, "it needs %d%% of %s that libgeds allows", (int)ceil(stock->ratio * 100),
            is_script ? "the one 32x32 sprite of a script" : stock_limits[stock->limit]);
    }

    return arena_printf(base->arena, "it needs at least %d %s, and the budget (%s) is %d",
                        in_flag_units(limit, failed->violation.needed), budget_flags[limit].unit,
                        budget_flags[limit].flag,
                        allowed_by(&failed->budget, limit) / budget_flags[limit].step);
}

bool refusal_report(const Plan *base, const Attempt *failed, const StockFailure *stock,
                    Report *report) {
    const Scene *scene = base->scene;
    Violation violation = failed->violation;
    Options quiet = *base->options;
    Plan trials = *base;
    quiet.progress = NULL;
    trials.options = &quiet;
    Place place = {.file = scene->path, .entity = scene->vocabulary.entity};
    if (violation.animation >= 0 && violation.animation < scene->animations.count)
        place.animation = scene->animations.items[violation.animation].track.name;
    if (violation.tick >= 0) place.detail = arena_printf(base->arena, "tick %d", violation.tick);
    const char *remedies[] = {streaming(&trials, violation), raised_budgets(&trials, violation),
                              smaller_scale(&trials, likely_factor(failed, stock))};
    Buffer advice = {.arena = base->arena};
    for (int i = 0; i < COUNT_OF(remedies); i++)
        if (remedies[i])
            buffer_printf(&advice, "%s%s", advice.size ? ", or with " : "It fits with ",
                          remedies[i]);
    if (!advice.size)
        buffer_puts(&advice,
                    "Choose fewer animations with --anim, or fewer --keep limbs and skins");
    return report_error(report, S2S_KIND_BUDGET, &place, "over budget: %s. %s",
                        cause_of(base, failed, stock), buffer_text(&advice));
}
