#include "program.h"

#include "base/file.h"
#include "base/paths.h"
#include "importers/image/png.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 28, OPEN_FOLDERS = 16 };

Arena *test_arena;
static char *test_folder;

int enter_new_folder(void **state) {
    (void)state;
    test_arena = arena_create();
    const char *parent = getenv("TMPDIR");
    test_folder = FORMAT("%s/scml2spr-test-XXXXXX", parent ? parent : "/tmp");
    return !mkdtemp(test_folder) || chdir(test_folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int leave_folder(void **state) {
    (void)state;
    int failed = chdir("/") || nftw(test_folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    arena_destroy(test_arena);
    return failed;
}

bool under_wine(void) {
    return getenv("SCML2SPR_EXE") != NULL;
}

const char *path_setting(void) {
    return under_wine() ? "PATH=\"$SCML2SPR_SOURCE/tests/windows:$PATH\""
                        : "PATH=\"${SCML2SPR%/*}:$PATH\"";
}

Ran run(const char *command) {
    const char *out = FORMAT("%s/.out", test_folder), *err = FORMAT("%s/.err", test_folder);
    int status =
        system(FORMAT("%s; { %s\n} </dev/null >'%s' 2>'%s'", path_setting(), command, out, err));
    Ran ran = {WEXITSTATUS(status), (const char *)read_bytes(out).data,
               (const char *)read_bytes(err).data};
    /* A sanitizer's exit status is the one for bad input. */
    if (strstr(ran.err, "Sanitizer") || strstr(ran.err, "runtime error:"))
        fail_msg("%s\n%s", command, ran.err);
    return ran;
}

Ran refuse(int status, const char *command, const char *complaint) {
    Ran ran = run(command);
    if (ran.status != status || !strstr(ran.err, complaint))
        fail_msg("%s\nwanted status %d and \"%s\", but got %d and:\n%s%s", command, status,
                 complaint, ran.status, ran.err, ran.status ? ran.out : "");
    return ran;
}

Ran succeed(const char *command) {
    return refuse(0, command, "");
}

void expect_text(const char *text, const char *part) {
    if (!text || !strstr(text, part)) fail_msg("wanted \"%s\" in:\n%s", part, text ? text : "");
}

bool exists(const char *path) {
    return !access(path, F_OK);
}

Bytes read_bytes(const char *path) {
    Bytes contents = {(const uint8_t *)"", 0};
    const char *cause = file_try_read(test_arena, path, LARGEST_FILE, &contents);
    if (cause) fail_msg("%s: %s", path, cause);
    return contents;
}

bool same_contents(const char *path, const char *other) {
    return bytes_equal(read_bytes(path), read_bytes(other));
}

void write_bytes(const char *path, Bytes contents) {
    Report *report = s2s_report_create();
    bool written = file_make_folder(test_arena, path_folder(test_arena, path), report) &&
                   file_write(test_arena, path, contents, report);
    s2s_report_destroy(report);
    assert_true(written);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, (Bytes){(const uint8_t *)text, strlen(text)});
}

Image read_image(const char *path) {
    Image image = {0};
    const char *cause = decode_png(test_arena, read_bytes(path), &image);
    if (cause) fail_msg("%s: %s", path, cause);
    return image;
}

const char *stamp_of(const char *path) {
    struct stat status = {0};
    assert_int_equal(stat(path, &status), 0);
    return FORMAT("%lld %lld.%ld", (long long)status.st_ino, (long long)status.st_mtim.tv_sec,
                  status.st_mtim.tv_nsec);
}

static void *allocate(size_t size) {
    return arena_alloc(test_arena, size, 1);
}

static void leave_to_arena(void *memory) {
    (void)memory;
}

const cJSON *parse_json(const char *text) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, leave_to_arena});
    const cJSON *root = cJSON_ParseWithOpts(text, NULL, true);
    cJSON_InitHooks(NULL);
    if (!root) fail_msg("this is not JSON:\n%s", text);
    return root;
}

const cJSON *json_at(const cJSON *root, const char *path) {
    char *rest = arena_strdup(test_arena, path);
    for (const char *step; (step = strsep(&rest, "/"));)
        root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(root, step);
    if (!root) fail_msg("the JSON has no %s", path);
    return root;
}

double number_at(const cJSON *root, const char *path) {
    assert_true(cJSON_IsNumber(json_at(root, path)));
    return cJSON_GetNumberValue(json_at(root, path));
}

const char *text_at(const cJSON *root, const char *path) {
    assert_true(cJSON_IsString(json_at(root, path)));
    return cJSON_GetStringValue(json_at(root, path));
}
