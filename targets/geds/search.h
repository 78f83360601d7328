/* Planning for libgeds: the same planner, with no matrices and as many pictures as its limbs hold.
 */
#ifndef TARGETS_GEDS_SEARCH_H
#define TARGETS_GEDS_SEARCH_H

#include "convert/attempt.h"
#include "targets/geds/limbs/limbs.h"

/* The result is packed but not encoded. If its limit is LIMIT_STOCK, `why` says more. */
Attempt attempt_for_stock(const Plan *base, StockFailure *why);

#endif
