/* The files of web/, which embed.sh puts into the program. */
#ifndef PAGE_WEB_FILES_H
#define PAGE_WEB_FILES_H

#include "base/bytes.h"

typedef struct {
    const char *name;
    Bytes contents; /* followed by a zero byte */
} WebFile;

/* The last has no name. */
extern const WebFile web_files[];

#endif
