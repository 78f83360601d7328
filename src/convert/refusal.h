/* Explaining why nothing fits, with flags that have been tried and found to work. */
#ifndef CONVERT_REFUSAL_H
#define CONVERT_REFUSAL_H

#include "convert/target.h"

/* Adds the error, and returns false. */
bool refusal_report(const Search *search, Attempt *failed, Report *report);

#endif
