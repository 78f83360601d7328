/* Giving out what a division has left over. A full conversion takes a little more or less than its
 * trial did, and so does an asset after a small edit. */
#ifndef CAST_SLACK_H
#define CAST_SLACK_H

#include "cast/cast.h"

/* Raises the amounts of the assets that are not pinned. The shares must fit, and still will. */
void slack_give_out(Arena *arena, const Cast *cast, Share *shares);

#endif
