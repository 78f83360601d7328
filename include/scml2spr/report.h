/* Errors, warnings and notes, as values. The library never prints and never exits. */
#ifndef SCML2SPR_REPORT_H
#define SCML2SPR_REPORT_H

#include <stddef.h>

#if defined(__GNUC__)
#define S2S_API __attribute__((visibility("default")))
#else
#define S2S_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { S2S_NOTE = 0, S2S_WARNING = 1, S2S_ERROR = 2 } s2s_severity;

/* What went wrong, for programs. Later releases may add kinds. */
typedef enum {
    S2S_KIND_NONE = 0,   /* notes and warnings */
    S2S_KIND_USAGE = 1,  /* an option is unknown, malformed or contradicts another */
    S2S_KIND_INPUT = 2,  /* a file is damaged, or lacks something that was asked for */
    S2S_KIND_IO = 3,     /* a file could not be read or written */
    S2S_KIND_LIMIT = 4,  /* a stated limit of the tool was passed */
    S2S_KIND_BUDGET = 5, /* no plan fits the budget */
    S2S_KIND_MEMORY = 6,
    S2S_KIND_CANCELLED = 7 /* by `s2s_options_set_cancelled` */
} s2s_kind;

/* Owned by its report. Later releases may add fields at the end. */
typedef struct {
    s2s_severity severity;
    s2s_kind kind;
    const char *text; /* the place and the cause, ready to print */
    const char *file; /* NULL where none applies, like the two names below */
    int line;         /* from 1; 0 where none applies */
    const char *entity;
    const char *animation;
} s2s_message;

typedef struct s2s_report s2s_report;

/* Returns NULL when memory is short. */
S2S_API s2s_report *s2s_report_create(void);
S2S_API void s2s_report_destroy(s2s_report *report);
S2S_API size_t s2s_report_count(const s2s_report *report);
/* Messages come oldest first. Returns NULL past the last one. */
S2S_API const s2s_message *s2s_report_message(const s2s_report *report, size_t index);

#ifdef __cplusplus
}
#endif
#endif
