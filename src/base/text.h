/* Numbers and Unicode in text, the same in every locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/bytes.h"

/* Reads all of `text` as a finite decimal number. Blanks around it, an exponent and a comma for the
 * decimal point are accepted. */
bool text_to_number(const char *text, size_t length, double *value);

typedef struct {
    char text[40];
} NumberText;

/* A finite number to at most `places` (0 to 9) decimal places, without trailing zeros. */
NumberText text_from_number(double value, int places);

enum { NOT_UTF8 = -1 };

/* The character at `*at`, which moves past it; or NOT_UTF8, and it moves one byte. */
int utf8_next(const char **at, const char *end);
void utf8_append(Buffer *out, int character);

#endif
