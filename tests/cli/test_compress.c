/* `--compress`, `--decode`, `--bpp auto` and `--auto`, and every command on what they write. */
#include "robot.h"

#include "base/maths.h"
#include "hardware/ds.h"

#include <scml2spr/scml2spr.h>
#include <stdlib.h>
#include <string.h>

static const char *example(const char *flags) {
    return FORMAT("'%s/examples/character/fenn.scml' --height 48 --anim walk --anim roll %s",
                  getenv("SCML2SPR_SOURCE"), flags);
}

static Ran convert(const char *flags) {
    return succeed(FORMAT("scml2spr convert %s -o a.spr --json --score", example(flags)));
}

static const cJSON *figures(const char *flags) {
    return parse_json(convert(flags).out);
}

static bool is_compressed(const cJSON *result) {
    return cJSON_IsTrue(json_at(result, "compressed"));
}

static void the_same_bytes_buy_a_better_picture(void **state) {
    (void)state;
    const cJSON *raw = figures("--stream --bpp 4 --size 32");
    const cJSON *compressed = figures("--compress --bpp 4 --size 32");
    assert_true(!is_compressed(raw) && is_compressed(compressed));
    assert_in_range(read_bytes("a.spr").size, 28 * KB, 32 * KB);
    assert_true(number_at(compressed, "score/db") > number_at(raw, "score/db") + 0.5);
    succeed("mv a.spr b.spr");
    convert("--compress --bpp 4 --size 32 --jobs 1");
    assert_true(same_contents("a.spr", "b.spr"));
}

static void decode_bounds_the_time(void **state) {
    (void)state;
    assert_true(number_at(figures("--compress --effort 0"), "decode_percent") > 4);
    const cJSON *hurried = figures("--compress --effort 0 --decode 4");
    assert_true(is_compressed(hurried) && number_at(hurried, "decode_percent") <= 4);
    Ran hopeless = convert("--compress --effort 0 --decode 1");
    assert_false(is_compressed(parse_json(hopeless.out)));
    expect_text(hopeless.err, "could not be decoded within --decode 1");
}

static void auto_compresses_only_what_would_not_fit_raw(void **state) {
    (void)state;
    Ran ample = convert("--auto");
    assert_false(is_compressed(parse_json(ample.out)));
    expect_text(succeed("scml2spr dump a.spr").out, "format 1.0");
    assert_null(strstr(ample.err, "spr_enable_decoding"));
    Ran tight = convert("--auto --size 32");
    assert_true(is_compressed(parse_json(tight.out)));
    expect_text(tight.err, "the game must call spr_enable_decoding");
    assert_false(is_compressed(figures("--auto --size 32 --no-compress")));
    assert_true(number_at(figures("--bpp 8 --auto --size 32"), "bpp") == 8);
}

static void bpp_auto_takes_the_better_picture(void **state) {
    (void)state;
    assert_true(number_at(figures("--bpp auto --no-stream --vram 16"), "bpp") == 4);
    assert_true(number_at(figures("--bpp auto --stream"), "bpp") == 8);
    assert_true(number_at(figures("--bpp auto --target geds --effort 0"), "bpp") == 8);
    write_usual_robot();
    const char *exact = succeed("scml2spr convert robot.scml -o a.spr --auto --json").out;
    assert_true(number_at(parse_json(exact), "bpp") == 4);
}

static void giving_something_up_mentions_auto(void **state) {
    (void)state;
    expect_text(convert("--size 10").err, "--auto may give a better picture");
    assert_null(strstr(convert("--size 10 --auto").err, "--auto may"));
    assert_null(strstr(convert("").err, "--auto may"));
}

static void mistakes_are_named(void **state) {
    (void)state;
    write_usual_robot();
    static const char *const mistakes[][2] = {
        {"--compress --no-stream", "cannot go with --no-stream"},
        {"--compress --target geds", "libgeds has no decoder"},
        {"--compress --decode 0", "--decode takes"},
        {"--compress --decode 101", "not \"101\""},
        {"--bpp 0", "not \"0\""},
        {"--bpp automatic", "not \"automatic\""}};
    for (int i = 0; i < COUNT_OF(mistakes); i++)
        refuse(2, FORMAT("scml2spr convert robot.scml -o a.spr %s", mistakes[i][0]),
               mistakes[i][1]);
}

static void pixel_art_stays_exact(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr preview robot.scml --stream --skin b=blue -o raw.png && "
            "scml2spr preview robot.scml --compress --skin b=blue -o compressed.png");
    assert_true(same_contents("raw.png", "compressed.png"));
}

static void every_command_takes_a_compressed_file(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr convert robot.scml --compress -o a.spr --header a.h --c-array a.c");
    const cJSON *info = parse_json(succeed("scml2spr info a.spr --json").out);
    expect_text(succeed("scml2spr info a.spr").out, "streamed, compressed");
    const char *header = succeed("cat a.h").out;
    expect_text(header, "#define A_COMPRESSED 1 ");
    expect_text(header, FORMAT("#define A_DECODING_BYTES %d ", (int)number_at(info, "vram_bytes")));
    expect_text(succeed("cat a.c").out, "a_spr_size");
    expect_text(succeed("scml2spr dump a.spr").out, "format 2.0");
    expect_text(succeed("scml2spr dump a.spr --json").out, "HUF8");
    succeed("scml2spr split a.spr -o parts/ && scml2spr merge parts/ -o merged.spr");
    assert_true(same_contents("a.spr", "merged.spr"));
    succeed("scml2spr preview a.spr -o file.png && scml2spr preview robot.scml -o project.png");
    assert_true(same_contents("file.png", "project.png"));
    succeed("scml2spr preview a.spr -o a.html");

    Bytes spr = read_bytes("a.spr");
    s2s_report *report = s2s_report_create();
    s2s_sprite *sprite = s2s_sprite_open(spr.data, spr.size, report);
    double percent = 100.0 *
                     (double)s2s_sprite_figure(sprite, S2S_ALL_ANIMATIONS, S2S_FIGURE_DECODE_TIME) /
                     BUS_CYCLES_PER_TICK;
    assert_true(percent > 0 && fabs(number_at(info, "decode_percent") - percent) < 0.1);
    s2s_sprite_destroy(sprite);
    s2s_report_destroy(report);
}

static void a_manifest_has_the_same_keys(void **state) {
    (void)state;
    write_usual_robot();
    write_text("m.json", "{\"version\": 1, \"assets\": [{\"project\": \"robot.scml\", "
                         "\"auto\": true, \"bpp\": \"auto\", \"compress\": true, \"decode\": 9}]}");
    succeed("scml2spr build m.json && "
            "scml2spr convert robot.scml -o a.spr --auto --compress --decode 9");
    assert_true(same_contents("a.spr", "robot.spr"));
    expect_text(succeed("scml2spr info robot.spr").out, "4bpp, streamed, compressed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_same_bytes_buy_a_better_picture),
        TEST(decode_bounds_the_time),
        TEST(auto_compresses_only_what_would_not_fit_raw),
        TEST(bpp_auto_takes_the_better_picture),
        TEST(giving_something_up_mentions_auto),
        TEST(mistakes_are_named),
        TEST(pixel_art_stays_exact),
        TEST(every_command_takes_a_compressed_file),
        TEST(a_manifest_has_the_same_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
