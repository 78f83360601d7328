/* Small DragonBones projects. Every JSON argument may have ' in place of ". */
#ifndef TESTS_IMPORT_SKELETONS_H
#define TESTS_IMPORT_SKELETONS_H

#include "workshop.h"

#include "sample/pose_source.h"

/* The members of an armature's object, each without its brackets. Any may be NULL. */
typedef struct {
    const char *name;       /* "hero" */
    const char *bones;      /* one, "root" */
    const char *slots;      /* one, "limb", on "root" */
    const char *displays;   /* those of "limb": the image "red" */
    const char *skin;       /* the default skin's other slots */
    const char *skins;      /* after the default */
    const char *keys;       /* members of the animation "go", which lasts 10 frames of 100 ms */
    const char *animations; /* after that one */
    const char *members;    /* any others */
} ArmatureText;

const char *armature_text(ArmatureText parts);
/* A version 5.5 file of these armatures. */
const char *skeleton_text(const char *armatures);
const char *double_quoted(const char *json);

#define ARMATURE(...) armature_text((ArmatureText){__VA_ARGS__})
#define SKELETON(...) skeleton_text(ARMATURE(__VA_ARGS__))

/* The project that uses every feature. */
const char *every_armature_feature(void);

/* The first chosen animation at a time in ms, under `options`. */
const Sampler *posed(const char *skeleton, double time);
/* The bone or the slot of this name in the last of those, which must have it. */
const Placed *posed_bone(const char *name);
const Placed *posed_slot(const char *name);
/* The names of the slots that it draws, back to front, each with its image: "limb=red ". */
const char *posed_images(void);

/* `point` has y up, as a pose has; `x` and `y` have y down, as the file has. */
void assert_at(Vector point, double x, double y);

#endif
