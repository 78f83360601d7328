/* What must hold for any project and any flags. Set SCML2SPR_SEEDS to try more of them. */
#include "job/character.h"
#include "random_project.h"
#include "raster/ideal.h"
#include "studio.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SEEDS = 60,
    /* A warning is due at 3 px for a limb as a whole, and its tip can then be further. */
    FAR = 6,
    LEAST_LIMB = 12 /* pixels: anything smaller may be lost between the samples */
};

static bool has_pixel_near(Image image, int x, int y, int least_alpha) {
    for (int v = max_int(y - FAR, 0); v <= min_int(y + FAR, image.height - 1); v++)
        for (int u = max_int(x - FAR, 0); u <= min_int(x + FAR, image.width - 1); u++)
            if (image.pixels[v * image.width + u].a >= least_alpha) return true;
    return false;
}

/* The solid pixels of `image` that have nothing of `other` near them. */
static int count_strays(Image image, Image other) {
    int strays = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            strays += image.pixels[y * image.width + x].a == 255 && !has_pixel_near(other, x, y, 1);
    return strays;
}

static void assert_limbs_are_in_place(Arena *arena, const Character *character, uint32_t seed) {
    const Scene *scene = character->scene;
    const Ideal *ideal = ideal_create(arena, scene);
    for (Playhead playhead = {0}; playhead.animation < scene->animations.count;
         playhead.animation++) {
        const SceneAnimation *animation = &scene->animations.items[playhead.animation];
        for (playhead.tick = 0; playhead.tick < animation->track.tick_count; playhead.tick++) {
            Arena *scratch = arena_child(arena);
            Image shown =
                playback_render(scratch, character->conversion.playback, playhead, studio_view);
            Image wanted =
                ideal_render(scratch, ideal, animation->poses[playhead.tick], 0, studio_view);
            int strays = count_strays(shown, wanted) + count_strays(wanted, shown);
            if (strays >= LEAST_LIMB)
                fail_msg("seed %u, animation %d, tick %d: %d pixels are astray, with no warning",
                         seed, playhead.animation, playhead.tick, strays);
            arena_destroy(scratch);
        }
    }
}

static bool warns_of_the_budget(const Report *report) {
    for (size_t i = 0; i < s2s_report_count(report); i++) {
        const s2s_message *message = s2s_report_message(report, i);
        if (message->severity == S2S_WARNING && strstr(message->text, " fit ")) return true;
    }
    return false;
}

/* Returns whether the project converted with no warning. */
static bool check_project(Arena *arena, const char *folder, uint32_t seed, Report *report) {
    Dice dice = {.seed = seed << 16};
    Options options = random_options(&dice);
    const Project *project = project_parse(arena, arena_printf(arena, "%s/random.scml", folder),
                                           random_project(arena, &dice), &options, report);
    if (!project) fail_msg("seed %u: %s", seed, s2s_report_message(report, 0)->text);
    Character character;
    if (!character_prepare(arena, project, &options, &character, report) ||
        !character_convert(arena, &character, report)) {
        s2s_kind kind = report_first_error(report);
        assert_true(kind == S2S_KIND_BUDGET || kind == S2S_KIND_LIMIT);
        return false;
    }
    if (warns_of_the_budget(report)) return false;
    /* libgeds holds every pose for two ticks, so its limbs are a tick from their places. */
    if (options.target == TARGET_DS) assert_limbs_are_in_place(arena, &character, seed);
    return true;
}

static void every_project_is_shown_in_place_or_says_otherwise(void **state) {
    Arena *arena = *state;
    const char *folder = random_project_folder(arena), *asked = getenv("SCML2SPR_SEEDS");
    uint32_t seeds = asked ? (uint32_t)strtoul(asked, NULL, 10) : USUAL_SEEDS, clean = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        Arena *scratch = arena_child(arena);
        Report *report = s2s_report_create();
        clean += check_project(scratch, folder, seed, report);
        s2s_report_destroy(report);
        arena_destroy(scratch);
    }
    random_project_remove_folder(arena, folder);
    assert_in_range(clean, seeds / 2, seeds - 1); /* both outcomes were tried */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_project_is_shown_in_place_or_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
