/* A trial stands for a conversion, so it must not depend on earlier trials or on its bank. */
#include "../format/support.h"
#include "cast/trial.h"
#include "hardware/ds.h"
#include "job/character.h"
#include "options/table.h"

#include <stdlib.h>

typedef struct {
    Report *report;
    Character character;
    Terms terms;
} Subject;

static Subject *load_fox(Arena *arena) {
    static const char *const flags[][2] = {
        {"height", "32"}, {"anim", "walk"}, {"skin", "frost=frost"}};
    Subject *fox = NEW(arena, Subject);
    Settings settings = settings_default();
    fox->report = s2s_report_create();
    for (int i = 0; i < COUNT_OF(flags); i++)
        assert_true(settings_assign(arena, &settings,
                                    (OptionUse){option_named(flags[i][0]), .value = flags[i][1]},
                                    NULL, fox->report));
    const char *path =
        arena_printf(arena, "%s/examples/character/fenn.scml", getenv("SCML2SPR_SOURCE"));
    const Project *project = project_load(arena, path, &settings.options, fox->report);
    assert_true(project &&
                character_prepare(arena, project, &settings.options, &fox->character, fox->report));
    fox->terms = terms_of(&settings, false);
    return fox;
}

static Trials *new_trials(Arena *arena, const Subject *fox) {
    return trials_create(arena, fox->character.scene, &fox->character.options, &fox->terms);
}

static Share share_of(Storage storage, int banks, int first_bank) {
    Amounts amounts = {{[RESOURCE_OBJS] = 20,
                        [RESOURCE_MATRICES] = 4,
                        [RESOURCE_LINE_CYCLES] = 600,
                        [RESOURCE_UPLOAD] = 4,
                        [RESOURCE_DECODE] = 10,
                        [RESOURCE_VRAM] = 16,
                        [RESOURCE_SIZE] = 12,
                        [RESOURCE_COLORS] = banks * BANK_SIZE}};
    return (Share){storage, amounts, amounts, .boundary = 128, .first_bank = first_bank};
}

/* At 8bpp the code's symbols are the palette's indices, so its ties may fall differently. */
static void assert_same(Trial trial, Trial other) {
    bool codes_indices =
        trial.share.storage == (STORAGE_8BPP | STORAGE_STREAMED | STORAGE_COMPRESSED);
    assert_true(trial.fits && other.fits);
    assert_memory_equal(&trial.used, &other.used, sizeof trial.used);
    assert_true(fabs(trial.distortion - other.distortion) <= (codes_indices ? 0.02 : 0));
}

static void the_bank_changes_nothing(void **state) {
    Subject *fox = load_fox(*state);
    Trials *trials = new_trials(*state, fox);
    for (Storage storage = 0; storage < STORAGES; storage++) {
        if ((storage & STORAGE_COMPRESSED) && !(storage & STORAGE_STREAMED)) continue;
        Share first = share_of(storage, 3, 0), last = share_of(storage, 3, BANKS - 3);
        assert_same(trials_run(trials, &first), trials_run(trials, &last));
    }
    s2s_report_destroy(fox->report);
}

/* One bank has no room for a skin that only recolours, and three have. */
static void a_trial_is_what_a_conversion_gives(void **state) {
    Subject *fox = load_fox(*state);
    Trials *trials = new_trials(*state, fox);
    Share roomy = share_of(STORAGE_STREAMED, 3, 0), share = share_of(STORAGE_STREAMED, 1, 0);
    assert_int_equal(trials_run(trials, &roomy).share.recolouring_skins, 1);
    Trial trial = trials_run(trials, &share);
    assert_int_equal(trial.share.recolouring_skins, 0);
    share_apply_as_trial(&share, &fox->terms, &fox->character.options);
    assert_true(character_convert(*state, &fox->character, fox->report));
    const AnimationCost *worst = &fox->character.conversion.cost.worst;
    assert_int_equal(worst->objs, trial.used.of[RESOURCE_OBJS]);
    assert_int_equal(worst->line_cycles, trial.used.of[RESOURCE_LINE_CYCLES]);
    s2s_report_destroy(fox->report);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(the_bank_changes_nothing),
                                       ARENA_TEST(a_trial_is_what_a_conversion_gives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
