/* Explaining why nothing fits, with flags that have been tried and found to work. */
#ifndef CONVERT_REFUSAL_H
#define CONVERT_REFUSAL_H

#include "targets/geds/search.h"

/* Adds the error, and returns false. */
bool refusal_report(const Plan *base, const Attempt *failed, const StockFailure *stock,
                    Report *report);

#endif
