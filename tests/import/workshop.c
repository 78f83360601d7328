#include "workshop.h"

#include "base/file.h"
#include "base/paths.h"
#include "exporters/json/poses.h"
#include "exporters/png/png.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8, LARGEST_FIXTURE = 1 << 24 };

Arena *arena;
Options options;
Report *report;
static char *folder;

int workshop_open(void **state) {
    (void)state;
    arena = arena_create();
    report = s2s_report_create();
    options = options_default();
    const char *temporary = getenv("TMPDIR");
    folder = TEXT("%s/scml2spr-import-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder) || chdir(folder)) return -1;
    write_image("red.png", solid_image(16, 8, (Rgba){255, 0, 0, 255}));
    write_image("blue.png", solid_image(8, 16, (Rgba){0, 0, 255, 255}));
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int workshop_close(void **state) {
    (void)state;
    int failed = chdir("/") || nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    s2s_report_destroy(report);
    arena_destroy(arena);
    return failed;
}

Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

const char *replaced(const char *text, const char *old, const char *new_text) {
    assert_contains(text, old);
    Buffer out = {.arena = arena};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        buffer_append(&out, text, (size_t)(found - text));
        buffer_puts(&out, new_text);
    }
    buffer_puts(&out, text);
    return buffer_text(&out);
}

const char *repeated(const char *text, int count) {
    size_t length = strlen(text);
    char *out = arena_alloc(arena, length * (size_t)count + 1, 1);
    for (int i = 0; i < count; i++) stpcpy(out + length * (size_t)i, text);
    return out;
}

Bytes read_bytes(const char *path) {
    Bytes contents = {0};
    assert_null(file_try_read(arena, path, LARGEST_FIXTURE, &contents));
    return contents;
}

const char *read_fixture(const char *path) {
    return (const char *)read_bytes(TEXT(IMPORT_TESTS "/%s", path)).data;
}

void write_bytes(const char *path, Bytes contents) {
    Arena *scratch = arena_child(arena);
    assert_true(file_make_folder(scratch, path_folder(scratch, path), report));
    assert_true(file_write(scratch, path, contents, report));
    arena_destroy(scratch);
}

void write_image(const char *path, Image image) {
    write_bytes(path, encode_png(arena, image));
}

Image solid_image(int width, int height, Rgba colour) {
    Image image = image_create(arena, width, height);
    for (int i = 0; i < width * height; i++) image.pixels[i] = colour;
    return image;
}

Image numbered_image(int width, int height) {
    Image image = image_create(arena, width, height);
    for (int i = 0; i < width * height; i++)
        image.pixels[i] = (Rgba){(uint8_t)(i % width), (uint8_t)(i / width), 200, 255};
    return image;
}

const char *project_with(const char *body) {
    return TEXT("<spriter_data>\n"
                "<folder id='0'><file id='0' name='red.png'/>\n"
                "<file id='1' name='blue.png' pivot_x='0.5' pivot_y='0'/></folder>\n"
                "<entity name='hero'>\n%s</entity>\n</spriter_data>\n",
                body);
}

static void write_mainline(Buffer *out, const Names *timelines) {
    buffer_puts(out, "<mainline>");
    const char *key = timelines->items[0];
    for (int k = 0; (key = strstr(key, "<key")); k++, key++) {
        buffer_printf(out, "%.*s>", (int)strcspn(key, ">"), key);
        for (int t = 0; t < timelines->count; t++) {
            int keys = 0;
            for (const char *at = timelines->items[t]; (at = strstr(at, "<key")); at++) keys++;
            buffer_printf(out, "<object_ref timeline='%d' key='%d'/>", t, min_int(k, keys - 1));
        }
        buffer_puts(out, "</key>");
    }
    buffer_puts(out, "</mainline>\n");
}

const char *animation_with(const char *attributes, const char *extras, ...) {
    Names timelines = {0};
    va_list arguments;
    va_start(arguments, extras);
    for (const char *timeline; (timeline = va_arg(arguments, const char *));)
        *PUSH(arena, &timelines) = timeline;
    va_end(arguments);
    Buffer out = {.arena = arena};
    buffer_printf(&out, "<animation name='go' %s>\n", attributes);
    if (timelines.count) write_mainline(&out, &timelines);
    for (int t = 0; t < timelines.count; t++)
        buffer_printf(&out, "<timeline id='%d' %s</timeline>\n", t, timelines.items[t]);
    buffer_printf(&out, "%s</animation>\n", extras);
    return buffer_text(&out);
}

const char *everything(void) {
    return read_fixture("fuzz/seeds/scml/everything.scml");
}

const Project *try_load(Bytes contents) {
    s2s_report_destroy(report);
    report = s2s_report_create();
    write_bytes("hero.scml", contents);
    return project_load(arena, "hero.scml", &options, report);
}

Scene *try_build(const char *text) {
    const Project *project = try_load(bytes_of(text));
    return project ? scene_build(arena, project, &options, report) : NULL;
}

Scene *build(const char *text) {
    Scene *scene = try_build(text);
    if (!scene) fail_msg("%s", messages());
    return scene;
}

const char *sample(const char *text, const double *time_ms) {
    const Project *project = try_load(bytes_of(text));
    Buffer out = {.arena = arena};
    if (!project || !poses_json(&out, project, &options, time_ms, report))
        fail_msg("%s", messages());
    return buffer_text(&out);
}

const char *messages(void) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < s2s_report_count(report); i++)
        buffer_printf(&out, "%s\n", s2s_report_message(report, i)->text);
    return buffer_text(&out);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("`%s` is not in:\n%.700s", part, text);
}

void assert_refused(const char *text, s2s_kind kind, const char *complaint) {
    if (try_build(text)) fail_msg("accepted, where `%s` was expected", complaint);
    assert_contains(messages(), complaint);
    assert_int_equal(report_first_error(report), kind);
}

void assert_near(double value, double wanted, double slack) {
    if (!(fabs(value - wanted) <= slack))
        fail_msg("%g is not within %g of %g", value, slack, wanted);
}

void assert_same_image(Image image, Image wanted) {
    assert_int_equal(image.width, wanted.width);
    assert_int_equal(image.height, wanted.height);
    assert_memory_equal(image.pixels, wanted.pixels, sizeof(Rgba) * image.width * image.height);
}

void assert_same_scene(const Scene *scene, const Scene *wanted) {
    assert_int_equal(scene->images.count, wanted->images.count);
    for (int i = 0; i < scene->images.count; i++)
        assert_same_image(scene->images.items[i].image, wanted->images.items[i].image);
    assert_int_equal(scene->animations.count, wanted->animations.count);
    for (int a = 0; a < scene->animations.count; a++) {
        assert_int_equal(track_of(scene, a)->tick_count, track_of(wanted, a)->tick_count);
        for (int tick = 0; tick < track_of(scene, a)->tick_count; tick++) {
            const Pose *pose = &scene->animations.items[a].poses[tick];
            const Pose *other = &wanted->animations.items[a].poses[tick];
            assert_int_equal(pose->count, other->count);
            assert_memory_equal(pose->instances, other->instances,
                                sizeof(LimbInstance) * pose->count);
        }
    }
}
