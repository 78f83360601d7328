/* Adding messages to a report. A report belongs to one thread at a time. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include "base/arena.h"

#include <scml2spr/report.h>
#include <stdbool.h>

typedef s2s_report Report;
typedef LIST(s2s_message) Messages;

/* Where something is. Leave out what does not apply. */
typedef struct {
    const char *file;
    int line;
    const char *entity, *animation;
    const char *detail; /* within the animation, such as `timeline "arm", key 3` or `tick 12` */
} Place;

/* Each message reads `file:line: entity "E", animation "A", detail: cause`. `place` may be NULL.
 * None of these unwinds: a message that cannot be stored becomes "out of memory". */
void report_add(Report *report, s2s_severity severity, s2s_kind kind, const Place *place,
                const char *format, ...) __attribute__((format(PRINTF_DIALECT, 5, 6)));
/* Is false, so that a failing function can end with `return report_error(...)`. */
#define report_error(report, kind, place, ...)                                                     \
    (report_add((report), S2S_ERROR, (kind), (place), __VA_ARGS__), report_failure())
#define report_warning(report, place, ...)                                                         \
    report_add((report), S2S_WARNING, S2S_KIND_NONE, (place), __VA_ARGS__)
#define report_note(report, place, ...)                                                            \
    report_add((report), S2S_NOTE, S2S_KIND_NONE, (place), __VA_ARGS__)

static inline bool report_failure(void) {
    return false;
}

/* Takes back the messages from index `from` up to `to`, when their work has been done again. */
void report_withdraw(Report *report, size_t from, size_t to);

/* The kind of the first error, or S2S_KIND_NONE. */
s2s_kind report_first_error(const Report *report);

/* Runs `work`, and turns a shortage of memory inside it into an error. */
bool report_guard(Report *report, bool (*work)(void *context), void *context);

#endif
