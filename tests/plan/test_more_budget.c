/* A larger budget is never refused, and never gives a worse picture. The search is not exhaustive,
 * so "worse" allows for a little noise. */
#include "studio.h"

#define NOISE_DB 0.5
/* On a few flat slabs, two plans of the same modelled error can differ by this much. */
#define COARSE_NOISE_DB 1.0

enum { MOST_STEPS = 8 };

/* Values for one limit, rising; and the other limits meanwhile, where 0 is the default. */
typedef struct {
    const char *flag;
    size_t field;
    int values[MOST_STEPS];
    Choice stream;
    int size_kb;
} Chain;

#define FIELD(name) offsetof(BudgetOptions, name)

static void check_chain(Studio *studio, const Chain *chain, double noise) {
    BudgetOptions defaults = studio->options.budget;
    studio->options.stream = chain->stream;
    if (chain->size_kb) studio->options.budget.size_kb = chain->size_kb;
    double best = -INFINITY, first = -INFINITY;
    for (const int *value = chain->values; value < chain->values + MOST_STEPS && *value; value++) {
        *(int *)((char *)&studio->options.budget + chain->field) = *value;
        double score = studio_try(studio) ? studio_psnr(studio) : -INFINITY;
        if (score < best - noise)
            fail_msg("%s %d scores %.2f dB, and less scored %.2f", chain->flag, *value, score,
                     best);
        if (value == chain->values) first = score;
        best = fmax(best, score);
    }
    if (!(best > first + NOISE_DB)) fail_msg("%s never binds", chain->flag);
    studio->options.budget = defaults;
}

/* A body with two arms of three joints, which swing. */
static void make_figure(Studio *studio) {
    enum { TICKS = 40, JOINTS = 3, LENGTH = 20 };
    studio_animate(studio, TICKS);
    int body = art_shaded(studio, 36, 56, 1), arms[JOINTS];
    for (int j = 0; j < JOINTS; j++) arms[j] = art_shaded(studio, LENGTH + 6, 14 - 2 * j, 2 + j);
    for (int tick = 0; tick < TICKS; tick++) {
        float swing = sinf((float)(2 * M_PI * tick / TICKS));
        studio_put(studio, tick, 0, body, turned(studio, body, 8 * swing, 0, 3 * swing));
        for (int side = 0; side < 2; side++) {
            Point at = {side ? 14 : -14, -12};
            float degrees = side ? 20 : 160;
            for (int j = 0; j < JOINTS; j++) {
                degrees += 30 * swing;
                Point half = {cosf(degrees * (float)M_PI / 180) * LENGTH / 2,
                              sinf(degrees * (float)M_PI / 180) * LENGTH / 2};
                studio_put(studio, tick, 1 + side * JOINTS + j, arms[j],
                           turned(studio, arms[j], degrees, at.x + half.x, at.y + half.y));
                at = (Point){at.x + 2 * half.x, at.y + 2 * half.y};
            }
        }
    }
}

static void a_figure_gains_from_more_of_any_limit(void **state) {
    static const Chain chains[] = {
        {"--vram", FIELD(vram_kb), {3, 5, 8, 12, 20, 32, 64}, CHOICE_NO, 0},
        {"--size", FIELD(size_kb), {6, 10, 16, 32, 64, 96, 192}, CHOICE_AUTO, 0},
        {"--objs", FIELD(objs), {1, 2, 4, 6, 10, 20}, CHOICE_AUTO, 96},
        {"--matrices", FIELD(matrices), {1, 2, 4, 8}, CHOICE_NO, 14},
        {"--line-cycles", FIELD(line_cycles), {80, 150, 220, 350, 700}, CHOICE_NO, 20},
        {"--upload", FIELD(upload_kb), {2, 3, 4, 6, 8, 16}, CHOICE_YES, 128}};
    Studio *studio = *state;
    make_figure(studio);
    for (int i = 0; i < COUNT_OF(chains); i++) check_chain(studio, &chains[i], NOISE_DB);
}

/* One picture of a slab nearly fills the file, and the better ones take the most scanline time. */
static void check_slabs(Studio *studio, float last_stretch) {
    static const Chain chain = {
        "--size", FIELD(size_kb), {8, 12, 16, 20, 24, 28, 32, 48}, CHOICE_AUTO, 0};
    studio_clear(studio);
    studio->options.bpp = 4;
    studio_animate(studio, 30);
    int large = art_solid(studio, 96, 96, (Rgba){200, 40, 40, 255}),
        small = art_solid(studio, 64, 64, (Rgba){40, 40, 200, 255});
    for (int tick = 0; tick < 30; tick++) {
        Affine stretch = {1 + (last_stretch - 1) * (float)tick / 30, 0, 0, 1, 0, 0};
        studio_put(studio, tick, 0, large, affine_compose(stretch, turned(studio, large, 0, 0, 0)));
        studio_put(studio, tick, 1, small,
                   turned(studio, small, 3.0F * (float)tick, 4.0F * (float)tick - 60, 0));
    }
    check_chain(studio, &chain, COARSE_NOISE_DB);
}

static void two_stretching_slabs_gain_from_a_larger_file(void **state) {
    check_slabs(*state, 1.75F);
    check_slabs(*state, 2.5F);
}

/* With one picture to an image, a budget just under one of its steps leaves nothing to prune. */
static void check_flip_book(Studio *studio, int height) {
    enum { PAGES = 5 };
    studio_clear(studio);
    studio_animate(studio, PAGES);
    for (int page = 0; page < PAGES; page++) {
        int art = art_shaded(studio, height - height / 6 * page, height, page + 1);
        studio_put(studio, page, 0, art, turned(studio, art, 0, 0, 0));
    }
    studio->options.stream = CHOICE_NO;
    int first = 0;
    for (int kb = 4; kb <= 24; kb++) {
        studio->options.budget.vram_kb = kb;
        if (studio_try(studio))
            first = first ? first : kb;
        else if (first)
            fail_msg("--vram %d is refused, and %d fits", kb, first);
    }
    assert_in_range(first, 4, 20);
}

static void a_flip_book_is_never_refused_once_it_has_fitted(void **state) {
    for (int height = 72; height <= 104; height += 8) check_flip_book(*state, height);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_figure_gains_from_more_of_any_limit),
        STUDIO_TEST(two_stretching_slabs_gain_from_a_larger_file),
        STUDIO_TEST(a_flip_book_is_never_refused_once_it_has_fitted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
