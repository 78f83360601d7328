/* Users' names in C source. */
#ifndef EXPORTERS_C_NAMES_H
#define EXPORTERS_C_NAMES_H

#include "base/bytes.h"
#include "base/names.h"

#define C_BANNER "/* Written by scml2spr, which will write over any change. */\n"

static inline bool c_is_digit(int letter) {
    return letter >= '0' && letter <= '9';
}

/* Capitals and digits, with single underscores between words. May be empty. */
const char *c_identifier(Arena *arena, const char *name);
/* A clash gives the later name a number, but never one that is another name's own. */
const char **c_distinct_identifiers(Arena *arena, const Names *names);
const char *c_lower_case(Arena *arena, const char *identifier);

/* Quotes a name so that nothing in it can end a comment, open another or splice lines. */
void c_quote(Buffer *out, const char *name);

#endif
