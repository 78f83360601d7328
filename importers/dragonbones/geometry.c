/* The shapes of meshes and of bounding boxes. */
#include "importers/dragonbones/reading.h"

enum { MATRIX_NUMBERS = 6, BONE_POSE_NUMBERS = 1 + MATRIX_NUMBERS, ELLIPSE_CORNERS = 48 };

static Vector *read_points(Fields *fields, const cJSON *json, const char *name, int *count) {
    Numbers numbers = field_numbers(fields, json, name);
    if (numbers.count % 2) fields_fail(fields, json, "\"%s\" has an x without its y", name);
    *count = numbers.count / 2;
    fields_within(fields, json, *count, MESH_MAX_VERTICES, "vertices");
    Vector *points = NEW_ARRAY(fields->arena, Vector, *count);
    for (int i = 0; i < *count; i++)
        points[i] = (Vector){numbers.items[2 * i], numbers.items[2 * i + 1]};
    return points;
}

static bool is_index(double number, int count) {
    return number >= 0 && number < count && number == floor(number);
}

static void read_triangles(Fields *fields, const cJSON *json, Mesh *mesh) {
    Numbers numbers = field_numbers(fields, json, "triangles");
    if (numbers.count % 3) fields_fail(fields, json, "\"triangles\" does not come in threes");
    mesh->triangle_count = numbers.count / 3;
    fields_within(fields, json, mesh->triangle_count, MESH_MAX_TRIANGLES, "triangles");
    Triangle *triangles = NEW_ARRAY(fields->arena, Triangle, mesh->triangle_count);
    for (int i = 0; i < numbers.count && !fields->failed; i++) {
        triangles[i / 3].corners[i % 3] = (int)numbers.items[i];
        if (!is_index(numbers.items[i], mesh->vertex_count))
            fields_fail(fields, json, "triangle %d refers to vertex %d, which does not exist",
                        i / 3, (int)numbers.items[i]);
    }
    mesh->triangles = triangles;
}

static void check_overlap(Fields *fields, const cJSON *json, const Mesh *mesh) {
    double area = 0;
    for (int i = 0; i < mesh->triangle_count && !fields->failed; i++) {
        const int *corners = mesh->triangles[i].corners;
        Vector a = mesh->uvs[corners[0]], b = mesh->uvs[corners[1]], c = mesh->uvs[corners[2]];
        area += fabs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    if (area > MESH_MAX_OVERLAP)
        fields_fail_at(fields, fields_line(fields, json), S2S_KIND_LIMIT,
                       "the mesh's triangles cover its image more than the limit of %d times; "
                       "\"uvs\" run from 0 to 1",
                       MESH_MAX_OVERLAP);
}

static Basis basis_of(const double *numbers) {
    return (Basis){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
}

/* Fills in, by bone, a position in the result. */
static const Basis *read_bindings(Reading *reading, const cJSON *json, Table *positions) {
    Fields *fields = &reading->fields;
    Numbers slot = field_numbers(fields, json, "slotPose");
    Numbers bones = field_numbers(fields, json, "bonePose");
    if (slot.count != MATRIX_NUMBERS || !bones.count || bones.count % BONE_POSE_NUMBERS) {
        fields_fail(fields, json,
                    "a mesh with weights needs 6 numbers in \"slotPose\", and 7 for each bone in "
                    "\"bonePose\"");
        return NULL;
    }
    Basis to_armature = basis_of(slot.items);
    Basis *bindings = NEW_ARRAY(fields->arena, Basis, bones.count / BONE_POSE_NUMBERS);
    for (int i = 0; i < bones.count / BONE_POSE_NUMBERS; i++) {
        const double *numbers = &bones.items[i * BONE_POSE_NUMBERS];
        Basis pose = basis_of(numbers + 1);
        if (!isnormal(basis_area(&pose)))
            fields_fail(fields, json, "the mesh was bound to bone %d while that had a scale of 0",
                        (int)numbers[0]);
        if (fields->failed) break;
        Basis to_bone = basis_inverse(&pose);
        bindings[i] = basis_compose(&to_bone, &to_armature);
        *table_pair_slot(positions, (int)numbers[0], 0) = i;
    }
    return bindings;
}

static void read_weights(Reading *reading, const cJSON *json, Geometry *geometry) {
    Fields *fields = &reading->fields;
    Numbers weights = field_numbers(fields, json, "weights");
    if (!weights.count) return;
    Table positions = {.arena = fields->scratch};
    const Basis *bindings = read_bindings(reading, json, &positions);
    for (int vertex = 0, at = 0; vertex < geometry->mesh.vertex_count && !fields->failed;
         vertex++) {
        if (at == weights.count || !is_index(weights.items[at], (weights.count - at + 1) / 2)) {
            fields_fail(fields, json, "\"weights\" is cut short or damaged at vertex %d", vertex);
            return;
        }
        for (int left = (int)weights.items[at++]; left > 0 && !fields->failed; left--, at += 2) {
            int bone = (int)weights.items[at], position = table_find_pair(&positions, bone, 0);
            if (position < 0 || !is_index(weights.items[at], reading->armature->bones.count))
                fields_fail(fields, json,
                            "vertex %d follows bone %d, which the armature or \"bonePose\" lacks",
                            vertex, bone);
            else
                *PUSH(fields->arena, &geometry->influences) =
                    (Influence){vertex, bone, weights.items[at + 1], &bindings[position]};
        }
    }
}

const Geometry *read_geometry(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    Geometry *geometry = NEW(fields->arena, Geometry);
    Mesh *mesh = &geometry->mesh;
    int uv_count = 0;
    geometry->number = reading->armature->geometry_count++;
    geometry->vertices = read_points(fields, json, "vertices", &mesh->vertex_count);
    mesh->uvs = read_points(fields, json, "uvs", &uv_count);
    if (uv_count != mesh->vertex_count)
        fields_fail(fields, json, "the mesh has %d vertices and %d pairs in \"uvs\"",
                    mesh->vertex_count, uv_count);
    read_triangles(fields, json, mesh);
    check_overlap(fields, json, mesh);
    read_weights(reading, json, geometry);
    return geometry;
}

static const Polygon *ellipse(Arena *arena, Vector size) {
    Vector *corners = NEW_ARRAY(arena, Vector, ELLIPSE_CORNERS);
    for (int i = 0; i < ELLIPSE_CORNERS; i++) {
        Rotation turn = rotation_from_degrees(360.0 * i / ELLIPSE_CORNERS);
        corners[i] = (Vector){size.x / 2 * turn.cos, size.y / 2 * turn.sin};
    }
    return arena_copy(arena, &(Polygon){corners, ELLIPSE_CORNERS}, 1, sizeof(Polygon));
}

/* Its size and pivot are those of its bounds. */
static void read_polygon(Fields *fields, const cJSON *json, Display *display) {
    int count = 0;
    Vector *corners = read_points(fields, json, "vertices", &count);
    Vector low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        corners[i].y = -corners[i].y;
        low = (Vector){fmin(low.x, corners[i].x), fmin(low.y, corners[i].y)};
        high = (Vector){fmax(high.x, corners[i].x), fmax(high.y, corners[i].y)};
    }
    if (!count) return;
    Vector size = display->size = (Vector){high.x - low.x, high.y - low.y};
    display->pivot = (Vector){size.x > 0 ? -low.x / size.x : 0, size.y > 0 ? -low.y / size.y : 0};
    display->outline = arena_copy(fields->arena, &(Polygon){corners, count}, 1, sizeof(Polygon));
}

void read_box(Reading *reading, const cJSON *json, Display *display) {
    Fields *fields = &reading->fields;
    const char *shape = field_word(fields, json, "subType");
    display->size =
        (Vector){field_number(fields, json, "width", 0), field_number(fields, json, "height", 0)};
    if (!shape || !strcmp(shape, "rectangle") || !strcmp(shape, "0")) return;
    if (!strcmp(shape, "ellipse") || !strcmp(shape, "1"))
        display->outline = ellipse(fields->arena, display->size);
    else if (!strcmp(shape, "polygon") || !strcmp(shape, "2"))
        read_polygon(fields, json, display);
    else
        fields_fail(fields, json,
                    "a bounding box is a rectangle, an ellipse or a polygon, not \"%s\"", shape);
}
