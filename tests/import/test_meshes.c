/* Meshes in a Scene: what they cost, and that they are drawn without seams. */
#include "skeletons.h"

#include "raster/ideal.h"

#include <stdlib.h>

enum { COLUMNS = 8, REACH = 48 };

/* The image "red" on a strip of 64x16 with its middle at the origin, which `lift` bends into a V by
 * frame 10. */
static const char *strip(double lift, const char *keys) {
    Buffer vertices = {.arena = arena}, uvs = vertices, triangles = vertices, lifts = vertices;
    for (int i = 0; i <= COLUMNS; i++) {
        int x = 8 * i - 32, top = 2 * i;
        double u = (double)i / COLUMNS, up = -lift * abs(x) / 32;
        buffer_printf(&vertices, "%d,-8,%d,8,", x, x);
        buffer_printf(&uvs, "%g,0,%g,1,", u, u);
        buffer_printf(&lifts, "0,%g,0,%g,", up, up);
        if (i)
            buffer_printf(&triangles, "%d,%d,%d,%d,%d,%d,", top - 2, top, top - 1, top - 1, top,
                          top + 1);
    }
    return SKELETON(.displays = TEXT(
                        "{'type':'mesh','name':'red','vertices':[%s],'uvs':[%s],'triangles':[%s]}",
                        buffer_text(&vertices), buffer_text(&uvs), buffer_text(&triangles)),
                    .keys = TEXT("'ffd':[{'name':'red','slot':'limb','frame':[{'duration':10,"
                                 "'tweenEasing':0},{'duration':0,'vertices':[%s]}]}]%s",
                                 buffer_text(&lifts), keys));
}

static Image picture(const Scene *scene, int tick) {
    return ideal_render(arena, ideal_create(arena, scene), *pose_of(scene, tick), 0,
                        (Rect){-REACH, -REACH, REACH, REACH});
}

static Rgba pixel_at(Image image, int x, int y) {
    return image.pixels[(y + REACH) * image.width + x + REACH];
}

static void a_mesh_that_only_moves_is_its_image(void **state) {
    (void)state;
    static const char turn[] = "'bone':[{'name':'root','rotateFrame':[{'duration':10,"
                               "'tweenEasing':0},{'duration':0,'rotate':70,'skew':20}]}]";
    write_image("red.png", numbered_image(64, 16));
    const Scene *image = build(SKELETON(.keys = turn)), *mesh = build(strip(0, TEXT(",%s", turn)));
    assert_int_equal(mesh->images.count, 1);
    assert_int_equal(mesh->arts.count, 1);
    assert_same_image(mesh->images.items[0].image, image->images.items[0].image);
    for (int tick = 0; tick <= 60; tick += 20) {
        assert_int_equal(pose_of(mesh, tick)->count, 1);
        for (int corner = 0; corner < 3; corner++) {
            Point at = {corner == 1 ? 64 : 0, corner == 2 ? 16 : 0};
            Point got = affine_apply(pose_of(mesh, tick)->instances->place, at);
            Point wanted = affine_apply(pose_of(image, tick)->instances->place, at);
            assert_near(fabsf(got.x - wanted.x) + fabsf(got.y - wanted.y), 0, 1e-3);
        }
    }
}

static void a_bend_too_small_to_see_costs_nothing(void **state) {
    (void)state;
    assert_true(pose_of(build(strip(2, "")), 0)->count > 1);
    options.scale = 0.1;
    assert_int_equal(pose_of(build(strip(2, "")), 0)->count, 1);
}

/* A crack would show as less alpha, and an overlap as more. */
static void a_bent_mesh_is_drawn_in_place_without_seams(void **state) {
    (void)state;
    write_image("red.png", solid_image(64, 16, (Rgba){255, 0, 0, 128}));
    options.pixel_art = CHOICE_NO;
    const Scene *scene = build(strip(24, ""));
    assert_in_range(pose_of(scene, 60)->count, 2, COLUMNS);
    Image bent = picture(scene, 60);
    for (int x = -30; x < 30; x++) {
        int middle = (int)lround(-0.75 * fabs(x + 0.5));
        for (int y = middle - 6; y < middle + 6; y++)
            assert_in_range(pixel_at(bent, x, y).a, 127, 129);
        assert_int_equal(pixel_at(bent, x, middle - 11).a, 0);
        assert_int_equal(pixel_at(bent, x, middle + 10).a, 0);
    }
}

static void only_what_the_triangles_cover_is_drawn(void **state) {
    (void)state;
    write_image("red.png", solid_image(16, 16, (Rgba){255, 0, 0, 255}));
    Image half =
        picture(build(SKELETON(.displays = "{'type':'mesh','name':'red','triangles':[0,1,2],"
                                           "'vertices':[0,0,16,0,0,16],'uvs':[0,0,1,0,0,1]}")),
                0);
    assert_int_equal(pixel_at(half, 5, 5).a, 255);
    assert_int_equal(pixel_at(half, 10, 10).a, 0);
}

static void a_mesh_is_measured_and_anchored_by_its_pixels(void **state) {
    (void)state;
    Image lower = solid_image(64, 16, (Rgba){255, 0, 0, 255});
    memset(lower.pixels, 0, sizeof(Rgba) * 64 * 8);
    write_image("red.png", lower);
    options.height = 16;
    options.anchor = ANCHOR_FEET;
    const Scene *scene = build(strip(0, ""));
    assert_near(scene->scale, 2, 1e-4);
    assert_near(affine_apply(pose_of(scene, 0)->instances->place, (Point){32, 16}).y, 0, 1e-3);
}

static void a_mesh_with_no_area_draws_nothing(void **state) {
    (void)state;
    const Scene *scene = build(strip(24, ",'bone':[{'name':'root','scaleFrame':[{},{'x':0}]}]"));
    assert_true(pose_of(scene, 0)->count > 0);
    assert_int_equal(pose_of(scene, 30)->count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_mesh_that_only_moves_is_its_image),
        WORKSHOP_TEST(a_bend_too_small_to_see_costs_nothing),
        WORKSHOP_TEST(a_bent_mesh_is_drawn_in_place_without_seams),
        WORKSHOP_TEST(only_what_the_triangles_cover_is_drawn),
        WORKSHOP_TEST(a_mesh_is_measured_and_anchored_by_its_pixels),
        WORKSHOP_TEST(a_mesh_with_no_area_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
