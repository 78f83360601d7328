/* From a Project and the options to a Scene. */
#ifndef SCENE_BUILD_H
#define SCENE_BUILD_H

#include "base/report.h"
#include "base/text.h"
#include "options/options.h"
#include "sample/project.h"
#include "scene/scene.h"

/* Returns NULL with an error. The Scene points into the Project, so keep both. The Project is only
 * read: several threads may build from one. */
Scene *scene_build(Arena *arena, const Project *project, const Options *options, Report *report);

/* The opaque pixels of the entity's first pose, in the rig's own units. */
typedef struct {
    double width, height;
    bool pixel_art;
    double scale; /* `--scale`, `--height`, or with neither what `scene_default_scale` chooses */
} SceneSize;

enum { SCALE_PLACES = 9 }; /* the decimal places that give a chosen scale exactly */

/* What `scene_build` would find, at the cost of decoding one pose's images. */
bool scene_measure(Arena *arena, const Project *project, const Options *options, SceneSize *size,
                   Report *report);
/* 1 for pixel art that fits the screen and for rigs up to 128 px tall; otherwise the scale that
 * makes it 96 px tall, to four figures so that it can be typed back as `--scale`. */
double scene_default_scale(double width, double height, bool pixel_art);
/* A length of a pose, rounded up to a tenth, so that one just past a limit does not read as on it.
 */
NumberText scene_length_text(double length);

/* How the visible pixels of a Scene's ticks lie against the screen, in any of its skins. */
typedef struct {
    double width, height; /* of the widest tick, and of the tallest */
    double fitting_scale; /* the largest, to four figures, at which each fits; 0 if none shows */
    bool fits;
    /* If no tick would show with the origin mid-screen: the nearest that one comes to it. Else 0.
     */
    double distance;
} SceneSpread;

SceneSpread scene_spread(Arena *arena, const Scene *scene, int threads);

typedef struct {
    const char *name;
    Point start, end;
} SceneBone;

typedef LIST(SceneBone) SceneBones;

/* The bones of one tick of one of the Scene's animations, in the Scene's space. */
SceneBones scene_bones(Arena *arena, const Scene *scene, int animation, int tick);

#endif
