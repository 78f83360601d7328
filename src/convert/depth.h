/* `--bpp auto`: converting at 4 bits a pixel and at 8, and keeping the better picture. */
#ifndef CONVERT_DEPTH_H
#define CONVERT_DEPTH_H

#include "convert/attempt.h"

/* Runs the target's search. `options` are those that `search` reads: if their `bpp` is BPP_AUTO, it
 * becomes that of the result. */
Attempt depth_search(Search *search, Options *options);

#endif
