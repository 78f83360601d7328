/* The groups of crowd.json.in are divided and built, and then play random animations on the
 * emulator and on this machine at once. Nobody may be left out, and every frame must match, which
 * it would not if the console ran out of time. */
#include "batch/lineup.h"
#include "crowd.h"
#include "picture.h"

#include <stdlib.h>

enum { EMULATED_FRAMES = 300, FRAMES = 20000 };

typedef struct {
    Arena *arena;
    Report *report;
    Batch batch;
    const AssetResult *results;
} Built;

/* In a folder of the build, as the lock file goes beside the manifest. */
static int build_manifest(void **state) {
    Arena *arena = arena_create();
    Built *built = *state = NEW(arena, Built);
    *built = (Built){arena, .report = s2s_report_create()};
    Settings overrides = settings_default();
    overrides.divide = true;
    overrides.outputs.main = arena_printf(arena, "%s.data", getenv("CROWD_MANIFEST"));
    if (batch_load(arena, getenv("CROWD_MANIFEST"), &overrides, &built->batch, built->report))
        built->results = batch_build(arena, &built->batch, &(BuildObserver){0}, built->report);
    return !built->results;
}

static int release_build(void **state) {
    Built *built = *state;
    s2s_report_destroy(built->report);
    arena_destroy(built->arena);
    return 0;
}

static CrowdPlan plan_of(const Group *group, const Lineup *lineup) {
    CrowdPlan plan = {lineup->room, group->members.count,
                      .pool_size = group->pools.count ? group->pools.items[0].size : 0};
    for (int i = 0; i < group->members.count; i++) {
        const Member *member = &group->members.items[i];
        int skins = playback_info(lineup->files.items[i].playback)->vocabulary.skins.count;
        plan.members[i] =
            (CrowdMember){member->copies, member->tints, skins, member->pool != NO_POOL};
    }
    return plan;
}

static void add_line_cycles(void *context, const Sprite *sprite, int left, int top) {
    (void)left;
    int *lines = context;
    for (int y = top; y < top + sprite->box_height; y++)
        lines[y % OAM_HEIGHT] +=
            sprite->affine ? affine_obj_cycles(sprite->box_width) : sprite->width;
}

/* The emulator does not limit a scanline's time, so that is counted here. */
static int busiest_line(const ObjMemory *memory) {
    int lines[OAM_HEIGHT] = {0}, most = 0;
    obj_visit(memory, add_line_cycles, lines);
    for (int y = 0; y < SCREEN_HEIGHT; y++) most = max_int(most, lines[y]);
    return most;
}

static void play_frame(Crowd *crowd, const ObjMemory *memory, const Group *group) {
    crowd_frame(crowd);
    spr_commit(&crowd->stage);
    assert_int_equal(crowd->error, SPR_OK);
    assert_int_equal(crowd->stage.left_out, 0);
    assert_in_range(busiest_line(memory), 1, group->total.of[RESOURCE_LINE_CYCLES]);
}

static const Crowd *play_group(const Built *built, const char *name) {
    Arena *arena = built->arena;
    const Group *group = lineup_choose_group(arena, &built->batch, name, built->report);
    Lineup lineup;
    assert_true(lineup_create(arena, &built->batch, built->results, group, &lineup, built->report));
    CrowdPlan *plan = NEW(arena, CrowdPlan);
    *plan = plan_of(group, &lineup);
    SprConfig config;
    ObjMemory *memory = host_sprites(arena, SPR_MAIN_SCREEN, plan->room.boundary,
                                     plan->room.ext_slot_count, &config);
    Crowd *crowd = NEW(arena, Crowd);
    size_t decoding_bytes = (size_t)plan->room.decoding_bytes;
    uint32_t *decoded = NEW_ARRAY(arena, uint32_t, decoding_bytes / 4 + 1);
    crowd_start(crowd, plan, config, decoded);
    Bytes parts[CROWD_PART_FILES + CROWD_FILES] = {{(const uint8_t *)plan, sizeof *plan},
                                                   {(const uint8_t *)decoded, decoding_bytes}};
    for (int i = 0; i < plan->file_count; i++) {
        Bytes spr = parts[CROWD_PART_FILES + i] = lineup.files.items[i].spr;
        crowd_load(crowd, i, spr.data, spr.size);
    }
    crowd_enter(crowd);
    assert_int_equal(crowd->count, group_characters(arena, group));

    Emulator *emulator = emulator_boot(
        arena, rom_of(arena, "CROWD_PROGRAM", parts, CROWD_PART_FILES + plan->file_count));
    for (int frame = 0; frame < EMULATED_FRAMES; frame++) {
        Arena *scratch = arena_child(arena);
        play_frame(crowd, memory, group);
        assert_screen_shows(emulator, SPR_MAIN_SCREEN, layer_from_memory(scratch, memory),
                            (Backdrop){.color = CROWD_BACKDROP}, frame);
        emulator_frame(emulator, 0);
        arena_destroy(scratch);
    }
    emulator_stop(emulator);
    for (int frame = EMULATED_FRAMES; frame < FRAMES; frame++) play_frame(crowd, memory, group);
    return crowd;
}

static void a_pool_comes_and_goes_in_the_standard_palette(void **state) {
    assert_true(play_group(*state, "cave")->replaced > 1000);
}

static void the_same_files_suit_a_group_with_more_copies(void **state) {
    assert_int_equal(play_group(*state, "hall")->count, 13);
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_comes_and_goes_in_the_standard_palette),
        cmocka_unit_test(the_same_files_suit_a_group_with_more_copies),
    };
    return cmocka_run_group_tests(tests, build_manifest, release_build);
}
