/* Parsing JSON through cJSON, with line numbers, limits, and nothing to free afterwards. */
#ifndef IMPORTERS_TEXT_JSON_TEXT_H
#define IMPORTERS_TEXT_JSON_TEXT_H

#include "base/bytes.h"
#include "base/report.h"

#include <cJSON.h>

enum { JSON_TEXT_MAX_VALUES = 4000000, JSON_TEXT_MAX_DEPTH = 32 };

typedef struct {
    s2s_kind kind;
    int line;
    const char *cause;
} JsonFault;

/* `object_lines` has the line of each object, in the order that the objects begin. */
typedef void JsonVisitor(void *context, const cJSON *root, const int *object_lines);

/* Parses UTF-8 `text`, in which comments and trailing commas are allowed, and calls `visit`, which
 * may allocate. Returns false, with `fault` filled, if the text is not JSON. */
bool json_text_visit(Arena *arena, Bytes text, JsonVisitor *visit, void *context, JsonFault *fault);

#endif
