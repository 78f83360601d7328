/* A group's part of a page's data: `GroupData` in web/types.js. */
#ifndef PAGE_GROUP_H
#define PAGE_GROUP_H

#include "page/payload.h"

void page_write_group(Payload *payload, const PageGroup *group);

#endif
