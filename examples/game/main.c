/* The game's contact with the hardware: the screens, the buttons and the frame loop. */
#include "game.h"
#include "scenery.h"

#include "rom/ds.h"
#include "rom/text.h"

enum { VALUE_COLUMN = 14, SCORE_ROW = 5, KEYS_ROW = 14 };

static void draw_scenery(void) {
    volatile uint16_t *pixel_pairs = ds_bitmap();
    for (int i = 0; i < SCENERY_COLORS; i++)
        ds_set_background_color(SPR_MAIN_SCREEN, i, scenery_palette[i]);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x += 2)
            *pixel_pairs++ = (uint16_t)(scenery_pixel(x, y) | scenery_pixel(x + 1, y) << 8);
}

static void begin_line(int row, const char *label) {
    text_row(row);
    text_put(TEXT_PLAIN, label);
    text_tab(VALUE_COLUMN);
}

static void draw_keys(void) {
    static const char *const keys[][2] = {
        {"Left, right", "walk"}, {"Up", "back away"},     {"A", "hit"},
        {"B", "jump"},           {"R", "roll"},           {"Down", "pick up"},
        {"L", "change outfit"},  {"Start", "begin again"}};
    text_row(2);
    text_put(TEXT_BRIGHT, "ACORN PATROL");
    for (unsigned i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        begin_line(KEYS_ROW + (int)i, keys[i][0]);
        text_put(TEXT_DIM, keys[i][1]);
    }
}

static void draw_score(const Game *game) {
    begin_line(SCORE_ROW, "Health");
    text_meter(game->hero.health, HERO_HEALTH, HERO_HEALTH);
    begin_line(SCORE_ROW + 2, "Acorns");
    text_number(TEXT_BRIGHT, game->acorns);
    begin_line(SCORE_ROW + 3, "Rivals");
    text_number(TEXT_BRIGHT, game->rivals_beaten);
    begin_line(SCORE_ROW + 5, game->boss.health > 0 ? "Gnarl" : "");
    if (game->boss.health > 0) text_meter(game->boss.health, BOSS_HEALTH, BOSS_HEALTH);
    text_row(SCORE_ROW + 7);
    if (game->hero.health <= 0) text_put(TEXT_BAD, "Game over. Press Start.");
    text_row(0);
}

int main(void) {
    static Game game;
    ds_init();
    text_init();
    draw_scenery();
    draw_keys();

    SprConfig config;
    ds_sprites(SPR_MAIN_SCREEN, WOOD_GROUP_BOUNDARY, WOOD_GROUP_EXT_SLOT_COUNT > 0, &config);
    SprError error = game_start(&game, &config);
    if (error) {
        text_row(SCORE_ROW);
        text_put(TEXT_BAD, spr_error_text(error));
        ds_show();
        return 1;
    }
    for (;;) {
        unsigned buttons = ds_wait_for_vblank();
        spr_commit(&game.stage);
        ds_show();
        draw_score(&game);
        game_frame(&game, buttons);
    }
}
