/* What keys do to slots: their order, their colours, and the shapes of their meshes. */
#ifndef ARMATURE_SLOTS_H
#define ARMATURE_SLOTS_H

#include "armature/bones.h"

/* One armature at one moment. */
typedef struct {
    const Armature *armature;
    const ArmatureAnimation *animation;
    PlayPosition position;
    const PosedBone *bones;
} ArmaturePose;

/* Writes the slots from back to front. `order` has room for twice as many. */
void slots_order(const ArmaturePose *pose, int *order);
/* A position in the slot's list of displays, which need not have one there. */
int slot_display(const ArmaturePose *pose, int slot);
void slot_colour(const ArmaturePose *pose, int slot, double colour[COLOUR_CHANNELS]);
/* Writes a mesh's vertices in the armature's space. `scratch` has room for as many. */
void slot_vertices(const ArmaturePose *pose, int slot, const Display *display, Vector *scratch,
                   Vector *vertices);

#endif
