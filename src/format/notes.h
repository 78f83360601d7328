/* What the NAME and RNDG chunks spell, for both the code that writes them and the code that reads.
 */
#ifndef FORMAT_NOTES_H
#define FORMAT_NOTES_H

#include "format/tracks.h"

static inline const char *spr_type_name(VariableType type) {
    return type == VARIABLE_INT ? "int" : type == VARIABLE_FLOAT ? "float" : "string";
}

/* An entry of RNDG: its flags, and where the limb's name starts. */
enum { ROUNDED_HIDDEN = 1, ROUNDED_HALF = 2, ROUNDED_SOLID = 4, ROUNDED_MERGED = 8 };
enum { ROUNDING_NAME_OFFSET = 11 };

#endif
