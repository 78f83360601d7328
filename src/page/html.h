/* Joining the files of web/ and a payload into one file. */
#ifndef PAGE_HTML_H
#define PAGE_HTML_H

#include "base/bytes.h"

Bytes html_assemble(Arena *arena, Bytes payload);

const char *html_data_url(Arena *arena, const char *media_type, Bytes contents);

#endif
