/* Telling the user why a cast does not fit, and what would. */
#ifndef CAST_SHORTAGE_H
#define CAST_SHORTAGE_H

#include "cast/divide.h"

/* Such as `group "cave" is short of OBJs: ...`, with who takes them. */
const char *shortage_cause(Arena *arena, const Cast *cast, const Division *failed);

/* Larger totals, fewer copies or looser terms, as "with ..."; NULL if none of those will do.
 * Each has been seen to fit, by dividing again. */
const char *shortage_remedies(Arena *arena, const Cast *cast, const Division *failed,
                              const TrialRunner *runner);

#endif
