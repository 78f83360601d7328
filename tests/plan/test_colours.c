/* Palettes, skins and pixel art. */
#include "studio.h"
#include "tiles/quantise.h"

static void stand(Studio *studio, int art) {
    studio_animate(studio, 1);
    studio_put(studio, 0, 0, art, corner_at(-7, -9));
}

/* Several hundred colours. */
static void stand_shaded_limbs(Studio *studio, uint32_t seed) {
    studio_animate(studio, 1);
    for (int limb = 0; limb < 6; limb++)
        studio_put(studio, 0, limb, art_shaded(studio, 30, 30, seed + limb),
                   corner_at(limb % 2 ? -31 : 1, limb * 16 - 60));
}

static void assert_exact(Studio *studio, Playhead playhead) {
    assert_same_image(studio_show(studio, playhead), studio_ideal(studio, playhead));
}

static void assert_drawn_from(Image shown, const uint16_t *colours, int count) {
    int drawn = 0;
    for (int at = 0; at < shown.width * shown.height; at++) {
        if (!shown.pixels[at].a) continue;
        int i = 0;
        while (i < count && colours[i] != rgb555_from_rgba(shown.pixels[at])) i++;
        assert_in_range(i, 0, count - 1);
        drawn++;
    }
    assert_true(drawn > 0);
}

static void assert_indices_within(const Packed *packed, int first, int last) {
    assert_true(packed->blocks.count > 0);
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++)
        for (int i = 0; i < block->width * block->height; i++)
            if (block->pixels[i]) assert_in_range(block->pixels[i], first, last);
}

static void no_two_entries_are_alike(void **state) {
    Studio *studio = *state;
    stand_shaded_limbs(studio, 1);
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        const Packed *packed = &studio->conversion.packed;
        const uint16_t *colours = packed->colors + packed->first_color;
        assert_in_range(packed->color_count, 128, 255);
        for (int i = 0; i < packed->color_count; i++)
            for (int k = 0; k < i; k++) assert_int_not_equal(colours[i], colours[k]);
    }
}

static void art_that_fits_the_palette_keeps_its_colours(void **state) {
    Studio *studio = *state;
    for (int bpp = 4; bpp <= 8; bpp += 4) {
        studio_clear(studio);
        studio->scene.scale = 1;
        studio->options.bpp = bpp;
        stand(studio, art_speckled(studio, 50, 45, (1 << bpp) - 1, 1));
        studio_convert(studio);
        studio->scene.pixel_art = true; /* or the ideal would be smoothed */
        assert_exact(studio, (Playhead){0});
    }
}

static void colors_and_first_color_bound_the_indices(void **state) {
    Studio *studio = *state;
    stand_shaded_limbs(studio, 1);
    studio->options.colors = 40;
    studio_convert(studio);
    assert_indices_within(&studio->conversion.packed, 1, 40);
    Image from_one = studio_show(studio, (Playhead){0});
    studio->options.first_color = 100;
    studio_convert(studio);
    assert_indices_within(&studio->conversion.packed, 100, 139);
    assert_true(studio->conversion.packed.fixed_palette);
    assert_same_image(studio_show(studio, (Playhead){0}), from_one);
}

static void a_given_palette_is_used_as_it_is(void **state) {
    static const uint16_t given[] = {COLOR_GREEN, COLOR_RED, 0x7FFF, COLOR_BLUE, 0};
    Studio *studio = *state;
    stand(studio, art_solid(studio, 9, 9, (Rgba){20, 30, 220, 255}));
    studio_put(studio, 0, 1, art_solid(studio, 9, 9, (Rgba){0, 255, 0, 255}), corner_at(20, 0));
    studio->options.palette = given;
    studio->options.palette_count = COUNT_OF(given);
    for (int bpp = 4; bpp <= 8; bpp += 4) {
        studio->options.bpp = bpp;
        studio_convert(studio);
        Image shown = studio_show(studio, (Playhead){0});
        assert_memory_equal(studio->conversion.packed.colors + 1, given + 1, 4 * sizeof *given);
        assert_drawn_from(shown, given + 1, 4);
        assert_int_equal(rgb555_from_rgba(pixel_at(shown, -3, -5)), COLOR_BLUE);
        assert_int_equal(pixel_at(shown, 24, 4).a, 255); /* the transparent entry is nearest */
    }
}

static void a_shared_palette_serves_every_scene(void **state) {
    Studio *studio = *state;
    Scene scenes[2];
    for (int i = 0; i < 2; i++) {
        studio_clear(studio);
        studio->scene.pixel_art = true;
        stand(studio, art_speckled(studio, 20, 20, 30, i + 1));
        scenes[i] = studio->scene;
    }
    uint16_t palette[PALETTE_ENTRIES] = {0};
    studio->options.palette_count = convert_shared_palette(
        studio->arena, (const Scene *[]){&scenes[0], &scenes[1]}, 2, &studio->options, palette);
    studio->options.palette = palette;
    assert_int_equal(studio->options.palette_count, 61);
    for (int i = 0; i < 2; i++) {
        studio->scene = scenes[i];
        studio_convert(studio);
        assert_memory_equal(studio->conversion.packed.colors + 1, palette + 1,
                            60 * sizeof *palette);
        assert_exact(studio, (Playhead){0});
    }
}

static void a_skin_that_only_recolours_adds_no_blocks(void **state) {
    Studio *studio = *state;
    int art = art_speckled(studio, 32, 32, 12, 1);
    studio->scene.pixel_art = true;
    stand(studio, art);
    studio_convert(studio);
    int vram_bytes = studio->cost.vram_bytes;
    Image negative = image_create(studio->arena, 32, 32);
    for (int i = 0; i < 32 * 32; i++)
        negative.pixels[i] = rgba_from_rgb555(~rgb555_from_rgba(art_image(studio, art).pixels[i]));
    uint32_t skin = studio_skin(studio, art, art_from(studio, negative));
    studio_convert(studio);
    assert_int_equal(studio->cost.vram_bytes, vram_bytes);
    assert_exact(studio, (Playhead){0});
    assert_exact(studio, (Playhead){.skins = skin});
}

static void skins_show_their_own_images(void **state) {
    Studio *studio = *state;
    int art = art_speckled(studio, 20, 12, 12, 1);
    studio->scene.pixel_art = true;
    stand(studio, art);
    studio_put(studio, 0, 1, art_speckled(studio, 9, 9, 5, 2), corner_at(0, 0));
    uint32_t all = studio_skin(studio, art, art_speckled(studio, 37, 25, 12, 3));
    all |= studio_skin(studio, art, -1);
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        for (uint32_t skins = 0; skins <= all; skins++)
            assert_exact(studio, (Playhead){.skins = skins});
    }
}

static void unturned_pixel_art_is_the_artists_own_pixels(void **state) {
    Studio *studio = *state;
    Image art = art_image(studio, art_speckled(studio, 21, 13, 20, 1));
    studio->scene.pixel_art = true;
    studio_animate(studio, 10);
    for (int tick = 0; tick < 10; tick++)
        studio_put(studio, tick, 0, 0, corner_at(tick * 1.04F, tick * -1.03F));
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        for (int tick = 0; tick < 10; tick++) {
            Image shown = studio_show(studio, (Playhead){.tick = tick});
            for (int i = 0; i < art.width * art.height; i++) {
                Rgba pixel = pixel_at(shown, tick + i % art.width, i / art.width - tick);
                assert_memory_equal(&pixel, &art.pixels[i], sizeof pixel);
            }
        }
    }
}

static void turned_pixel_art_uses_only_the_artists_colours(void **state) {
    enum { SIDE = 18 };
    Studio *studio = *state;
    Image art = art_image(studio, art_speckled(studio, SIDE, SIDE, 6, 1));
    uint16_t colours[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) colours[i] = rgb555_from_rgba(art.pixels[i]);
    studio_animate(studio, 12);
    for (int tick = 0; tick < 12; tick++)
        studio_put(studio, tick, 0, 0, turned(studio, 0, 13.0F * tick, 0.3F * tick, 0));
    studio->scene.scale = 1; /* which makes this pixel art, though the scene does not say so */
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        for (int tick = 0; tick < 12; tick++)
            assert_drawn_from(studio_show(studio, (Playhead){.tick = tick}), colours, SIDE * SIDE);
    }
    studio->options.pixel_art = CHOICE_NO;
    studio_convert(studio);
    assert_true(studio->conversion.packed.color_count > 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(no_two_entries_are_alike),
        STUDIO_TEST(art_that_fits_the_palette_keeps_its_colours),
        STUDIO_TEST(colors_and_first_color_bound_the_indices),
        STUDIO_TEST(a_given_palette_is_used_as_it_is),
        STUDIO_TEST(a_shared_palette_serves_every_scene),
        STUDIO_TEST(a_skin_that_only_recolours_adds_no_blocks),
        STUDIO_TEST(skins_show_their_own_images),
        STUDIO_TEST(unturned_pixel_art_is_the_artists_own_pixels),
        STUDIO_TEST(turned_pixel_art_uses_only_the_artists_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
