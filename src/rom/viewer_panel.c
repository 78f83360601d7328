#include "hardware/ds.h"
#include "rom/text.h"
#include "rom/viewer.h"

enum { TITLE_ROW = 1, MENU_ROW = 3, STATUS_ROW = 7, METER_ROW = 10, KEYS_ROW = 17 };
enum { VALUE_COLUMN = 12, METER_CELLS = 8, FIGURE_COLUMN = VALUE_COLUMN + METER_CELLS + 1 };

void viewer_panel_key(int row, const char *key, const char *effect) {
    text_row(row);
    text_put(TEXT_PLAIN, key);
    text_tab(VALUE_COLUMN - 2);
    text_put(TEXT_DIM, effect);
}

void viewer_panel_init(void) {
    static const char *const keys[][2] = {{"Pad", "choose"},   {"A", "replay, or wear skin"},
                                          {"B + pad", "move"}, {"L, R", "mirror, step"},
                                          {"Start", "pause"},  {"Select", "follow its moves"}};
    text_init();
    text_row(METER_ROW);
    text_put(TEXT_DIM, "Worst tick / the DS's limit");
    for (unsigned i = 0; i < sizeof keys / sizeof keys[0]; i++)
        viewer_panel_key(KEYS_ROW + (int)i, keys[i][0], keys[i][1]);
}

static void put_fraction(TextStyle style, int part, int whole) {
    text_number(style, part);
    text_put(TEXT_DIM, "/");
    text_number(TEXT_DIM, whole);
}

static void draw_choice(const Viewer *viewer, MenuRow row, const char *name, int choice,
                        int count) {
    static const char *const labels[MENU_ROWS] = {"File ", "Anim ", "Skin "};
    TextStyle style = viewer->row == row ? TEXT_BRIGHT : TEXT_PLAIN;
    text_row(MENU_ROW + (int)row);
    text_put(style, viewer->row == row ? ">" : " ");
    text_put(style, labels[row]);
    if (count) put_fraction(TEXT_DIM, choice + 1, count);
    text_put(style, " ");
    text_tab(VALUE_COLUMN);
    if (row == MENU_SKIN && count)
        text_put(style, viewer->character.skins >> choice & 1 ? "[x] " : "[ ] ");
    text_put(count ? style : TEXT_DIM, count ? name : "none");
}

static void draw_menu(const Viewer *viewer) {
    const SprFile *file = &viewer->file;
    bool loaded = viewer->loaded;
    draw_choice(viewer, MENU_FILE, viewer->notes->name, viewer->file_number,
                viewer->settings->file_count);
    draw_choice(viewer, MENU_ANIMATION,
                loaded ? spr_name(file, SPR_NAME_ANIMATION, viewer->animation) : "",
                viewer->animation, loaded ? file->animation_count : 0);
    draw_choice(viewer, MENU_SKIN, loaded ? spr_name(file, SPR_NAME_SKIN, viewer->skin) : "",
                viewer->skin, loaded ? spr_name_count(file, SPR_NAME_SKIN) : 0);
}

static void draw_status(const Viewer *viewer, const ViewerCost *cost) {
    text_row(STATUS_ROW);
    text_put(TEXT_PLAIN, "Tick ");
    put_fraction(TEXT_PLAIN, viewer->character.tick, cost->ticks);
    text_tab(VALUE_COLUMN + 1);
    if (viewer->paused) text_put(TEXT_BRIGHT, " pause");
    if (viewer->mirrored) text_put(TEXT_BRIGHT, " flip");
    if (viewer->travelling) text_put(TEXT_BRIGHT, " follow");
    text_row(STATUS_ROW + 1);
    if (viewer->error) {
        text_put(TEXT_BAD, spr_error_text(viewer->error));
    } else if (viewer->last_cue) {
        text_put(TEXT_PLAIN, "Last cue ");
        text_put(TEXT_GOOD, viewer->last_cue);
    }
}

void viewer_panel_meter(int row, const char *label, int value, int limit) {
    text_row(row);
    text_put(TEXT_PLAIN, label);
    text_tab(VALUE_COLUMN);
    text_meter(value, limit, METER_CELLS);
    text_tab(FIGURE_COLUMN);
    put_fraction(TEXT_PLAIN, value, limit);
}

static int kilobytes(int bytes) {
    return (bytes + KB - 1) / KB;
}

void viewer_panel_draw(const Viewer *viewer) {
    const ViewerCost *cost = &viewer->notes->costs[viewer->animation];
    text_row(TITLE_ROW);
    text_put(TEXT_GOOD, "scml2spr ");
    if (viewer->loaded) text_put(TEXT_PLAIN, spr_name(&viewer->file, SPR_NAME_ENTITY, 0));
    draw_menu(viewer);
    draw_status(viewer, cost);
    viewer_panel_meter(METER_ROW + 1, "OBJs", cost->objs, CONSOLE_OBJS);
    viewer_panel_meter(METER_ROW + 2, "Matrices", cost->matrices, CONSOLE_MATRICES);
    viewer_panel_meter(METER_ROW + 3, "Scanline", cost->line_cycles, CONSOLE_LINE_CYCLES);
    viewer_panel_meter(METER_ROW + 4, "VRAM KB", kilobytes(viewer->vram_bytes), CONSOLE_VRAM_KB);
    viewer_panel_meter(METER_ROW + 5, "Upload KB", kilobytes(cost->upload_bytes),
                       REBASED_UPLOAD_BYTES / KB);
    text_row(METER_ROW + 6);
    if (cost->decode_percent)
        viewer_panel_meter(METER_ROW + 6, "Decoding %", cost->decode_percent, 100);
    text_row(0);
}
