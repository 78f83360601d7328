/* `--palette`. The files in palettes/ hold the same 16 colours. */
#include "robot.h"

#include "base/maths.h"
#include "importers/palette/palette.h"

#include <png.h>

enum { SAMPLE_COLOURS = 16 };

static void copy_samples(void) {
    succeed("cp -r \"$SCML2SPR_SOURCE/tests/cli/palettes\" . && chmod u+w palettes");
}

static PaletteFile load_in_silence(const char *path) {
    PaletteFile palette;
    Report *report = s2s_report_create();
    palette_load(test_arena, path, &palette, report);
    const s2s_message *message = s2s_report_message(report, 0);
    const char *said = FORMAT("%s", message ? message->text : "");
    s2s_report_destroy(report);
    assert_string_equal(said, "");
    return palette;
}

static void expect_sample_colours(const char *path, int count) {
    PaletteFile palette = load_in_silence(path);
    const uint8_t *rgb = read_bytes("palettes/rgb24.pal").data;
    assert_int_equal(palette.count, count);
    for (int i = 0; i < SAMPLE_COLOURS; i++, rgb += 3)
        assert_int_equal(palette.colors[i], rgb555_from_rgba((Rgba){rgb[0], rgb[1], rgb[2], 0}));
}

static void every_format_gives_the_same_colours(void **state) {
    (void)state;
    static const char *const names[] = {"ref.gpl", "lospec.hex", "paintnet.txt", "ps.act",
                                        "ps.aco",  "riff.pal",   "idx.bmp",      "idx.gif"};
    copy_samples();
    for (int i = 0; i < COUNT_OF(names); i++)
        expect_sample_colours(FORMAT("palettes/%s", names[i]), SAMPLE_COLOURS);
    succeed("head -c 768 palettes/ps.act >bare.act");
    expect_sample_colours("bare.act", PALETTE_MAX_COLORS);
}

static void text_is_read_however_it_was_saved(void **state) {
    (void)state;
    static const char *const edits[] = {
        "tr -d '\\n' <lospec.hex",
        "tr '\\n' '\\r' <ref.gpl",
        "iconv -t UTF-16 lospec.hex",
        "iconv -t UTF-16 ref.gpl",
        "printf '\\357\\273\\277\\n'; cat ref.gpl",
        "echo '# ours'; sed 's/^/  #/' lospec.hex | tr a-f A-F",
        "sed 's/^/0x/' lospec.hex | tr '\\r\\n' ', '",
        "cat lospec.hex; yes '' | head -c 640", /* the size of an .act */
    };
    copy_samples();
    for (int i = 0; i < COUNT_OF(edits); i++) {
        succeed(FORMAT("(cd palettes; %s) >p && test -s p", edits[i]));
        expect_sample_colours("p", SAMPLE_COLOURS);
    }
}

static void raw_colours_may_have_bit_15_clear_or_set(void **state) {
    (void)state;
    copy_samples();
    PaletteFile sample = load_in_silence("palettes/ref.gpl");
    for (unsigned opaque = 0; opaque <= 1; opaque++) {
        Buffer raw = {.arena = test_arena};
        for (int i = 0; i < 3 * SAMPLE_COLOURS; i++)
            buffer_u16(&raw, sample.colors[i] | (i ? opaque << 15 : 0));
        write_bytes("raw.bin", buffer_bytes(&raw));
        expect_sample_colours("raw.bin", 3 * SAMPLE_COLOURS);
    }
}

static void doubtful_palettes_draw_a_warning(void **state) {
    (void)state;
    copy_samples();
    write_usual_robot();
    const char *convert = "scml2spr convert robot.scml -o a.spr --palette p";
    succeed("cat palettes/rgb24.pal >p && truncate -s 512 p");
    expect_text(succeed(convert).err, "warning: p: it is read as raw RGB555");
    succeed("(head -c 771 palettes/ps.act; printf '\\5') >p && test -s p");
    expect_text(succeed(convert).err, "warning: p: its transparent colour is entry 5");
}

static void expect_palette_is_used(const char *palette, Rgba body) {
    succeed(FORMAT("scml2spr preview robot.scml --palette %s --anim slide -o out/", palette));
    assert_int_equal(count_pixels(read_image("out/0000.png"), body), ROBOT_WIDTH * ROBOT_HEIGHT);
}

static void palettes_come_in_many_formats(void **state) {
    (void)state;
    write_usual_robot();
    write_bytes("raw.pal", (Bytes){(const uint8_t[]){0x1F, 0, 0x10, 0x80, 0, 0x7C}, 6});
    expect_palette_is_used("raw.pal", rgba_from_rgb555(0x10));
    write_text("jasc.pal", "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n255 255 0\r\n");
    expect_palette_is_used("jasc.pal", yellow);
    write_text("a.gpl", "GIMP Palette\nName: a\nColumns: 2\n#\n0 0 0\tclear\n  0 255 0 leaf");
    expect_palette_is_used("a.gpl", green);
    expect_palette_is_used("robot-blue.png", blue);
    write_robot(".", "other", ROBOT_HEIGHT, yellow);
    succeed("scml2spr convert other.scml --anim slide -o other.spr");
    expect_palette_is_used("other.spr", yellow);
}

static void an_indexed_png_keeps_its_indices(void **state) {
    (void)state;
    write_usual_robot();
    const Rgba table[] = {red, yellow};
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = 1,
                     .height = 1,
                     .format = PNG_FORMAT_RGBA_COLORMAP,
                     .colormap_entries = COUNT_OF(table)};
    assert_true(png_image_write_to_file(&png, "indexed.png", 0, (uint8_t[]){0}, 0, table));
    expect_palette_is_used("indexed.png", yellow);
}

static void bad_palettes_are_explained(void **state) {
    (void)state;
    copy_samples();
    write_usual_robot();
    static const char *const cases[][2] = {
        {"printf odd", "p:1: it is no palette"},
        {"printf '\\037\\174'", "no colour besides entry 0"},
        {":", "p: the file is empty"},
        {"printf 'Our colours are red and blue'",
         "p:1: it is no palette that can be read: it is text"},
        {"printf 'ff00ff\\r\\n\\r\\n12345\\r\\n'",
         "p:3: a colour is six hex digits, not \"12345\""},
        {"printf 'ff00ffff\\n112233ff\\n'", "p:1: eight digits could have the alpha first or last"},
        {"cat palettes/rgb24.pal", "raw RGB with 3 bytes a colour"},
        {"head -c 45 palettes/rgb24.pal", "raw RGB with 3 bytes a colour"},
        {"tail -c 64 palettes/riff.pal", "raw RGBA with 4 bytes a colour"},
        {"head -c 40 palettes/rgb24.pal", "in an unknown format"},
        {"head -c 60 palettes/riff.pal", "this RIFF palette is cut short"},
        {"head -c 60 palettes/idx.bmp", "this BMP is cut short"},
        {"head -c 30 palettes/idx.gif", "this GIF is cut short"},
        {"head -c 5 palettes/ps.aco; printf '\\2'; tail -c +7 palettes/ps.aco", "is not RGB"},
        {"head -c 768 palettes/ps.act; printf '\\2\\0\\0\\0'", "claims 512 colours"},
        {"printf 'ASEF\\0\\1\\0\\0'", "an Adobe swatch exchange file"},
        {"printf 'PK\\3\\4\\0\\0'", "it is a zip archive; unpack it first"},
        {"printf 'GIMP Palette\\n0 0 0\\n1 2 300'", "p:3: a colour is three numbers"},
        {"echo GIMP Palette; yes 1 2 3 | head -n 257", "p:258: it has too many colours"},
        {"head -c 40 robot-arm.png", "p: "},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        refuse(1, FORMAT("(%s) >p; scml2spr convert robot.scml -o a.spr --palette p", cases[i][0]),
               cases[i][1]);
    refuse(1, "scml2spr convert robot.scml -o robot-blue.png --palette robot-blue.png",
           "would replace the input");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_format_gives_the_same_colours),
        TEST(text_is_read_however_it_was_saved),
        TEST(raw_colours_may_have_bit_15_clear_or_set),
        TEST(doubtful_palettes_draw_a_warning),
        TEST(palettes_come_in_many_formats),
        TEST(an_indexed_png_keeps_its_indices),
        TEST(bad_palettes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
