/* Converting a project and scoring the result, through the public library alone. Flags are written
 * as on the command line: "--stream --size 64". If the library fails, the process exits. */
#ifndef TESTS_QUALITY_MEASURE_H
#define TESTS_QUALITY_MEASURE_H

#include "playback/score.h"

#include <scml2spr/scml2spr.h>

/* The caller destroys the result. */
s2s_options *parse_flags(Arena *arena, const char *flags, s2s_report *report);

/* Reads and converts. The caller destroys the result, which is NULL if `report` says why not. */
s2s_sprite *try_convert(Arena *arena, const char *path, const char *flags, s2s_report *report);

typedef struct Subject Subject;

/* Draws the ideal of every tick once, so that every level is held to the same pictures. */
Subject *subject_create(Arena *arena, const char *path, const char *flags);
/* Converts with the subject's flags and then these, and scores every tick. */
Score subject_score(Arena *arena, const Subject *subject, const char *flags);

/* XXH3 of the .spr that these flags give. */
uint64_t conversion_hash(Arena *arena, const char *path, const char *flags);

#endif
