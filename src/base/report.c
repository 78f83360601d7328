#include "base/report.h"

#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct s2s_report {
    Arena *arena;
    LIST(s2s_message *) messages;
    bool out_of_memory;
};

typedef struct {
    Report *report;
    s2s_message message;
    Place place;
    const char *cause;
} Addition;

typedef struct {
    bool (*work)(void *context);
    void *context;
    bool succeeded;
} Guarded;

static const s2s_message out_of_memory = {
    .severity = S2S_ERROR, .kind = S2S_KIND_MEMORY, .text = "out of memory"};

s2s_report *s2s_report_create(void) {
    Report *report = calloc(1, sizeof *report);
    if (report) report->arena = arena_create();
    if (report && report->arena) return report;
    free(report);
    return NULL;
}

void s2s_report_destroy(s2s_report *report) {
    if (report) arena_destroy(report->arena);
    free(report);
}

size_t s2s_report_count(const s2s_report *report) {
    return (size_t)report->messages.count + report->out_of_memory;
}

const s2s_message *s2s_report_message(const s2s_report *report, size_t index) {
    if (index < (size_t)report->messages.count) return report->messages.items[index];
    return index < s2s_report_count(report) ? &out_of_memory : NULL;
}

static void write_place(Buffer *text, const Place *place) {
    if (place->file && place->line) buffer_printf(text, "%s:%d: ", place->file, place->line);
    if (place->file && !place->line) buffer_printf(text, "%s: ", place->file);
    size_t start = text->size;
    if (place->entity) buffer_printf(text, "entity \"%s\", ", place->entity);
    if (place->animation) buffer_printf(text, "animation \"%s\", ", place->animation);
    if (place->detail) buffer_printf(text, "%s, ", place->detail);
    if (text->size > start) text->data[text->size - 2] = ':';
}

static const char *keep(Arena *arena, const char *text) {
    return text ? arena_strdup(arena, text) : NULL;
}

static void store(void *context) {
    Addition *addition = context;
    Arena *arena = addition->report->arena;
    Buffer text = {.arena = arena};
    write_place(&text, &addition->place);
    buffer_puts(&text, addition->cause);
    s2s_message *message = arena_copy(arena, &addition->message, 1, sizeof *message);
    message->text = buffer_text(&text);
    message->file = keep(arena, addition->place.file);
    message->line = addition->place.line;
    message->entity = keep(arena, addition->place.entity);
    message->animation = keep(arena, addition->place.animation);
    *PUSH(arena, &addition->report->messages) = message;
}

void report_add(Report *report, s2s_severity severity, s2s_kind kind, const Place *place,
                const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *cause = malloc(size);
    va_start(arguments, format);
    if (cause) vsnprintf(cause, size, format, arguments);
    va_end(arguments);
    Addition addition = {report, {.severity = severity, .kind = kind}, {0}, cause};
    if (place) addition.place = *place;
    if (!cause || !arena_guard(store, &addition)) report->out_of_memory = true;
    free(cause);
}

void report_withdraw(Report *report, size_t from, size_t to) {
    for (size_t i = to; i < (size_t)report->messages.count; i++)
        report->messages.items[from++] = report->messages.items[i];
    if (from < (size_t)report->messages.count) report->messages.count = (int)from;
}

s2s_kind report_first_error(const Report *report) {
    for (size_t i = 0; i < s2s_report_count(report); i++) {
        const s2s_message *message = s2s_report_message(report, i);
        if (message->severity == S2S_ERROR) return message->kind;
    }
    return S2S_KIND_NONE;
}

static void run_guarded(void *context) {
    Guarded *guarded = context;
    guarded->succeeded = guarded->work(guarded->context);
}

bool report_guard(Report *report, bool (*work)(void *context), void *context) {
    Guarded guarded = {work, context, false};
    if (!arena_guard(run_guarded, &guarded)) report->out_of_memory = true;
    return guarded.succeeded;
}
