/* Where an armature's bones are: their keys, what they inherit, and inverse kinematics. */
#ifndef ARMATURE_BONES_H
#define ARMATURE_BONES_H

#include "armature/armature.h"

/* In its armature's space. */
typedef struct {
    Basis basis;
    /* What children add or take away. It is opposite to the x axis under a negative scale. NaN
     * until it is needed. */
    double rotation;
    bool is_reversed; /* its own x scale is negative */
    bool is_posed;
} PosedBone;

/* Fills in one of `posed` for each bone. Without `forced_turns`, each takes the short way. */
void bones_pose(const Armature *armature, const ArmatureAnimation *animation, Playhead playhead,
                bool forced_turns, PosedBone *posed);

#endif
