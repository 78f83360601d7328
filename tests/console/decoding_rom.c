/* On the console: times the decoding of every tick of the character in part 0 of the payload. It
 * shows a figure a frame, as timing.h says: for each tick the time as it plays, and then the time
 * when all of the tick is new. */
#include "timing.h"

#include "rom/ds.h"
#include "rom/payload.h"

enum { DATA_CACHE_WORDS = 1024, LINE_WORDS = 8 };

static SprStage stage;
static SprSheet sheet;
static SprCharacter playing, jumping;
static void (*decode_streams)(const SprCharacter *character);
static uint32_t times[2];

/* A game's own work leaves nothing of the decoder's in the cache. */
static void decode_timed(const SprCharacter *character) {
    static volatile uint32_t ballast[4 * DATA_CACHE_WORDS];
    for (int i = 0; i < 4 * DATA_CACHE_WORDS; i += LINE_WORDS) (void)ballast[i];
    uint32_t start = ds_clock();
    decode_streams(character);
    times[character == &jumping] = ds_clock() - start;
}

static bool load(SprFile *file) {
    static uint32_t decoded[DECODING_BYTES / 4];
    SprConfig config;
    ds_sprites(SPR_MAIN_SCREEN, 128, true, &config);
    if (spr_open(file, payload_part(0), rom_payload.parts[0].size) ||
        spr_stage_init(&stage, &config) || spr_enable_decoding(&stage, decoded, sizeof decoded))
        return false;
    decode_streams = stage.decode_streams;
    stage.decode_streams = decode_timed;
    return !spr_load(&stage, &sheet, file) && !spr_add(&sheet, &playing);
}

static void show_figure(uint32_t figure) {
    ds_wait_for_vblank();
    ds_set_background_color(SPR_MAIN_SCREEN, 0, figure & ((1 << FIGURE_BITS) - 1));
    ds_set_background_color(SPR_SUB_SCREEN, 0, figure >> FIGURE_BITS);
    ds_show();
}

/* Nothing is committed, so that no sprite covers the figures. Each character is drawn alone. */
static void time_tick(SprCharacter *shown, SprCharacter *hidden) {
    shown->x = 128, shown->y = 150;
    shown->hidden = false, hidden->hidden = true;
    times[shown == &jumping] = 0;
    spr_draw(&stage);
    show_figure(times[shown == &jumping]);
}

int main(void) {
    static SprFile file;
    ds_init();
    if (!load(&file)) return 1;
    for (int animation = 0; animation < file.animation_count; animation++) {
        spr_play(&playing, animation);
        for (int tick = 0, ticks = spr_animation_ticks(&file, animation, NULL); tick < ticks;
             tick++) {
            if (tick) spr_step(&playing);
            time_tick(&playing, &jumping);
            spr_add(&sheet, &jumping);
            spr_play(&jumping, animation);
            spr_seek(&jumping, tick);
            time_tick(&jumping, &playing);
            spr_remove(&jumping);
        }
    }
    return 0;
}
