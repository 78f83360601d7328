/* Searching for tactics under which a scene fits our player: degrading before refusing. */
#ifndef CONVERT_LADDER_H
#define CONVERT_LADDER_H

#include "convert/attempt.h"

/* The best that can be done, resident or streamed as the options allow. */
Attempt attempt_for_player(const Plan *base);

#endif
