/* Cutting limbs into OBJs, and putting them where they belong. */
#include "studio.h"
#include "tiles/cover.h"

#include <string.h>

static const Rgba white = {255, 255, 255, 255};
static const CoverRules plain_rules = {.bpp = 8, .boundary = 128, .obj_cost = 64};

static bool is_hardware_shape(int width, int height) {
    static const int shapes[][2] = {{8, 8},  {16, 16}, {32, 32}, {64, 64},
                                    {16, 8}, {32, 8},  {32, 16}, {64, 32}};
    for (int i = 0; i < COUNT_OF(shapes); i++)
        if (shapes[i][0] == max_int(width, height) && shapes[i][1] == min_int(width, height))
            return true;
    return false;
}

static void fill_mask(uint8_t *mask, Rect rect, Rect area, int value) {
    area = rect_intersection(area, rect);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            mask[(y - rect.top) * rect_width(rect) + x - rect.left] = (uint8_t)value;
}

static Rect random_rect(uint32_t *seed, int reach, int longest) {
    int left = random_int(seed, -reach, reach), top = random_int(seed, -reach, reach);
    int width = random_int(seed, 1, longest), height = random_int(seed, 1, longest);
    return (Rect){left, top, left + width, top + height};
}

static void random_masks_are_wholly_covered(void **state) {
    Arena *arena = ((Studio *)*state)->arena;
    for (uint32_t round = 0, seed = 1; round < 300; round++) {
        Rect rect = random_rect(&seed, 40, 140);
        int area = rect_width(rect) * rect_height(rect);
        uint8_t *mask = NEW_ARRAY(arena, uint8_t, area);
        for (int blots = random_int(&seed, 0, 30); blots; blots--)
            fill_mask(mask, rect, random_rect(&seed, 90, round % 2 ? 70 : 6), blots % 3);
        CoverRules rules = {.bpp = round % 3 ? 8 : 4,
                            .boundary = 32 << round % 4,
                            .obj_cost = random_int(&seed, 1, 1000)};
        Cells cells = {0};
        assert_true(cover_mask(arena, mask, rect, 1, &rules, &cells));
        for (const Cell *cell = cells.items; cell < LIST_END(cells); cell++) {
            assert_true(is_hardware_shape(cell->width, cell->height));
            assert_in_range(rect_width(cell->content), 1, cell->width);
            assert_in_range(rect_height(cell->content), 1, cell->height);
            fill_mask(mask, rect, cell->content, 0);
        }
        assert_null(memchr(mask, 1, area));
    }
}

static void an_exact_shape_is_one_obj(void **state) {
    uint8_t mask[32 * 16];
    memset(mask, 1, sizeof mask);
    Cells cells = {0};
    assert_true(cover_mask(((Studio *)*state)->arena, mask, (Rect){-5, 3, 27, 19}, 1, &plain_rules,
                           &cells));
    assert_int_equal(cells.count, 1);
    assert_int_equal(cells.items[0].width, 32);
    assert_int_equal(cells.items[0].height, 16);
}

static void spin(Studio *studio, int art, int ticks, float degrees) {
    studio_animate(studio, ticks);
    for (int tick = 0; tick < ticks; tick++)
        studio_put(studio, tick, 0, art, turned(studio, art, degrees * tick / (ticks - 1), 0, 0));
}

/* Every pixel whose centre is at least `margin` inside the only limb is drawn. */
static void assert_filled(Studio *studio, float margin) {
    const SceneAnimation *animation = studio->scene.animations.items;
    Image art = art_image(studio, 0);
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        Image shown = studio_show(studio, (Playhead){.tick = tick});
        Affine back = affine_inverse(animation->poses[tick].instances[0].place);
        for (int y = studio_view.top; y < studio_view.bottom; y++) {
            for (int x = studio_view.left; x < studio_view.right; x++) {
                Point at = affine_apply(back, (Point){x + 0.5F, y + 0.5F});
                float depth = min_float(min_float(at.x, art.width - at.x),
                                        min_float(at.y, art.height - at.y));
                if (depth >= margin && pixel_at(shown, x, y).a != 255)
                    fail_msg("effort %d, tick %d: a hole at (%d, %d)", studio->options.effort, tick,
                             x, y);
            }
        }
    }
}

/* `vram_kb` leaves too little room to render each angle beforehand. */
static void assert_filled_under_a_matrix(Studio *studio, int vram_kb) {
    studio->options.stream = CHOICE_NO;
    studio->options.budget.vram_kb = vram_kb;
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        assert_true(studio->cost.worst.matrices > 0);
        assert_filled(studio, 1.5F);
    }
}

static void a_long_thin_limb_is_not_clipped(void **state) {
    spin(*state, art_solid(*state, 120, 6, white), 46, 90);
    assert_filled_under_a_matrix(*state, 4);
}

static void a_large_limb_has_no_cracks(void **state) {
    spin(*state, art_solid(*state, 110, 90, white), 98, 360);
    assert_filled_under_a_matrix(*state, 32);
}

static void unturned_and_flipped_limbs_use_no_matrix(void **state) {
    Studio *studio = *state;
    int art = art_shaded(studio, 30, 20, 1);
    studio_animate(studio, 4);
    for (int tick = 0; tick < 4; tick++)
        studio_put(studio, tick, 0, art,
                   (Affine){tick & 1 ? -1 : 1, 0, 0, tick & 2 ? -1 : 1, 3, 5});
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        assert_int_equal(studio->cost.worst.matrices, 0);
        assert_true(studio_psnr(studio) > 20);
    }
}

static Point centroid(Image shown) {
    Point sum = {0};
    int count = 0;
    for (int y = studio_view.top; y < studio_view.bottom; y++) {
        for (int x = studio_view.left; x < studio_view.right; x++) {
            if (!pixel_at(shown, x, y).a) continue;
            sum = (Point){sum.x + x + 0.5F, sum.y + y + 0.5F};
            count++;
        }
    }
    assert_true(count > 0);
    return (Point){sum.x / count, sum.y / count};
}

/* The hardware samples a pixel at its corner. Ignoring that shifts every limb by half a pixel. */
static void a_turned_limb_is_centred_on_its_place(void **state) {
    enum { TICKS = 200 };
    Studio *studio = *state;
    int art = art_solid(studio, 26, 18, white);
    Point places[TICKS];
    uint32_t seed = 1;
    studio_animate(studio, TICKS);
    for (int tick = 0; tick < TICKS; tick++) {
        places[tick].x = random_float(&seed, -20, 20);
        places[tick].y = random_float(&seed, -20, 20);
        studio_put(studio, tick, 0, art,
                   turned(studio, art, 7.3F * tick, places[tick].x, places[tick].y));
    }
    studio->options.stream = CHOICE_NO;
    studio->options.budget.vram_kb = 2;
    for (int effort = 0; effort <= 1; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        assert_true(studio->cost.worst.matrices > 0);
        Point bias = {0};
        for (int tick = 0; tick < TICKS; tick++) {
            Point seen = centroid(studio_show(studio, (Playhead){.tick = tick}));
            bias = (Point){bias.x + seen.x - places[tick].x, bias.y + seen.y - places[tick].y};
        }
        assert_float_equal(bias.x / TICKS, 0, 0.1F);
        assert_float_equal(bias.y / TICKS, 0, 0.1F);
    }
}

static void a_soft_white_limb_has_no_dark_fringe(void **state) {
    Studio *studio = *state;
    int art = art_shaded(studio, 90, 50, 1);
    Rgba *pixels = art_image(studio, art).pixels;
    for (int i = 0; i < 90 * 50; i++)
        pixels[i] = pixels[i].a ? (Rgba){255, 255, 255, pixels[i].a} : (Rgba){0};
    studio_animate(studio, 12);
    for (int tick = 0; tick < 12; tick++)
        studio_put(studio, tick, 0, art,
                   affine_compose((Affine){0.37F, 0, 0, 0.37F, 0, 0},
                                  turned(studio, art, 11.0F * tick, 0, 0)));
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        for (int tick = 0; tick < 12; tick++) {
            Image shown = studio_show(studio, (Playhead){.tick = tick});
            assert_int_equal(pixel_at(shown, 0, 0).a, 255);
            for (int i = 0; i < shown.width * shown.height; i++)
                if (shown.pixels[i].a) assert_int_equal(rgb555_from_rgba(shown.pixels[i]), 0x7FFF);
        }
    }
}

static void equal_and_flipped_blocks_are_stored_once(void **state) {
    enum { SIDE = 16 };
    Studio *studio = *state;
    Image first = art_image(studio, art_speckled(studio, SIDE, SIDE, 9, 1));
    studio->scene.pixel_art = true;
    studio_animate(studio, 5);
    studio_put(studio, 4, 0, 0, corner_at(0, 0));
    for (int flips = 0; flips < 4; flips++) {
        Image copy = image_create(studio->arena, SIDE, SIDE);
        int turn = (flips & 1 ? SIDE - 1 : 0) | (flips & 2 ? (SIDE - 1) * SIDE : 0);
        for (int i = 0; i < SIDE * SIDE; i++) copy.pixels[i] = first.pixels[i ^ turn];
        studio_put(studio, flips, 0, art_from(studio, copy), corner_at(0, 0));
    }
    studio_convert(studio);
    assert_int_equal(studio->cost.vram_bytes, SIDE * SIDE);
    assert_true(isinf(studio_psnr(studio)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(random_masks_are_wholly_covered),
        STUDIO_TEST(an_exact_shape_is_one_obj),
        STUDIO_TEST(a_long_thin_limb_is_not_clipped),
        STUDIO_TEST(a_large_limb_has_no_cracks),
        STUDIO_TEST(unturned_and_flipped_limbs_use_no_matrix),
        STUDIO_TEST(a_turned_limb_is_centred_on_its_place),
        STUDIO_TEST(a_soft_white_limb_has_no_dark_fringe),
        STUDIO_TEST(equal_and_flipped_blocks_are_stored_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
