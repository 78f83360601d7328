/* Reading an option's value from text, whatever the locale. */
#ifndef OPTIONS_VALUES_H
#define OPTIONS_VALUES_H

#include "options/table.h"

/* Stores the value in its field. Returns false, changing nothing, if it is not a valid one. */
bool value_store(Arena *arena, Settings *settings, OptionUse use);

/* Whether both name one animation, or both are NULL. */
bool value_same_scope(const char *animation, const char *other);

/* What a valid value is, to follow "takes". */
const char *value_description(Arena *arena, const OptionSpec *spec);

#endif
