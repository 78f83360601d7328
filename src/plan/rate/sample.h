/* A sample of a class's poses. Choosing a few pictures does not need them all. */
#ifndef PLAN_RATE_SAMPLE_H
#define PLAN_RATE_SAMPLE_H

#include "plan/plan.h"

enum { ROW_LANES = 8 }; /* rows are padded with zeros to a multiple of this, for vector code */

/* Fills `class->sample` with about `wanted` poses, and sets each pose's `column`. One that a
 * crowded frame has flagged stands only for itself. */
void sample_poses(Arena *arena, PartClass *cls, int wanted);

/* The length of a row that has a number for each pose in the sample. */
static inline int sample_stride(const PartClass *cls) {
    return round_up(cls->sample.count, ROW_LANES);
}

/* How much of its column's error a pose has. */
static inline float sample_ratio(const PartPose *pose) {
    return pose->weight / pose->cls->sample.items[pose->column]->weight;
}

/* A row of how much each column counts, going by the poses' `share`. */
float *sample_shares(Arena *arena, const PartClass *cls);

#endif
