/* The table of kept scores as text, and what counts as a fall from it. */
#ifndef TESTS_QUALITY_TABLE_H
#define TESTS_QUALITY_TABLE_H

#include "base/bytes.h"

typedef struct {
    double psnr, sharpness, calm;
} Marks;

void table_add_heading(Buffer *table);
void table_add_row(Buffer *table, const char *rig, const char *level, Marks marks);
/* False if the table has no such row, or the row is not three numbers. */
bool table_find_row(const char *table, const char *rig, const char *level, Marks *marks);

/* Whether any mark is more than 0.1 dB worse. Sharpness is worse further from 1, either way. */
bool marks_fell(Marks kept, Marks now);

#endif
