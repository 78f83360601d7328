/* Meshes become instances: one if the mesh moves as an image could, or else one for each patch. */
#include "base/text.h"
#include "scene/builder.h"
#include "scene/surface.h"

enum {
    MOST_POSE_PATCHES = 2 * PROJECT_MAX_POSE_PARTS,
    MOST_CUT_BYTES = 256 * 1024 * 1024,
    NOTICEABLE_ERROR = 1 /* pixel */
};

/* A vertex is kept within this, so that arithmetic on it is sound until the reach is checked. */
#define FURTHEST_VERTEX (4.0F * SCENE_REACH)
/* An instance must have an area, so a patch that is squeezed flat is given this thickness. */
#define LEAST_THICKNESS 1e-3F

/* Every showing of one mesh with one Art. */
typedef struct {
    const Mesh *mesh;
    int art, limb;
    MeshMotion motion;
    Patch *patches;
    int patch_count;
    int *arts;      /* for each patch, like the next */
    Point *corners; /* of its image, in the whole one */
} Group;

typedef struct {
    Builder *builder;
    Table shapes, shapes_by_address, group_index;
    LIST(Group) groups;
    size_t cut_bytes;
} Divider;

Point *mesh_on_screen(Arena *arena, const View *view, const Placed *placed) {
    Point *points = NEW_ARRAY(arena, Point, placed->mesh->vertex_count);
    for (int i = 0; i < placed->mesh->vertex_count; i++) {
        Vector at = view_apply(view, placed->vertices[i]);
        points[i] = (Point){(float)at.x, (float)at.y};
    }
    return points;
}

void meshes_note(Builder *builder, const Placed *placed, Pose *pose, int position) {
    builder->mesh_vertices += placed->mesh->vertex_count;
    if (builder->mesh_vertices > SELECTION_MAX_VERTEX_TICKS) return;
    Point *points = mesh_on_screen(builder->scratch, &builder->source->view, placed);
    for (Point *point = points; point < points + placed->mesh->vertex_count; point++)
        *point = (Point){fmaxf(fminf(point->x, FURTHEST_VERTEX), -FURTHEST_VERTEX),
                         fmaxf(fminf(point->y, FURTHEST_VERTEX), -FURTHEST_VERTEX)};
    *PUSH(builder->scratch, &builder->meshes) =
        (MeshUse){placed->mesh, points, pose, .position = position};
}

/* Copies of a mesh get one number, so that their limbs can share pictures. */
static int shape_number(Divider *divider, const Mesh *mesh) {
    int *known = table_slot(&divider->shapes_by_address, &mesh, sizeof mesh);
    if (*known != TABLE_ABSENT) return *known;
    Buffer key = {.arena = divider->builder->scratch};
    buffer_append(&key, &mesh->vertex_count, sizeof mesh->vertex_count);
    buffer_append(&key, mesh->uvs, (size_t)mesh->vertex_count * sizeof *mesh->uvs);
    buffer_append(&key, mesh->triangles, (size_t)mesh->triangle_count * sizeof *mesh->triangles);
    int *number = table_slot(&divider->shapes, key.data, key.size);
    if (*number == TABLE_ABSENT) *number = divider->shapes.numbers.count;
    return *known = *number;
}

static void join_group(Divider *divider, MeshUse *use) {
    Arena *scratch = divider->builder->scratch;
    const LimbInstance *instance = &use->pose->instances[use->position];
    int *group =
        table_pair_slot(&divider->group_index, shape_number(divider, use->mesh), instance->art);
    if (*group == TABLE_ABSENT) {
        *group = divider->groups.count;
        *PUSH(scratch, &divider->groups) =
            (Group){use->mesh, instance->art, .limb = instance->limb};
    }
    MeshMotion *motion = &divider->groups.items[*group].motion;
    use->group = *group;
    use->number = motion->poses.count;
    *PUSH(scratch, &motion->poses) = use->points;
}

/* Skins only show or hide a mesh, so its Art has one image. */
static int only_image(const Art *art) {
    int image = art->image;
    for (int i = 0; i < art->outfit_count; i++) image = max_int(image, art->outfits[i].image);
    return image;
}

/* The position in Scene.images of what some triangles take from another there. */
static int cut_image(Divider *divider, const Group *group, Patch part, Point *corner) {
    Builder *builder = divider->builder;
    Scene *scene = builder->scene;
    int whole = only_image(&scene->arts.items[group->art]);
    SceneImage image = scene->images.items[whole];
    if (divider->cut_bytes > MOST_CUT_BYTES) return whole;
    Image cut = mesh_cut_out(builder->arena, &image.image, group->motion.texels, part.triangles,
                             part.count, corner);
    divider->cut_bytes += (size_t)cut.width * (size_t)cut.height * sizeof(Rgba);
    if (cut.pixels == image.image.pixels) return whole;
    *PUSH(builder->arena, &scene->images) = (SceneImage){image.name, cut};
    *PUSH(builder->scratch, &builder->image_sources) = NULL;
    return scene->images.count - 1;
}

/* The group's Art with another image. */
static int add_art(Builder *builder, const Group *group, int image, const Surface *surface,
                   int patch) {
    Scene *scene = builder->scene;
    Art art = scene->arts.items[group->art];
    if (!surface && image == only_image(&art)) return group->art;
    art.outfits = arena_copy(builder->arena, art.outfits, art.outfit_count, sizeof(Outfit));
    for (int i = 0; i < art.outfit_count; i++)
        if (art.outfits[i].image >= 0) art.outfits[i].image = image;
    if (art.image >= 0) art.image = image;
    art.surface = surface;
    art.patch = patch;
    *PUSH(builder->arena, &scene->arts) = art;
    return scene->arts.count - 1;
}

/* Of a screen pixel in the image's, where the mesh is at its largest. */
static float pixel_size(const Group *group, const Patch *whole) {
    float area = 1e-6F;
    for (int i = 0; i < group->motion.poses.count; i++)
        area = max_float(area, fabsf(affine_determinant(patch_map(&group->motion, whole, i))));
    return 1 / sqrtf(area);
}

static Surface *make_surface(Divider *divider, const Group *group, Triangles triangles) {
    Builder *builder = divider->builder;
    Patch whole = {triangles.items, .count = triangles.count};
    Surface *surface = NEW(builder->arena, Surface);
    surface->image = cut_image(divider, group, whole, &surface->corner);
    surface->patch_corners = group->corners;
    surface->patch_count = group->patch_count;
    SurfacePlan plan = {group->motion.texels, group->mesh->vertex_count, triangles,
                        group->patches,       group->patch_count,        pixel_size(group, &whole)};
    surface_join(builder->arena, &plan, surface);
    return surface;
}

static void warn_of_error(const Builder *builder, const Group *group) {
    float error = 0;
    for (int i = 0; i < group->patch_count; i++) error = max_float(error, group->patches[i].error);
    Place place = selection_place(builder->selection);
    if (error > NOTICEABLE_ERROR)
        report_warning(builder->report, &place,
                       "the mesh of limb \"%s\" bends in more places than the %d that can be "
                       "followed, so parts of it are up to %s px off",
                       builder->scene->limbs.items[group->limb].name, group->patch_count,
                       text_from_number(error, 1).text);
}

static void divide_group(Divider *divider, Group *group, int most) {
    Builder *builder = divider->builder;
    Arena *scratch = builder->scratch;
    const ProjectImage *image =
        builder->image_sources.items[only_image(&builder->scene->arts.items[group->art])];
    group->motion.texels = mesh_texels(scratch, group->mesh, image);
    Triangles visible =
        mesh_visible_triangles(scratch, group->mesh, group->motion.texels, &image->image);
    group->patches = NEW_ARRAY(scratch, Patch, most);
    group->patch_count = patches_divide(
        &group->motion, arena_copy(scratch, visible.items, visible.count, sizeof(Triangle)),
        visible.count, group->patches, most);
    group->arts = NEW_ARRAY(scratch, int, group->patch_count);
    group->corners = NEW_ARRAY(builder->arena, Point, group->patch_count);
    const Surface *surface = group->patch_count > 1 ? make_surface(divider, group, visible) : NULL;
    for (int i = 0; i < group->patch_count; i++) {
        int cut = cut_image(divider, group, group->patches[i], &group->corners[i]);
        group->arts[i] = add_art(builder, group, cut, surface, i);
    }
    warn_of_error(builder, group);
}

/* Moves a flat map towards the nearest one that keeps shapes. */
static Affine thickened(Affine map) {
    Point turn = {map.a + map.d, map.c - map.b};
    float size = sqrtf(turn.x * turn.x + turn.y * turn.y);
    if (fabsf(affine_determinant(map)) > LEAST_THICKNESS * (size + LEAST_THICKNESS)) return map;
    turn = size > 0 ? (Point){turn.x / size, turn.y / size} : (Point){1, 0};
    float step = 3 * LEAST_THICKNESS;
    return (Affine){map.a + turn.x * step,
                    map.b - turn.y * step,
                    map.c + turn.y * step,
                    map.d + turn.x * step,
                    map.x,
                    map.y};
}

/* Returns how many instances it wrote. */
static int place_patches(const Group *group, int number, LimbInstance whole, LimbInstance *to) {
    bool has_area = false;
    for (int i = 0; i < group->patch_count; i++) {
        Affine map = patch_map(&group->motion, &group->patches[i], number);
        map = affine_compose(map, (Affine){1, 0, 0, 1, group->corners[i].x, group->corners[i].y});
        has_area |= fabsf(affine_determinant(map)) >= INSTANCE_LEAST_AREA;
        to[i] = (LimbInstance){whole.limb, group->arts[i], thickened(map), whole.alpha};
    }
    return has_area ? group->patch_count : 0;
}

static void divide_pose(const Divider *divider, const MeshUse *use, const MeshUse *end) {
    const Group *groups = divider->groups.items;
    Pose *pose = use->pose;
    int room = pose->count;
    for (const MeshUse *at = use; at < end; at++) room += groups[at->group].patch_count;
    Pose divided = {NEW_ARRAY(divider->builder->arena, LimbInstance, room), 0};
    for (int i = 0; i < pose->count; i++) {
        if (use < end && use->position == i) {
            divided.count += place_patches(&groups[use->group], use->number, pose->instances[i],
                                           divided.instances + divided.count);
            use++;
        } else {
            divided.instances[divided.count++] = pose->instances[i];
        }
    }
    *pose = divided;
}

/* Just past the last use that is in the same pose. */
static const MeshUse *pose_end(const Builder *builder, const MeshUse *first) {
    const MeshUse *end = first + 1;
    while (end < LIST_END(builder->meshes) && end->pose == first->pose) end++;
    return end;
}

/* Patches count against the limits on instances, so very many meshes get fewer each. */
static int most_patches(const Builder *builder) {
    int most = min_int(MESH_MAX_PATCHES, SELECTION_MAX_PART_TICKS / builder->meshes.count);
    for (const MeshUse *use = builder->meshes.items, *end; use < LIST_END(builder->meshes);
         use = end) {
        end = pose_end(builder, use);
        most = min_int(most, MOST_POSE_PATCHES / (int)(end - use));
    }
    return max_int(most, 1);
}

bool meshes_divide(Builder *builder) {
    Place place = selection_place(builder->selection);
    if (builder->mesh_vertices > SELECTION_MAX_VERTEX_TICKS)
        return report_error(builder->report, S2S_KIND_LIMIT, &place,
                            "with its skins, the meshes pass the limit of %d vertices over all "
                            "ticks; choose fewer animations or skins",
                            SELECTION_MAX_VERTEX_TICKS);
    if (builder->meshes.count < 1) return true;
    Table empty = {.arena = builder->scratch};
    Divider divider = {builder, empty, empty, .group_index = empty};
    for (int i = 0; i < builder->meshes.count; i++) join_group(&divider, &builder->meshes.items[i]);
    int most = most_patches(builder);
    for (int i = 0; i < divider.groups.count && divider.cut_bytes <= MOST_CUT_BYTES; i++)
        divide_group(&divider, &divider.groups.items[i], most);
    if (divider.cut_bytes > MOST_CUT_BYTES)
        return report_error(builder->report, S2S_KIND_LIMIT, &place,
                            "the pieces of its meshes' images pass the limit of %d MB; export the "
                            "images at a smaller scale",
                            MOST_CUT_BYTES >> 20);
    for (const MeshUse *use = builder->meshes.items, *end; use < LIST_END(builder->meshes);
         use = end) {
        end = pose_end(builder, use);
        divide_pose(&divider, use, end);
    }
    return true;
}
