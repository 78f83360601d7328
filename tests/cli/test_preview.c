/* Frames, sheets and the ways of viewing. */
#include "manifest.h"

#include "base/maths.h"

#include <string.h>

enum { BODY_PIXELS = ROBOT_WIDTH * ROBOT_HEIGHT };
static const Rgba clear = {0}, grey = {132, 132, 132, 255};

static Rect bounds_of(Image image, Rgba colour) {
    Rect bounds = {0};
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            if (same_colour(image.pixels[y * image.width + x], colour))
                bounds = rect_union(bounds, (Rect){x, y, x + 1, y + 1});
    return bounds;
}

static void expect_rect(Rect got, Rect wanted) {
    assert_string_equal(
        FORMAT("%d %d %d %d", got.left, got.top, got.right, got.bottom),
        FORMAT("%d %d %d %d", wanted.left, wanted.top, wanted.right, wanted.bottom));
}

/* One frame of robot.scml, with its origin at (50, 40). */
static Image frame_with(const char *flags, int tick) {
    succeed(FORMAT("scml2spr preview robot.scml -o out/ --canvas 100x50 --origin 50,40 %s", flags));
    return read_image(FORMAT("out/%04d.png", tick));
}

static void frames_are_placed_as_asked(void **state) {
    (void)state;
    write_usual_robot();
    Image placed = frame_with("--anim slide", SLIDE_TICKS - 1);
    expect_rect(bounds_of(placed, red), (Rect){54, 8, 70, 40});
    assert_int_equal(count_pixels(placed, clear), 100 * 50 - BODY_PIXELS);
    expect_rect(bounds_of(frame_with("--anim slide --zoom 3", 0), red), (Rect){126, 24, 174, 120});
    assert_int_equal(count_pixels(frame_with("--anim slide --background ffff00", 0), yellow),
                     100 * 50 - BODY_PIXELS);

    succeed("scml2spr preview robot.scml --anim slide -o fit/");
    Image fitted = read_image("fit/0000.png");
    expect_rect((Rect){0, 0, fitted.width, fitted.height}, (Rect){0, 0, 28, ROBOT_HEIGHT});
    succeed("scml2spr preview robot.scml --anim slide -o centred/ --canvas 48x52");
    expect_rect(bounds_of(read_image("centred/0000.png"), red), (Rect){10, 10, 26, 42});
    succeed("scml2spr preview robot.scml --anim slide -o corner/ --origin 0,10");
    expect_rect(bounds_of(read_image("corner/0006.png"), red), (Rect){4, 0, 20, 10});
}

static void show_draws_an_animation_as_it_ships(void **state) {
    (void)state;
    const char *fenn = "\"$SCML2SPR_SOURCE/examples/character/fenn.scml\" --height 48 --vram 16";
    succeed(
        FORMAT("scml2spr convert %s -o a.spr && scml2spr preview a.spr --show hurt -o a/", fenn));
    Ran shown = succeed(FORMAT("scml2spr preview %s --show hurt -o b/ && diff -r a b", fenn));
    assert_null(strstr(shown.err, "--anim converts"));
    Ran alone = succeed(FORMAT("scml2spr preview %s --anim hurt -o c/ && ! diff -r a c", fenn));
    expect_text(alone.err, "--show draws an animation as it ships");
    refuse(1, FORMAT("scml2spr preview %s --anim hurt --show walk -o d/", fenn), "\"hurt\"");
}

static void a_project_looks_like_its_spr(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr convert robot.scml --scale 0.7 -o a.spr && scml2spr preview a.spr -o a/");
    succeed("scml2spr preview robot.scml --scale 0.7 -o b/ && diff -r a b");
    assert_string_equal(succeed("ls a; ls a/wave | wc -l").out, "slide\nwave\n12\n");
    refuse(2, "scml2spr preview a.spr -o c/ --scale 2", "--scale needs a project");
    refuse(2, "scml2spr preview a.spr -o c/ --compare", "--compare needs a project");
    refuse(2, "scml2spr preview a.spr -o c/ --overlay bones", "preview its project");
    refuse(1, "scml2spr preview a.spr -o c/ --anim fly", "\"wave\", \"slide\"");
    refuse(1, "scml2spr preview a.spr -o c/ --canvas 4096x4096 --zoom 9", "lower --zoom");
    refuse(1, "scml2spr preview robot.scml -o robot-blue.png", "would replace the input");
    assert_false(exists("c"));
}

static void old_frames_go_and_other_files_stay(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr preview robot.scml --anim wave -o out/ && echo mine >out/0050.png");
    Ran shorter = succeed("scml2spr preview robot.scml --anim slide -o out");
    expect_text(shorter.err, "out/0050.png: this is no frame of the preview");
    assert_string_equal(succeed("ls out | tail -n 2").out, "0006.png\n0050.png\n");
    succeed("scml2spr preview robot.scml -o out/");
    assert_string_equal(succeed("ls out").out, "0050.png\nslide\nwave\n");
}

static void awkward_names_get_safe_folders(void **state) {
    (void)state;
    write_usual_robot();
    succeed("sed -i \"s|'wave'|'../a'|; s|'slide'|'..:A'|\" robot.scml");
    succeed("scml2spr preview robot.scml -o out/");
    assert_string_equal(succeed("LC_ALL=C ls -A out").out, "_._A-2\n_._a\n");
}

static void skins_mirroring_and_moves_can_be_seen(void **state) {
    (void)state;
    write_usual_robot();
    assert_int_equal(count_pixels(frame_with("--anim 1 --skin sky=blue --wear sky", 0), blue),
                     BODY_PIXELS);
    refuse(1, "scml2spr preview robot.scml -o a/ --skin sky=blue --wear sea",
           "choose from \"sky\"");
    static const struct {
        const char *flags;
        int left;
    } cases[] = {{"--flip", 30},
                 {"--root-motion root", 42},
                 {"--root-motion root --follow", 54},
                 {"--root-motion root --follow --flip", 30}};
    for (int i = 0; i < COUNT_OF(cases) * 2; i++) {
        const char *flags =
            FORMAT("--anim slide --pixel-art %s %s", cases[i / 2].flags, i % 2 ? "--ideal" : "");
        assert_int_equal(bounds_of(frame_with(flags, SLIDE_TICKS - 1), red).left,
                         cases[i / 2].left);
    }
}

static void compare_is_the_ideal_beside_the_console(void **state) {
    (void)state;
    write_usual_robot();
    /* As pixel art the two halves would be the same. */
    Image ideal = frame_with("--anim wave --no-pixel-art --ideal", 3);
    Image console = frame_with("--anim wave --no-pixel-art", 3);
    Image both = frame_with("--anim wave --no-pixel-art --compare", 3);
    size_t row = sizeof(Rgba) * (size_t)ideal.width;
    assert_memory_not_equal(ideal.pixels, console.pixels, row * (size_t)ideal.height);
    for (int y = 0; y < both.height; y++) {
        assert_memory_equal(both.pixels + y * both.width, ideal.pixels + y * ideal.width, row);
        assert_memory_equal(both.pixels + (y + 1) * both.width - console.width,
                            console.pixels + y * console.width, row);
    }
    succeed("scml2spr preview robot.scml -o m/ --mirror slide --pixel-art --compare");
    Image copy = read_image("m/slide_mirrored/0006.png");
    Rect reds = bounds_of(copy, red);
    assert_int_equal(count_pixels(copy, red), 2 * BODY_PIXELS);
    assert_int_equal(copy.width - reds.right - reds.left, 12);
    succeed("scml2spr preview robot.scml -o big.png --ideal --scale 2 --line-cycles 8");
}

static void limbs_and_tiles_can_be_seen(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr preview robot.scml --pixel-art --limbs -o out/");
    assert_string_equal(succeed("echo out/*/*").out, "out/slide/body out/wave/arm out/wave/body\n");
    Image arm = read_image("out/wave/arm/0000.png"), body = read_image("out/wave/body/0000.png");
    assert_int_equal(count_pixels(arm, green), 12 * 4);
    assert_int_equal(count_pixels(arm, red), 0);
    assert_int_equal(bounds_of(body, red).right, bounds_of(arm, green).left);
    succeed("scml2spr preview robot.scml --anim slide --atlas --zoom 2 -o atlas.png");
    assert_int_equal(count_pixels(read_image("atlas.png"), red), 4 * BODY_PIXELS);
}

static void overlays_mark_the_right_places(void **state) {
    (void)state;
    write_usual_robot();
    const Rgba hit = {255, 40, 40, 255}, obj = {40, 230, 90, 255}, bone = {255, 255, 255, 255};
    const Rgba point = {255, 60, 255, 255}, cue = {255, 240, 60, 255};
    Image boxes = frame_with("--anim wave --overlay boxes", 3);
    expect_rect(bounds_of(boxes, hit), (Rect){80, 24, 90, 30});
    expect_rect(bounds_of(boxes, point), (Rect){27, 17, 40, 24});
    assert_true(count_pixels(boxes, cue) > 0);
    assert_int_equal(count_pixels(read_image("out/0002.png"), cue), 0);
    expect_rect(bounds_of(frame_with("--anim wave --overlay boxes --flip --ideal", 3), hit),
                (Rect){10, 24, 20, 30});
    expect_rect(bounds_of(frame_with("--anim slide --overlay objs", 0), obj),
                (Rect){42, 8, 58, 40});
    assert_int_equal(bounds_of(frame_with("--anim slide --overlay bones", 6), bone).right, 69);
    Image onion = frame_with("--anim slide --overlay onion", 3);
    expect_rect(bounds_of(onion, (Rgba){255, 40, 40, 140}), (Rect){46, 8, 48, 40});
    expect_rect(bounds_of(onion, (Rgba){30, 110, 255, 140}), (Rect){64, 8, 66, 40});
}

static void a_sheet_has_labelled_cells(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr preview robot.scml --anim slide -o all.png");
    Image sheet = read_image("all.png");
    assert_int_equal(count_pixels(sheet, red), SLIDE_TICKS * BODY_PIXELS);
    assert_true(count_pixels(sheet, grey) > 0);
    assert_true(bounds_of(sheet, (Rgba){240, 240, 240, 255}).bottom <= bounds_of(sheet, red).top);
    assert_true(count_pixels(sheet, (Rgba){240, 240, 240, 255}) > 100);
    succeed("scml2spr preview robot.scml --hide arm --cells 3 -o few.PNG");
    assert_int_equal(count_pixels(read_image("few.PNG"), red), 6 * BODY_PIXELS);
}

static void a_file_with_no_animations_shows_its_pages(void **state) {
    (void)state;
    Buffer spr = {.arena = test_arena};
    buffer_append(&spr, "CMAP\x08\0\0\0\x02\0\0\0\0\0\x1F\0TILE\x04\x01\0\0\x04\0\0\0", 28);
    memset(buffer_extend(&spr, 256), 1, 256);
    write_bytes("tiles.spr", buffer_bytes(&spr));
    succeed("scml2spr preview tiles.spr -o pages/ && scml2spr preview tiles.spr -o a.png --zoom 2");
    assert_int_equal(count_pixels(read_image("pages/page-00.png"), red), 256);
    assert_int_equal(count_pixels(read_image("a.png"), red), 1024);
    parse_json(succeed("scml2spr info tiles.spr --json").out);
    refuse(1, "scml2spr preview tiles.spr -o a.gif", "it has no animations to play");
    refuse(1, "scml2spr preview tiles.spr -o a.png --anim 0", "it has no animations to play");
}

static void a_tint_a_ghost_and_a_dropped_limb(void **state) {
    (void)state;
    write_usual_robot();
    assert_int_equal(count_pixels(frame_with("--anim slide --tint ffff00,16", 0), yellow),
                     BODY_PIXELS);
    assert_int_equal(
        count_pixels(frame_with("--anim slide --tint 000000", 0), (Rgba){132, 0, 0, 255}),
        BODY_PIXELS);
    assert_int_equal(
        count_pixels(frame_with("--anim slide --translucent", 0), (Rgba){255, 0, 0, 128}),
        BODY_PIXELS);
    assert_true(count_pixels(frame_with("--anim wave --keep arm", 0), green) > 0);
    assert_int_equal(count_pixels(frame_with("--anim wave --keep arm --drop arm", 0), green), 0);
    refuse(2, "scml2spr preview robot.scml --drop arm -o a.png", "converted with --keep");
    refuse(1, "scml2spr preview robot.scml --keep arm --drop leg -o a.png", "\"arm\"");
    refuse(2, "scml2spr preview robot.scml --tint ffffff,17 -o a.png", "from 0 to 16");
    refuse(2, "scml2spr preview robot.scml --tint ffffff --compare -o a.png", "cannot go with");
    refuse(2, "scml2spr preview robot.scml --tint ffffff -o a.html", "a page cannot");
}

static void seek_and_speed_choose_the_ticks(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr convert robot.scml -o a.spr && for anim in wave slide; do "
            "scml2spr preview a.spr --show $anim -o $anim/ && "
            "scml2spr preview a.spr --show $anim --speed -2 -o back-$anim/ && "
            "scml2spr preview a.spr --show $anim --seek 4 -o late-$anim/; done");
    assert_true(same_contents("back-wave/0001.png", "wave/0010.png"));
    assert_true(exists("back-wave/0005.png") && !exists("back-wave/0006.png"));
    assert_true(same_contents("back-slide/0000.png", "slide/0006.png"));
    assert_true(same_contents("back-slide/0003.png", "slide/0000.png"));
    assert_true(same_contents("late-wave/0009.png", "wave/0001.png"));
    assert_true(same_contents("late-slide/0002.png", "slide/0006.png"));
    assert_false(exists("late-slide/0003.png"));
    refuse(2, "scml2spr preview a.spr --speed 0 -o a.png", "0.0625");
}

static void an_aimed_bone_turns_its_limbs(void **state) {
    (void)state;
    write_usual_robot();
    Rect turned = bounds_of(frame_with("--anim slide --aim root --turn root=90", 0), red);
    assert_in_range(turned.right, 49, 51);
    assert_int_equal(rect_width(turned), ROBOT_HEIGHT);
    assert_int_equal(rect_height(turned), ROBOT_WIDTH);
    Rect flipped = bounds_of(frame_with("--anim slide --aim root --turn root=90 --flip", 0), red);
    expect_rect(flipped, (Rect){100 - turned.right, turned.top, 100 - turned.left, turned.bottom});
    succeed("scml2spr convert robot.scml --aim root -o a.spr --header a.h && "
            "grep -q 'A_AIM_ROOT = 0' a.h && scml2spr dump a.spr | grep -q '.aim0=1 mask 0007'");
    refuse(2, "scml2spr preview robot.scml --turn root=90 -o a.png", "converted with --aim");
    refuse(1, "scml2spr convert robot.scml --aim arm -o a.spr", "\"root\"");
    refuse(2, "scml2spr convert robot.scml --aim root --matrices 0 -o a.spr", "--matrices 0");
    refuse(2, "scml2spr convert robot.scml --aim root --target geds -o a.spr", "no matrices");
}

static void a_group_can_be_sorted_by_y(void **state) {
    (void)state;
    write_usual_robot();
    write_robot(".", "other", ROBOT_HEIGHT, yellow);
    write_manifest("'groups': {'g': {}}, 'assets': ["
                   "{'project': 'robot.scml', 'group': 'g', 'play': 'slide', 'at': [[50, 50]]},"
                   "{'project': 'other.scml', 'group': 'g', 'play': 'slide', 'at': [[50, 54]]}]");
    succeed("scml2spr preview m.json -o listed/ && scml2spr preview m.json --sort-by-y -o "
            "sorted/");
    assert_int_equal(count_pixels(read_image("listed/0000.png"), red), BODY_PIXELS);
    assert_int_equal(count_pixels(read_image("sorted/0000.png"), yellow), BODY_PIXELS);
    refuse(2, "scml2spr preview robot.spr --sort-by-y -o a.png", "a manifest's group");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(frames_are_placed_as_asked),
        TEST(a_project_looks_like_its_spr),
        TEST(show_draws_an_animation_as_it_ships),
        TEST(old_frames_go_and_other_files_stay),
        TEST(awkward_names_get_safe_folders),
        TEST(skins_mirroring_and_moves_can_be_seen),
        TEST(compare_is_the_ideal_beside_the_console),
        TEST(limbs_and_tiles_can_be_seen),
        TEST(overlays_mark_the_right_places),
        TEST(a_sheet_has_labelled_cells),
        TEST(a_file_with_no_animations_shows_its_pages),
        TEST(a_tint_a_ghost_and_a_dropped_limb),
        TEST(seek_and_speed_choose_the_ticks),
        TEST(an_aimed_bone_turns_its_limbs),
        TEST(a_group_can_be_sorted_by_y),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
