/* On the console: times a crowd of the character in part 0 of the payload. */
#include "timing.h"

#include "rom/ds.h"
#include "rom/payload.h"

static SprStage stage;
static SprCharacter crowd[TIMED_CHARACTERS];
static uint32_t figures[FIGURES], lap_start;

static void end_lap(Figure figure) {
    figures[figure] += ds_clock() - lap_start;
    lap_start = ds_clock();
}

/* Each is on a tick of its own and every other one is mirrored, so that they share no matrix. */
static bool gather_crowd(void) {
    static SprFile file;
    static SprSheet sheet;
    lap_start = ds_clock();
    if (spr_open(&file, payload_part(0), rom_payload.parts[0].size)) return false;
    end_lap(FIGURE_OPEN);
    figures[FIGURE_CHARACTER_BYTES] = offsetof(SprCharacter, room) + spr_room_bytes(&file);

    SprConfig config;
    ds_sprites(SPR_MAIN_SCREEN, 256, true, &config);
    if (spr_stage_init(&stage, &config) || spr_load(&stage, &sheet, &file)) return false;
    for (int i = 0; i < TIMED_CHARACTERS; i++) {
        if (spr_add(&sheet, &crowd[i]) || spr_play(&crowd[i], 0)) return false;
        crowd[i].x = 40 + 24 * i;
        crowd[i].y = 90 + 10 * i;
        crowd[i].mirrored = i & 1;
        for (int head_start = 0; head_start < i; head_start++) spr_step(&crowd[i]);
    }
    return true;
}

static void time_frame(void) {
    lap_start = ds_clock();
    spr_update(&stage);
    end_lap(FIGURE_UPDATE);
    ds_wait_for_vblank();
    lap_start = ds_clock();
    spr_commit(&stage);
    end_lap(FIGURE_COMMIT);
}

/* As a game does that acts between the two. */
static void time_frame_in_parts(void) {
    lap_start = ds_clock();
    for (int i = 0; i < TIMED_CHARACTERS; i++) spr_step(&crowd[i]);
    spr_draw(&stage);
    end_lap(FIGURE_STEP_AND_DRAW);
    ds_wait_for_vblank();
    spr_commit(&stage);
}

int main(void) {
    ds_init();
    if (gather_crowd()) {
        for (int frame = 0; frame < TIMED_FRAMES; frame++) time_frame();
        for (int frame = 0; frame < TIMED_FRAMES; frame++) time_frame_in_parts();
    }
    figures[FIGURE_OBJS] = (uint32_t)stage.entries_used;

    for (int i = 0; i < FIGURES; i++) {
        ds_wait_for_vblank();
        ds_set_background_color(SPR_MAIN_SCREEN, 0, figures[i] & ((1 << FIGURE_BITS) - 1));
        ds_set_background_color(SPR_SUB_SCREEN, 0, figures[i] >> FIGURE_BITS);
        ds_show();
    }
    return 0;
}
