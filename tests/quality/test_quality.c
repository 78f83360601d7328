/* Holds the pictures to the scores in scores.txt, and one output to the hash in hash.txt.
 *
 *     test_quality SOURCE_FOLDER SCRATCH_FOLDER [--rewrite]
 */
#include "base/file.h"
#include "measure.h"
#include "rigs.h"
#include "table.h"
#include "tests/format/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ADVICE "if that is intended, run `ninja -C build rewrite-scores` and commit the change"

enum { EXAMPLE = -1, LONGEST_RECORD = 1 << 20 };

typedef struct {
    const char *name;
    int kind; /* a RigKind, or EXAMPLE */
    const char *flags;
    int streamed_kb; /* too little for every pose, so that the planner has to choose */
    bool fits_geds;
} Entrant;

static const Entrant entrants[] = {
    {"fenn", EXAMPLE, "--height 96", 256, true},
    {"figure", RIG_FIGURE, "--scale 0.5 --vram 16", 32, true},
    {"puff", RIG_PUFF, "--scale 0.75 --vram 16", 24, true},
    {"pixels", RIG_PIXELS, "--scale 1 --vram 4", 5, true},
    {"giant", RIG_GIANT, "--scale 0.9", 128, false},
};

static const struct {
    const char *name, *flags;
    bool sized;
} levels[] = {
    {"effort-0", "--effort 0", false}, {"default", "", false},   {"bpp-4", "--bpp 4", false},
    {"stream", "--stream", true},      {"auto", "--auto", true}, {"geds", "--target geds", false},
};

static bool takes_part(const Entrant *entrant, int level) {
    return entrant->fits_geds || strcmp(levels[level].name, "geds") != 0;
}

static const char *source_folder, *scratch_folder;
static bool rewriting;

static const char *example_path(Arena *arena) {
    return arena_printf(arena, "%s/examples/character/fenn.scml", source_folder);
}

/* The text of a file in this folder, which is first replaced by `measured` when rewriting. */
static const char *kept_record(Arena *arena, const char *name, const char *measured) {
    const char *path = arena_printf(arena, "%s/tests/quality/%s", source_folder, name);
    Bytes fresh = {(const uint8_t *)measured, strlen(measured)}, kept = {0};
    Report *report = s2s_report_create();
    if ((rewriting && !file_write(arena, path, fresh, report)) ||
        !file_read(arena, path, LONGEST_RECORD, &kept, report))
        fail_msg("%s", s2s_report_message(report, 0)->text);
    s2s_report_destroy(report);
    return (const char *)kept.data;
}

static void add_rows(Arena *arena, Buffer *table, const Entrant *entrant) {
    const char *path = entrant->kind == EXAMPLE ? example_path(arena)
                                                : rig_write(arena, entrant->kind, scratch_folder);
    assert_non_null(path);
    const Subject *subject = subject_create(arena, path, entrant->flags);
    for (int i = 0; i < COUNT_OF(levels); i++) {
        if (!takes_part(entrant, i)) continue;
        const char *flags = levels[i].flags;
        if (levels[i].sized)
            flags = arena_printf(arena, "%s --size %d", flags, entrant->streamed_kb);
        Score score = subject_score(arena, subject, flags);
        table_add_row(table, entrant->name, levels[i].name,
                      (Marks){score_psnr(&score), score_sharpness(&score), score_calm(&score)});
    }
}

static bool row_holds(const char *kept_table, const char *table, const char *rig,
                      const char *level) {
    Marks kept, now;
    assert_true(table_find_row(table, rig, level, &now));
    if (!table_find_row(kept_table, rig, level, &kept)) {
        print_error("%s, %s: scores.txt has no such row\n", rig, level);
        return false;
    }
    if (!marks_fell(kept, now)) return true;
    print_error("%s, %s: PSNR %.3f to %.3f, sharpness %.4f to %.4f, calm %.3f to %.3f\n", rig,
                level, kept.psnr, now.psnr, kept.sharpness, now.sharpness, kept.calm, now.calm);
    return false;
}

static void no_score_has_fallen(void **state) {
    Buffer table = {.arena = *state};
    table_add_heading(&table);
    for (int i = 0; i < COUNT_OF(entrants); i++) {
        Arena *scratch = arena_child(*state);
        add_rows(scratch, &table, &entrants[i]);
        arena_destroy(scratch);
    }
    fputs(buffer_text(&table), stdout);

    const char *kept = kept_record(*state, "scores.txt", buffer_text(&table));
    int falls = 0;
    for (int i = 0; i < COUNT_OF(entrants); i++)
        for (int k = 0; k < COUNT_OF(levels); k++)
            if (takes_part(&entrants[i], k))
                falls += !row_holds(kept, buffer_text(&table), entrants[i].name, levels[k].name);
    if (falls) fail_msg("%d rows fell by more than 0.1 dB; " ADVICE, falls);
}

static void the_example_has_one_hash_for_any_number_of_threads(void **state) {
    static const char *const others[] = {"--jobs 2", "--jobs 3", "--jobs 8"};
    const char *path = example_path(*state);
    uint64_t hash = conversion_hash(*state, path, "--jobs 1");
    for (int i = 0; i < COUNT_OF(others); i++)
        if (conversion_hash(*state, path, others[i]) != hash)
            fail_msg("%s gives other bytes than --jobs 1", others[i]);

    const char *text = arena_printf(*state, "%016" PRIx64 "\n", hash);
    if (strncmp(kept_record(*state, "hash.txt", text), text, strlen(text) - 1) != 0)
        fail_msg("the example's bytes have changed; " ADVICE);
}

int main(int argc, char **argv) {
    rewriting = argc == 4 && strcmp(argv[3], "--rewrite") == 0;
    if (argc != 3 && !rewriting) {
        fputs("usage: test_quality SOURCE_FOLDER SCRATCH_FOLDER [--rewrite]\n", stderr);
        return 2;
    }
    source_folder = argv[1];
    scratch_folder = argv[2];
    const struct CMUnitTest tests[] = {
        ARENA_TEST(no_score_has_fallen),
        ARENA_TEST(the_example_has_one_hash_for_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
