#include "picture.h"

#include "base/file.h"
#include "exporters/png/png.h"
#include "rom/viewer_data.h"

#include <stdlib.h>

int arena_setup(void **state) {
    *state = arena_create();
    return *state ? 0 : -1;
}

int arena_teardown(void **state) {
    arena_destroy(*state);
    return 0;
}

Playback *must_open(Arena *arena, Bytes spr) {
    Report *report = s2s_report_create();
    Playback *playback = playback_open(arena, spr, NULL, report);
    if (!playback) fail_msg("%s", s2s_report_message(report, 0)->text);
    s2s_report_destroy(report);
    return playback;
}

ObjMemory *host_sprites(Arena *arena, SprScreen screen, int boundary, bool ext_palettes,
                        SprConfig *config) {
    ObjMemory *memory = NEW(arena, ObjMemory);
    for (int entry = 0; entry < SPR_OAM_ENTRIES; entry++) memory->oam[entry * 4] = 0x200; /* off */
    memory->boundary = boundary;
    memory->ext_palettes_on = ext_palettes;

    spr_config_init(config, screen);
    config->oam = memory->oam;
    config->vram = memory->vram;
    config->vram_bytes = screen == SPR_MAIN_SCREEN ? CONSOLE_VRAM_BYTES : CONSOLE_VRAM_BYTES / 2;
    config->boundary = boundary;
    config->palette = memory->palette;
    config->ext_slot_count = ext_palettes ? 16 : 0;
    config->ext_palettes = memory->ext_palettes;
    config->ext_control = NULL;
    return memory;
}

Image layer_empty(Arena *arena) {
    return image_create(arena, SCREEN_WIDTH, SCREEN_HEIGHT);
}

Image layer_from_memory(Arena *arena, const ObjMemory *memory) {
    Image layer = layer_empty(arena);
    obj_render(memory, (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, layer, 0, 0);
    return layer;
}

void layer_add_preview(Arena *arena, Image layer, Playback *playback, Playhead playhead, int x,
                       int y) {
    const Rect view = {-SCREEN_WIDTH / 2, -SCREEN_HEIGHT * 2 / 3, SCREEN_WIDTH / 2,
                       SCREEN_HEIGHT / 3};
    bool flipped = playhead.mirrored;
    playhead.mirrored = false;
    Image preview = playback_render(arena, playback, playhead, view);
    for (int row = 0; row < preview.height; row++)
        for (int column = 0; column < preview.width; column++) {
            Rgba pixel = preview.pixels[row * preview.width + column];
            int across = view.left + column;
            int to_x = flipped ? x - 1 - across : x + across, to_y = y + view.top + row;
            if (pixel.a && to_x >= 0 && to_x < layer.width && to_y >= 0 && to_y < layer.height)
                layer.pixels[to_y * layer.width + to_x] = pixel;
        }
}

int layer_coverage(Image layer) {
    int covered = 0;
    for (int i = 0; i < layer.width * layer.height; i++) covered += layer.pixels[i].a > 0;
    return covered;
}

static unsigned over(Rgba sprite, unsigned behind) {
    if (!sprite.a) return behind;
    unsigned color = rgb555_from_rgba(sprite), blended = 0;
    if (sprite.a != BLENDED_ALPHA) return color;
    for (int shift = 0; shift < 15; shift += 5)
        blended |= ((color >> shift & 31) + (behind >> shift & 31)) / 2 << shift;
    return blended;
}

void assert_screen_shows(const Emulator *emulator, SprScreen screen, Image layer,
                         Backdrop background, int frame) {
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            unsigned behind = background.color_at ? background.color_at(x, y) : background.color;
            unsigned wanted = over(layer.pixels[y * SCREEN_WIDTH + x], behind);
            unsigned shown = emulator->screens.pixels[screen][y][x];
            if (shown != wanted)
                fail_msg("frame %d, pixel (%d, %d): the emulator shows %04X, not %04X", frame, x, y,
                         shown, wanted);
        }
}

unsigned bios_crc(const uint8_t *data, size_t size) {
    unsigned crc = 0xFFFF;
    for (size_t bit = 0; bit < size * 8; bit++)
        crc = (crc ^ data[bit / 8] >> bit % 8) & 1 ? crc >> 1 ^ 0xA001 : crc >> 1;
    return crc;
}

Bytes viewer_rom(Arena *arena, RomRequest request) {
    Report *report = s2s_report_create();
    Bytes rom = {0};
    if (!encode_rom(arena, &request, &rom, report))
        fail_msg("%s", s2s_report_message(report, 0)->text);
    s2s_report_destroy(report);
    return rom;
}

void assert_viewer_shows(Arena *arena, const Emulator *emulator, Playback *playback,
                         Playhead playhead, int x, int y) {
    Arena *scratch = arena_child(arena);
    Image layer = layer_empty(scratch);
    layer_add_preview(scratch, layer, playback, playhead, x, y);
    assert_screen_shows(emulator, SPR_MAIN_SCREEN, layer, (Backdrop){.color = VIEWER_BACKDROP},
                        playhead.tick);
    arena_destroy(scratch);
}

void save_screenshot(Arena *arena, const Emulator *emulator, const char *name) {
    const char *folder = getenv("SCREENSHOTS");
    if (!folder) return;
    Image image = image_create(arena, SCREEN_WIDTH, 2 * SCREEN_HEIGHT);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            image.pixels[y * image.width + x] =
                rgba_from_rgb555(emulator->screens.pixels[y / SCREEN_HEIGHT][y % SCREEN_HEIGHT][x]);
    Report *report = s2s_report_create();
    assert_true(file_write(arena, arena_printf(arena, "%s/%s.png", folder, name),
                           encode_png(arena, image), report));
    s2s_report_destroy(report);
}
