/* Turning a plan for our player into a file within `--size`, compressed if that is called for. */
#ifndef TARGETS_DS_ENCODE_H
#define TARGETS_DS_ENCODE_H

#include "convert/attempt.h"

/* Packs the plan and sets `attempt->spr`. If that is too large, returns false, sets the violation,
 * and lowers the request's cap on pictures to mend it. */
bool ds_encode(const Search *search, Attempt *attempt);

#endif
