#include "plan/rate/sample.h"

/* PartPoses are in order of time, so a short step cannot pass over a whole movement. */
enum { LONGEST_STEP = 6 };

void sample_poses(Arena *arena, PartClass *cls, int wanted) {
    int step = clamp_int(cls->poses.count / max_int(wanted, 1), 1, LONGEST_STEP), room = 0;
    cls->sample = (PartPoses){0};
    for (int i = 0; i < cls->poses.count; i++) {
        PartPose *pose = cls->poses.items[i];
        bool stands_alone = pose->penalty_rises || pose->no_matrix || pose->forced;
        if (!cls->sample.count || pose->ticks > room || stands_alone) {
            *PUSH(arena, &cls->sample) = pose;
            room = stands_alone ? 0 : step;
        }
        room -= pose->ticks;
        pose->column = cls->sample.count - 1;
        if (pose->weight > cls->sample.items[pose->column]->weight)
            cls->sample.items[pose->column] = pose;
    }
}

float *sample_shares(Arena *arena, const PartClass *cls) {
    float *shares = NEW_ARRAY(arena, float, sample_stride(cls));
    for (int i = 0; i < cls->poses.count; i++) {
        const PartPose *pose = cls->poses.items[i];
        shares[pose->column] += pose->share * sample_ratio(pose);
    }
    return shares;
}
