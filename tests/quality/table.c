#include "table.h"

#include "base/maths.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROW_START "%-8s %-8s"

static const double allowed_fall_db = 0.1;

void table_add_heading(Buffer *table) {
    buffer_printf(table, ROW_START " %8s %10s %8s\n", "rig", "level", "psnr", "sharpness", "calm");
}

void table_add_row(Buffer *table, const char *rig, const char *level, Marks marks) {
    buffer_printf(table, ROW_START " %8.3f %10.4f %8.3f\n", rig, level, marks.psnr, marks.sharpness,
                  marks.calm);
}

bool table_find_row(const char *table, const char *rig, const char *level, Marks *marks) {
    char start[64];
    int length = snprintf(start, sizeof start, "\n" ROW_START " ", rig, level);
    const char *at = strstr(table, start);
    if (!at) return false;
    at += length;
    double *fields[] = {&marks->psnr, &marks->sharpness, &marks->calm};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        char *end = NULL;
        *fields[i] = strtod(at, &end);
        if (end == at) return false;
        at = end;
    }
    return true;
}

static double sharpness_db(double ratio) {
    return -fabs(10 * log10(ratio));
}

/* A mark that is not a number does not hold. */
static bool holds(double kept_db, double now_db) {
    return now_db >= kept_db - allowed_fall_db;
}

bool marks_fell(Marks kept, Marks now) {
    return !holds(kept.psnr, now.psnr) || !holds(kept.calm, now.calm) ||
           !holds(sharpness_db(kept.sharpness), sharpness_db(now.sharpness));
}
