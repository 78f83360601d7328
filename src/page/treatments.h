/* How each limb is drawn on each tick: `FrameTreatment` in web/types.js. */
#ifndef PAGE_TREATMENTS_H
#define PAGE_TREATMENTS_H

#include "page/payload.h"

/* Writes an array with a blob of JSON for each tick of one of the Scene's animations. */
void page_write_treatments(Payload *payload, const PageSource *source, int animation);

#endif
