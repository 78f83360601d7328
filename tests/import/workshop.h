/* A scratch folder to put projects in, and short ways to open them and to look at the result. */
#ifndef TESTS_IMPORT_WORKSHOP_H
#define TESTS_IMPORT_WORKSHOP_H

#include "base/bytes.h"
#include "importers/project.h"
#include "scene/build.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Each test starts in an empty folder that holds red.png (16x8) and blue.png (8x16). */
#define WORKSHOP_TEST(test) cmocka_unit_test_setup_teardown(test, workshop_open, workshop_close)
int workshop_open(void **state);
int workshop_close(void **state);

extern Arena *arena;
extern Options options;
extern Report *report; /* of the last project to be opened */

#define TEXT(...) arena_printf(arena, __VA_ARGS__)
#define ADD(list, ...) (*PUSH(arena, &options.list) = __VA_ARGS__)
#define FOR_ALL(value) ((Scoped){NULL, (value)})

Bytes bytes_of(const char *text);
/* `text` with every `old` replaced; there must be one. */
const char *replaced(const char *text, const char *old, const char *new_text);
const char *repeated(const char *text, int count);

Bytes read_bytes(const char *path);
/* From tests/import. */
const char *read_fixture(const char *path);
/* These make any folders that the path needs. */
void write_bytes(const char *path, Bytes contents);
void write_image(const char *path, Image image);
Image solid_image(int width, int height, Rgba colour);
/* Every pixel differs from every other. */
Image numbered_image(int width, int height);

/* A project whose one entity, "hero", holds `body`. File 0 is red.png and file 1 is blue.png. */
const char *project_with(const char *body);
/* An animation, "go", with a timeline for each argument, up to a NULL: its attributes, `>`, and its
 * keys. The mainline follows the keys of the first. `attributes` includes the length. */
const char *animation_with(const char *attributes, const char *extras, ...);
/* The project that uses every feature, as SCML. */
const char *everything(void);

/* Each writes hero.scml and opens it with `options`. The `try` ones return NULL on an error. */
const Project *try_load(Bytes contents);
Scene *try_build(const char *text);
Scene *build(const char *text);
const char *sample(const char *text, const double *time_ms);

/* Every message of `report`, a line each. */
const char *messages(void);
void assert_contains(const char *text, const char *part);
void assert_refused(const char *text, s2s_kind kind, const char *complaint);
void assert_near(double value, double wanted, double slack);
void assert_same_image(Image image, Image wanted);
void assert_same_scene(const Scene *scene, const Scene *wanted);

static inline const Track *track_of(const Scene *scene, int animation) {
    return &scene->animations.items[animation].track;
}

static inline const Pose *pose_of(const Scene *scene, int tick) {
    return &scene->animations.items[0].poses[tick];
}

#endif
