#include "importers/text/json_text.h"

#include "base/system.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_QUOTED = 24 };

/* One pass over a copy of the text, to learn what cJSON does not tell. */
typedef struct {
    Arena *arena;
    char *at, *end;
    int line, depth, values;
    bool cut_short;
    char *last_comma; /* while only blanks have followed it */
    LIST(int) object_lines;
} Survey;

typedef struct {
    const char *text;
    size_t size;
    JsonVisitor *visit;
    void *context;
    const int *object_lines;

    cJSON *root;
    const char *stop;
    bool out_of_memory;
} Parse;

static bool ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* Each of these two leaves `at` on the last byte of what it passes. */
static void pass_string(Survey *survey) {
    for (survey->at++; survey->at < survey->end && *survey->at != '"'; survey->at++) {
        if (*survey->at == '\\' && survey->at + 1 < survey->end) survey->at++;
        survey->line += ends_line(survey->at);
    }
    if (survey->at < survey->end) return;
    survey->cut_short = true;
    survey->at--;
}

static void blank_comment(Survey *survey) {
    char *after = survey->at + 2;
    if (survey->at[1] == '/') {
        after += strcspn(after, "\r\n");
    } else {
        after = strstr(after, "*/");
        after = after ? after + 2 : survey->end;
    }
    for (; survey->at < after; survey->at++) {
        if (ends_line(survey->at))
            survey->line++;
        else
            *survey->at = ' ';
    }
    survey->at--;
}

static void survey_token(Survey *survey) {
    char c = *survey->at;
    if (c == '"') pass_string(survey);
    if (c == '{') *PUSH(survey->arena, &survey->object_lines) = survey->line;
    if (c == '{' || c == '[') survey->depth++;
    if (c == '{' || c == '[' || c == ',') survey->values++;
    if (c == '}' || c == ']') {
        survey->depth--;
        if (survey->last_comma) *survey->last_comma = ' ';
    }
    survey->last_comma = c == ',' ? survey->at : NULL;
}

/* Returns NULL, or the limit that was passed. */
static const char *run_survey(Survey *survey) {
    for (; survey->at < survey->end; survey->at++) {
        const char *at = survey->at;
        if ((unsigned char)*at <= ' ') {
            survey->line += ends_line(at);
            continue;
        }
        if (*at == '/' && (at[1] == '/' || at[1] == '*'))
            blank_comment(survey);
        else
            survey_token(survey);
        if (survey->depth > JSON_TEXT_MAX_DEPTH)
            return arena_printf(survey->arena, "the JSON nests deeper than the limit of %d",
                                JSON_TEXT_MAX_DEPTH);
        if (survey->values > JSON_TEXT_MAX_VALUES)
            return arena_printf(survey->arena, "the JSON has more than the limit of %d values",
                                JSON_TEXT_MAX_VALUES);
    }
    return NULL;
}

static void parse(void *context) {
    Parse *run = context;
    errno = 0;
    run->root = cJSON_ParseWithLengthOpts(run->text, run->size + 1, &run->stop, true);
    run->out_of_memory = !run->root && errno == ENOMEM;
}

static JsonFault syntax_fault(const Survey *survey, const char *text, const char *stop) {
    JsonFault fault = {S2S_KIND_INPUT, 1, "the file is cut short: it ends inside the JSON"};
    for (const char *at = text; at < stop; at++) fault.line += ends_line(at);
    if (!text[strspn(text, " \t\r\n")]) {
        fault.cause = "the file holds nothing but comments";
        return fault;
    }
    bool unfinished = survey->cut_short || survey->depth > 0;
    if (unfinished && !strpbrk(stop, "}]")) return fault;
    int length = 0;
    while (length < LONGEST_QUOTED && stop[length] >= ' ' && stop[length] <= '~') length++;
    fault.cause = arena_printf(survey->arena, "the JSON is damaged at `%.*s`", length, stop);
    return fault;
}

static void run_visit(void *context) {
    const Parse *run = context;
    run->visit(run->context, run->root, run->object_lines);
}

bool json_text_visit(Arena *arena, Bytes text, JsonVisitor *visit, void *context,
                     JsonFault *fault) {
    char *copy = arena_strndup(arena, (const char *)text.data, text.size);
    Survey survey = {arena, copy, copy + text.size, .line = 1};
    const char *limit = run_survey(&survey);
    if (limit) {
        *fault = (JsonFault){S2S_KIND_LIMIT, survey.line, limit};
        return false;
    }
    Parse run = {copy, text.size, visit, context, survey.object_lines.items, .stop = copy};
    /* cJSON reads numbers with strtod, which follows the locale. */
    if (!system_in_c_locale(parse, &run) || run.out_of_memory) arena_exhausted();
    if (!run.root) {
        *fault = syntax_fault(&survey, copy, run.stop);
        return false;
    }
    bool finished = arena_guard(run_visit, &run);
    cJSON_Delete(run.root);
    if (!finished) arena_exhausted();
    return true;
}
