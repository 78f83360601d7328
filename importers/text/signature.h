/* Naming a file that was given in place of another kind, for messages. */
#ifndef IMPORTERS_TEXT_SIGNATURE_H
#define IMPORTERS_TEXT_SIGNATURE_H

#include "base/bytes.h"

typedef struct {
    const char *name;   /* with its article: "a zip archive" */
    const char *remedy; /* NULL unless the wanted file can be got from this one */
} Signature;

/* Whether the bytes at `offset` are those of `text`. */
bool signature_at(Bytes contents, size_t offset, const char *text);

/* The format that the first bytes announce, or NULL. */
const Signature *signature_find(Bytes contents);

#endif
