/* Armatures within armatures: whether that ends, and how large a pose it makes. */
#include "importers/dragonbones/reading.h"

enum { MEASURING = -1 };

static bool measure(Reading *reading, Armature *armature, int depth);

static bool refuse(Reading *reading, const Armature *armature, const char *what, int limit) {
    reading->fields.place.entity = armature->name;
    fields_fail_at(&reading->fields, armature->line, S2S_KIND_LIMIT,
                   "with its nested armatures, one pose passes the limit of %d %s", limit, what);
    return false;
}

/* A vertex counts once for each bone that moves it. A flat mesh has under two triangles to a
 * vertex, so any more count too. */
static int mesh_work(const Geometry *geometry) {
    return max_int(max_int(geometry->mesh.vertex_count, geometry->mesh.triangle_count / 2),
                   geometry->influences.count);
}

/* Raises `most` to what the display adds. */
static bool measure_display(Reading *reading, const Armature *outer, const Display *display,
                            int depth, PoseSize *most) {
    PoseSize size = {0};
    if (display->kind == DISPLAY_MESH) size.vertices = mesh_work(display->geometry);
    if (display->kind == DISPLAY_BOX && display->outline) size.vertices = display->outline->count;
    if (display->kind == DISPLAY_ARMATURE) {
        Armature *armatures = reading->skeleton->armatures.items;
        Armature *inner = &armatures[display->armature - armatures];
        if (inner->most.depth == MEASURING) {
            reading->fields.place.entity = outer->name;
            fields_fail_at(&reading->fields, display->line, S2S_KIND_INPUT,
                           "it shows armature \"%s\", which then holds itself", inner->name);
            return false;
        }
        if (!measure(reading, inner, depth + 1)) return false;
        size = inner->most;
    }
    *most = (PoseSize){max_int(most->parts, size.parts), max_int(most->vertices, size.vertices),
                       max_int(most->depth, size.depth)};
    return true;
}

static bool measure(Reading *reading, Armature *armature, int depth) {
    if (armature->most.depth) return true;
    if (depth > PROJECT_MAX_NESTING)
        return refuse(reading, armature, "levels", PROJECT_MAX_NESTING);
    armature->most.depth = MEASURING;
    PoseSize whole = {armature->bones.count + armature->slots.count, 0, 1};
    for (int i = 0; i < armature->slots.count; i++) {
        PoseSize most = {0};
        for (int skin = 0; skin < armature->skins.count; skin++) {
            const Displays *displays = &armature->slots.items[i].skins[skin];
            for (int k = 0; k < displays->count; k++)
                if (!measure_display(reading, armature, &displays->items[k], depth, &most))
                    return false;
        }
        whole = (PoseSize){whole.parts + most.parts, whole.vertices + most.vertices,
                           max_int(whole.depth, most.depth + 1)};
        if (whole.parts > PROJECT_MAX_POSE_PARTS)
            return refuse(reading, armature, "bones and slots", PROJECT_MAX_POSE_PARTS);
        if (whole.vertices > PROJECT_MAX_POSE_VERTICES)
            return refuse(reading, armature, "vertices", PROJECT_MAX_POSE_VERTICES);
    }
    armature->most = whole;
    return whole.depth <= PROJECT_MAX_NESTING ||
           refuse(reading, armature, "levels", PROJECT_MAX_NESTING);
}

void check_nesting(Reading *reading) {
    for (int i = 0; i < reading->skeleton->armatures.count; i++)
        if (!measure(reading, &reading->skeleton->armatures.items[i], 1)) return;
}
