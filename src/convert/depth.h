/* `--bpp auto`: converting at 4 bits a pixel and at 8, and keeping the better picture. */
#ifndef CONVERT_DEPTH_H
#define CONVERT_DEPTH_H

#include "convert/attempt.h"

/* The bits a pixel to try first. Where that is 8, there is no other choice. */
int depth_first(const Options *options);

/* Given a search at 4bpp and its result, replaces both with those at 8bpp if they are better. */
void depth_try_deeper(Arena *arena, Search *search, Attempt *attempt, Report *report);

#endif
