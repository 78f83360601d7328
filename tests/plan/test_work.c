/* The tally of work that bounds a search. */
#include "convert/attempt.h"
#include "plan/tuning.h"
#include "studio.h"
#include "targets/targets.h"

/* A ring of limbs that turn, which is short of OBJs and of scanline time at once. */
static void make_crowded_rig(Studio *studio) {
    enum { TICKS = 48, LIMBS = 8 };
    int arts[LIMBS];
    for (int limb = 0; limb < LIMBS; limb++)
        arts[limb] = art_shaded(studio, 44, 12 + limb, limb + 1);
    for (int clip = 0; clip < 2; clip++) {
        studio_animate(studio, TICKS);
        for (int tick = 0; tick < TICKS; tick++)
            for (int limb = 0; limb < LIMBS; limb++)
                studio_put(studio, tick, limb, arts[limb],
                           turned(studio, arts[limb], (float)(tick * (limb + clip + 1)),
                                  (float)(9 * limb - 32), (float)(limb % 3 * 8)));
    }
    studio->options.stream = CHOICE_NO;
    studio->options.budget.objs = 10;
    studio->options.budget.line_cycles = 400;
    studio->options.budget.vram_kb = 24;
}

typedef struct {
    int64_t work;
    Bytes spr;
} Outcome;

static Outcome search_after(Studio *studio, double work_done, bool is_trial) {
    const Target *target = target_for(&studio->options);
    Search search = search_prepare(studio->arena, &studio->scene, &studio->options, target);
    search.is_trial = is_trial;
    search.problem.work->done = (int64_t)work_done;
    Attempt attempt = target->search(&search);
    assert_int_equal(attempt.violation.limit, LIMIT_NONE);
    return (Outcome){search.problem.work->done - (int64_t)work_done, attempt.spr};
}

static void assert_same(Outcome a, Outcome b) {
    assert_int_equal(a.work, b.work);
    assert_int_equal(a.spr.size, b.spr.size);
    assert_memory_equal(a.spr.data, b.spr.data, a.spr.size);
}

static void the_tally_does_not_depend_on_threads(void **state) {
    Studio *studio = *state;
    make_crowded_rig(studio);
    studio->options.threads = 1;
    Outcome alone = search_after(studio, 0, false);
    studio->options.threads = 3;
    assert_true(alone.work > 0);
    assert_same(alone, search_after(studio, 0, false));
}

/* A refusal's advice rests on that. */
static void a_trial_is_the_same_after_any_other_work(void **state) {
    Studio *studio = *state;
    make_crowded_rig(studio);
    assert_same(search_after(studio, 0, true), search_after(studio, 2 * SEARCH_WORK, true));
}

static void a_search_that_is_out_of_work_takes_fewer_steps_and_still_fits(void **state) {
    Studio *studio = *state;
    make_crowded_rig(studio);
    studio->options.budget.vram_kb = 64;
    const Target *target = target_for(&studio->options);
    Search search = search_prepare(studio->arena, &studio->scene, &studio->options, target);
    search.patience = 0;
    assert_int_equal(target->search(&search).violation.limit, LIMIT_NONE);
    assert_true(2 * search.problem.work->done < search_after(studio, 0, false).work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_tally_does_not_depend_on_threads),
        STUDIO_TEST(a_trial_is_the_same_after_any_other_work),
        STUDIO_TEST(a_search_that_is_out_of_work_takes_fewer_steps_and_still_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
