/* Telling the user what a conversion gave up, for which limit, and what would cure that. */
#ifndef CONVERT_WARNINGS_H
#define CONVERT_WARNINGS_H

#include "convert/target.h"
#include "playback/playback.h"

void warnings_report(const Search *search, const Attempt *attempt, const Measurement *cost,
                     Report *report);

#endif
