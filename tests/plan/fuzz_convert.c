/* A libFuzzer target for the whole conversion. Its input steers the making of a valid project and
 * its flags, so that every run reaches the planner. */
#include "job/character.h"
#include "random_project.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Arena *lasting;
static const char *folder;

static void clean_up(void) {
    random_project_remove_folder(lasting, folder);
    arena_destroy(lasting);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!lasting) {
        lasting = arena_create();
        folder = random_project_folder(lasting);
        atexit(clean_up);
    }
    Arena *arena = arena_create();
    Report *report = s2s_report_create();
    Dice dice = {{data, size}, 0};
    Options options = random_options(&dice);
    const Project *project = project_parse(arena, arena_printf(arena, "%s/random.scml", folder),
                                           random_project(arena, &dice), &options, report);
    Character character;
    bool converts = project && character_prepare(arena, project, &options, &character, report) &&
                    character_convert(arena, &character, report);
    s2s_kind kind = report_first_error(report);
    if (!converts && kind != S2S_KIND_BUDGET && kind != S2S_KIND_LIMIT) abort();
    s2s_report_destroy(report);
    arena_destroy(arena);
    return 0;
}
