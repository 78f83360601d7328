/* Searching for concessions under which a scene fits our player: degrading before refusing. */
#ifndef TARGETS_DS_SEARCH_H
#define TARGETS_DS_SEARCH_H

#include "convert/attempt.h"

/* The best that can be done, resident or streamed as the options allow. */
Attempt attempt_for_player(const Plan *base);

#endif
