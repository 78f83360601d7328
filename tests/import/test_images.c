/* Finding images, reading every kind of PNG, and atlases. */
#include "exporters/png/png.h"
#include "importers/image/png.h"
#include "workshop.h"

#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIDE = 9 };

typedef struct {
    int colour_type, depth;
    bool interlaced, keyed; /* `keyed` puts the transparency in a tRNS chunk */
} PngForm;

static const char *showing(const char *name) {
    const char *timeline = "><key><object folder='0' file='0'/></key>";
    return replaced(project_with(animation_with("length='20'", "", timeline, NULL)), "red.png",
                    name);
}

static Image shown_image(const char *project) {
    return build(project)->images.items[0].image;
}

/* Four greys, which every form can hold. The black ones are clear. */
static int level_at(int x, int y) {
    return (x + 2 * y + x * y) % 4;
}

static void append_png_data(png_structp png, png_bytep data, size_t size) {
    buffer_append(png_get_io_ptr(png), data, size);
}

/* A byte for each sample, or two at 16 bits. */
static png_bytep row_in_form(PngForm form, int y) {
    Buffer row = {.arena = arena};
    bool indexed = form.colour_type == PNG_COLOR_TYPE_PALETTE;
    int channels = !indexed && form.colour_type & PNG_COLOR_MASK_COLOR ? 3 : 1;
    for (int x = 0; x < SIDE; x++) {
        int level = level_at(x, y), bytes = form.depth == 16 ? 2 : 1;
        for (int i = 0; i < channels * bytes; i++)
            buffer_u8(&row, indexed ? level : level * ((1 << min_int(form.depth, 8)) - 1) / 3);
        for (int i = 0; form.colour_type & PNG_COLOR_MASK_ALPHA && i < bytes; i++)
            buffer_u8(&row, level ? 255 : 0);
    }
    return row.data;
}

static Bytes png_in_form(PngForm form) {
    static const png_color greys[] = {{0, 0, 0}, {85, 85, 85}, {170, 170, 170}, {255, 255, 255}};
    Buffer out = {.arena = arena};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &out, append_png_data, NULL);
    png_set_IHDR(png, info, SIDE, SIDE, form.depth, form.colour_type, form.interlaced, 0, 0);
    png_set_gAMA(png, info, 1.0); /* a reader that obeyed this would brighten the greys */
    if (form.colour_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, greys, COUNT_OF(greys));
    if (form.keyed) png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    png_bytep rows[SIDE];
    for (int y = 0; y < SIDE; y++) rows[y] = row_in_form(form, y);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    return buffer_bytes(&out);
}

static void every_kind_of_png_gives_the_same_picture(void **state) {
    (void)state;
    static const int types[][2] = {
        {PNG_COLOR_TYPE_PALETTE, 2}, {PNG_COLOR_TYPE_PALETTE, 8}, {PNG_COLOR_TYPE_GRAY, 2},
        {PNG_COLOR_TYPE_GRAY, 4},    {PNG_COLOR_TYPE_GRAY, 8},    {PNG_COLOR_TYPE_GRAY, 16},
        {PNG_COLOR_TYPE_GA, 8},      {PNG_COLOR_TYPE_GA, 16},     {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16}};
    for (int i = 0; i < 4 * COUNT_OF(types); i++) {
        bool has_alpha = types[i / 4][0] & PNG_COLOR_MASK_ALPHA;
        PngForm form = {types[i / 4][0], types[i / 4][1], i & 1, (i & 2) && !has_alpha};
        Image image, wanted = image_create(arena, SIDE, SIDE);
        for (int p = 0; p < SIDE * SIDE; p++) {
            uint8_t grey = (uint8_t)(85 * level_at(p % SIDE, p / SIDE));
            wanted.pixels[p] =
                (Rgba){grey, grey, grey, !grey && (has_alpha || form.keyed) ? 0 : 255};
        }
        assert_null(decode_png(arena, png_in_form(form), &image));
        assert_same_image(image, wanted);
    }
}

static void a_palette_is_read_in_its_own_order(void **state) {
    (void)state;
    Image palette;
    assert_null(decode_png_palette(
        arena, png_in_form((PngForm){PNG_COLOR_TYPE_PALETTE, 8, false, true}), &palette));
    assert_true(palette.width == 4 && palette.pixels[0].a == 0 && palette.pixels[2].g == 170);
    assert_null(decode_png_palette(arena, png_in_form((PngForm){PNG_COLOR_TYPE_RGB, .depth = 8}),
                                   &palette));
    assert_int_equal(palette.width, 0);
}

static void assert_image_refused(Bytes contents, const char *cause) {
    write_bytes("bad.png", contents);
    assert_refused(showing("bad.png"), S2S_KIND_INPUT, TEXT("\"bad.png\" (line 2): %s", cause));
}

static void what_is_not_a_sound_png_is_called_what_it_is(void **state) {
    (void)state;
    assert_image_refused(bytes_of("\xFF\xD8\xFF\xE0JFIF"), "it is a JPEG, not a PNG");
    assert_image_refused(bytes_of("GIF89a"), "it is a GIF");
    assert_image_refused(bytes_of("version https://git-lfs"), "it is a Git LFS pointer");
    assert_image_refused(bytes_of("words"), "it is not a PNG");
    assert_image_refused(bytes_of(""), "it is empty");
    Bytes png = encode_png(arena, numbered_image(40, 40));
    assert_image_refused((Bytes){png.data, 12}, "the PNG is cut short");
    assert_image_refused((Bytes){png.data, png.size - 30}, "the PNG is damaged: it is cut short");
    uint8_t *copy = arena_copy(arena, png.data, png.size, 1);
    copy[png.size - 30] ^= 0x55;
    assert_image_refused((Bytes){copy, png.size}, "the PNG is damaged: ");
    copy[15] = 'X';
    assert_image_refused((Bytes){copy, png.size}, "the PNG's header is damaged");
    store_u32(copy + 12, load_u32((const uint8_t *)"CgBI"));
    assert_image_refused((Bytes){copy, png.size}, "it is an Xcode-compressed PNG");
}

static void paths_are_found_as_windows_and_macos_find_them(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"a/My Arm.png", "a\\My Arm.png"},
        {"b/arm.png", "/b//./arm.png"},
        {"c/Left/ARM.png", "C/left/arm.PNG"},
        {"d/t\u00EAte.png", "d/te\u0302te.png"},
        {"e/E\u0301pe\u0301e.png", "e/\u00E9P\u00C9E.png"},
        {"f/\u0420\u0423\u041A\u0410 \u0439.png", "f/\u0440\u0443\u043A\u0430 \u0438\u0306.png"},
        {"g/\u304B\u3099\u1111\u1161\u11AF.png", "g/\u304C\uD314.png"},
        {"h/vi\u1EC7t.png", "h/vie\u0323\u0302t.png"},
        {"i/t\xEAte.png", "i/t\u00EAte.png"},
        {"j/arm.png", "a/../J/arm.png"},
        {"n/\u0531\u1E02\u03A3.png", "n/\u0561b\u0307\u03C2.png"},
        {"o/vi\u1EC7t.png", "o/vie\u0302\u0323t.png"},
        {"l/arm.png", "l/arm"},
        {"m/Arm.v2.PNG", "m/arm.v2"},
        {"a.png", "a"}, /* which is a folder too */
        {"k/arm.png", "D:\\Art\\Hero\\k\\arm.png"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        write_image(names[i][0], numbered_image(i + 1, 3));
        const Scene *scene = build(showing(names[i][1]));
        assert_int_equal(scene->images.items[0].image.width, i + 1);
        assert_string_equal(scene->images.items[0].name, names[i][1]);
    }
    write_image("c/Left/arm.png", numbered_image(30, 3));
    assert_int_equal(shown_image(showing("c/Left/arm.png")).width, 30);
}

static void a_path_may_leave_the_folder_but_only_for_a_regular_file(void **state) {
    (void)state;
    write_bytes("inner/hero.scml", bytes_of(showing("../red.png")));
    const Project *project = project_load(arena, "inner/hero.scml", &options, report);
    assert_string_equal(scene_build(arena, project, &options, report)->inputs.items[1],
                        "inner/../red.png");
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    assert_refused(showing("pipe.png"), S2S_KIND_INPUT, "it is not a regular file");
    assert_refused(showing("inner"), S2S_KIND_INPUT, "it is a folder");
}

static void only_drawn_images_matter_and_all_are_listed(void **state) {
    (void)state;
    const char *stale =
        replaced(showing("RED.png"), "name='RED", "width='999' height='0' name='RED");
    unlink("blue.png");
    const Scene *scene = build(stale);
    assert_int_equal(scene->images.items[0].image.width, 16);
    assert_string_equal(names_quoted(arena, &scene->inputs), "\"hero.scml\", \"red.png\"");
    assert_string_equal(names_quoted(arena, &scene->probes), "\"RED.png\", \".\"");
    build(replaced(everything(), "file=\"1\"", "file=\"1\" a=\"0\""));
    unlink("red.png");
    assert_refused(everything(), S2S_KIND_INPUT,
                   "hero.scml:5: entity \"hero\": 2 images are drawn but cannot be read:\n"
                   "  \"red.png\" (line 5): it is missing\n  \"blue.png\" (line 6): it is missing");
}

/* A 7x6 image whose middle 4x3, at (2, 1), is all that shows. */
static Image trimmed_image(void) {
    Image image = numbered_image(7, 6);
    for (int i = 0; i < 7 * 6; i++)
        if (i % 7 < 2 || i % 7 >= 6 || i / 7 < 1 || i / 7 >= 4) image.pixels[i] = (Rgba){0};
    return image;
}

/* That middle twice: as it is at (1, 1), and turned clockwise at (8, 2). */
static void write_sheet(const char *path) {
    Image sheet = solid_image(12, 8, (Rgba){9, 9, 9, 255}), image = trimmed_image();
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 4; x++) {
            Rgba pixel = image.pixels[(1 + y) * 7 + 2 + x];
            sheet.pixels[(1 + y) * 12 + 1 + x] = sheet.pixels[(2 + x) * 12 + 10 - y] = pixel;
        }
    }
    write_image(path, sheet);
}

static const char *frame_json(bool rotated) {
    return TEXT("\"frame\": {\"x\": %d, \"y\": %d, \"w\": 4, \"h\": 3}, \"rotated\": %s, "
                "\"spriteSourceSize\": {\"x\": 2, \"y\": 1}, \"sourceSize\": {\"w\": 7, \"h\": 6}",
                rotated ? 8 : 1, rotated ? 2 : 1, rotated ? "\"true\"" : "false");
}

static const char *atlas_json(const char *name, bool rotated) {
    return TEXT("{\"frames\": {\"%s\": {%s}}, \"meta\": {\"image\": \"sheet.png\"}}", name,
                frame_json(rotated));
}

static const char *with_atlas(const char *project, const char *atlas) {
    return replaced(
        project, "<folder id='0'>",
        TEXT("<atlas><i name='other.json'/><i name='%s'/></atlas><folder atlas='1'>", atlas));
}

static void an_atlas_gives_the_scene_that_loose_files_give(void **state) {
    (void)state;
    write_image("art/arm.png", trimmed_image());
    const Scene *loose = build(showing("art/arm.png"));
    write_image("art/arm.png", numbered_image(1, 1)); /* the named atlas comes first */
    write_sheet("packed/sheet.png");
    const char *forms[] = {
        atlas_json("art/arm.png", false), atlas_json("Art/Arm", true),
        TEXT("{\"frames\": [{\"filename\": \"art/arm.png\", %s}]}", frame_json(true)),
        TEXT("{\"textures\": [{\"image\": \"absent.png\", \"frames\": []}, {\"image\": "
             "\"sheet.png\","
             "\"frames\": [{\"filename\": \"art/arm.png\", %s}]}]}",
             frame_json(false))};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        write_bytes("packed/sheet.json", bytes_of(forms[i]));
        const Scene *scene = build(with_atlas(showing("art/arm.png"), "packed/sheet.json"));
        assert_same_scene(scene, loose);
        assert_string_equal(messages(), "");
        assert_string_equal(names_quoted(arena, &scene->inputs),
                            "\"hero.scml\", \"packed/sheet.json\", \"packed/sheet.png\"");
    }
    unlink("packed/sheet.json");
    const char *attributes = "art/arm.png' ax='8' ay='2' aw='4' ah='3' axoff='2' ayoff='1' "
                             "arot='true' width='7' height='6";
    assert_same_scene(build(with_atlas(showing(attributes), "packed/sheet.json")), loose);
}

static void an_atlas_mixes_with_loose_files(void **state) {
    (void)state;
    write_sheet("sheet.png");
    write_bytes("a.json", bytes_of(atlas_json("red.png", true)));
    const Scene *scene = build(replaced(everything(), "<folder id=\"0\">",
                                        "<atlas><i name='a.json'/></atlas><folder atlas='0'>"));
    assert_same_image(scene->images.items[0].image, trimmed_image());
    assert_int_equal(scene->images.items[1].image.height, 16);
}

static void a_missing_atlas_falls_back_and_says_so(void **state) {
    (void)state;
    assert_int_equal(shown_image(with_atlas(showing("red.png"), "gone.json")).width, 16);
    assert_contains(messages(), "\"gone.json\" cannot be read (it is missing); using the loose");
    const char *project = with_atlas(showing("art/arm.png"), "gone.json");
    assert_refused(project, S2S_KIND_INPUT, "its atlas \"gone.json\" cannot be read");
    write_sheet("sheet.png");
    write_bytes("settings.json", bytes_of("{\"volume\": 3}"));
    write_bytes("pack.json", bytes_of(atlas_json("arm", false)));
    assert_same_image(shown_image(project), trimmed_image());
    assert_contains(messages(), "(it is missing); taking them from \"pack.json\"");
    build(showing("arm.png"));
    assert_contains(messages(), "some images have no file of their own; taking them from");
    assert_refused(replaced(showing("left/arm.png"), "blue.png", "right/arm.png"), S2S_KIND_INPUT,
                   "it is missing");
    write_bytes("pack2.json", bytes_of(atlas_json("arm", true)));
    assert_refused(
        project, S2S_KIND_INPUT,
        "both \"pack.json\" and \"pack2.json\" hold it; choose one with --texture-atlas");
    options.texture_atlas = "pack2.json";
    assert_same_image(shown_image(project), trimmed_image());
    assert_string_equal(messages(), "");
}

static void faults_in_an_atlas_are_named(void **state) {
    (void)state;
    static const char *const faults[][3] = {
        {"\"x\": 8", "\"x\": 10", "its frame lies outside the 12x8 sheet \"sheet.png\""},
        {"\"x\": 8", "\"x\": -1", "frame \"arm\" needs an x, y, w and h"},
        {"\"w\": 7, \"h\": 6", "\"w\": 16000, \"h\": 16000", "it is 16000x16000, and the limits"},
        {"sheet.png", "gone.png", "it is in \"pack.json\", whose sheet \"gone.png\" is missing"},
        {"sheet.png", "hero.scml", "sheet \"hero.scml\": it is not a PNG"},
        {"\"frames\"", "\"flames\"", "cannot read it as a texture atlas: it lists no frames"},
        {"{\"arm\":", "[{}], \"x\": {\"arm\":", "a frame has no filename"},
        {"\"meta\":", "meta:", "line 1: the JSON is damaged"}};
    write_sheet("sheet.png");
    options.texture_atlas = "pack.json";
    for (int i = 0; i < COUNT_OF(faults); i++) {
        write_bytes("pack.json",
                    bytes_of(replaced(atlas_json("arm", true), faults[i][0], faults[i][1])));
        assert_refused(showing("arm.png"), S2S_KIND_INPUT, faults[i][2]);
    }
    write_bytes("pack.json", bytes_of(replaced(atlas_json("arm", true), "\"image\"",
                                               "\"scale\": \"0.5\", \"image\"")));
    build(showing("arm.png"));
    assert_contains(messages(), "pack.json: its images were packed at a scale of 0.5");
    options.texture_atlas = "sheet.png";
    assert_refused(showing("arm.png"), S2S_KIND_INPUT, "it is the sheet; the atlas is the JSON");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(every_kind_of_png_gives_the_same_picture),
        WORKSHOP_TEST(a_palette_is_read_in_its_own_order),
        WORKSHOP_TEST(what_is_not_a_sound_png_is_called_what_it_is),
        WORKSHOP_TEST(paths_are_found_as_windows_and_macos_find_them),
        WORKSHOP_TEST(a_path_may_leave_the_folder_but_only_for_a_regular_file),
        WORKSHOP_TEST(only_drawn_images_matter_and_all_are_listed),
        WORKSHOP_TEST(an_atlas_gives_the_scene_that_loose_files_give),
        WORKSHOP_TEST(an_atlas_mixes_with_loose_files),
        WORKSHOP_TEST(a_missing_atlas_falls_back_and_says_so),
        WORKSHOP_TEST(faults_in_an_atlas_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
