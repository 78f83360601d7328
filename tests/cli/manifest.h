/* Manifests for the tests. */
#ifndef TESTS_CLI_MANIFEST_H
#define TESTS_CLI_MANIFEST_H

#include "robot.h"

#include <string.h>

/* Writes m.json. Single quotes stand for double ones. */
static inline void write_manifest(const char *members) {
    char *text = FORMAT("{'version': 1,\n%s}", members);
    for (char *quote; (quote = strchr(text, '\''));) *quote = '"';
    write_text("m.json", text);
}

static inline const cJSON *build(const char *words) {
    return parse_json(succeed(FORMAT("scml2spr build --json %s", words)).out);
}

#endif
