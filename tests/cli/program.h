/* Running the real program, in a new folder for each test. */
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include "base/bytes.h"
#include "base/image.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cJSON.h>
#include <cmocka.h>

/* Lasts until the end of the test, like everything that these functions return. */
extern Arena *test_arena;

int enter_new_folder(void **state);
int leave_folder(void **state);
#define TEST(function) cmocka_unit_test_setup_teardown(function, enter_new_folder, leave_folder)

typedef struct {
    int status;
    const char *out, *err;
} Ran;

/* Whether the scml2spr on the PATH is the one for Windows. $SCML2SPR is always this system's. */
bool under_wine(void);

/* A shell command that puts scml2spr on the PATH. */
const char *path_setting(void);
/* A shell command line, with scml2spr on its PATH. */
Ran run(const char *command);
/* The same, failing the test unless it succeeds. */
Ran succeed(const char *command);
/* Expects the exit status, and that standard error holds `complaint`. */
Ran refuse(int status, const char *command, const char *complaint);

#define FORMAT(...) arena_printf(test_arena, __VA_ARGS__)

void expect_text(const char *text, const char *part);
bool exists(const char *path);
bool same_contents(const char *path, const char *other);
Bytes read_bytes(const char *path);
void write_bytes(const char *path, Bytes contents);
void write_text(const char *path, const char *text);
Image read_image(const char *path);
/* Changes whenever the file is replaced or touched. */
const char *stamp_of(const char *path);

const cJSON *parse_json(const char *text);
/* `path` is like "assets/0/name". */
const cJSON *json_at(const cJSON *root, const char *path);
double number_at(const cJSON *root, const char *path);
const char *text_at(const cJSON *root, const char *path);

#endif
