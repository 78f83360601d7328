/* One palette for several characters. */
#include "convert/convert.h"

#include "plan/policy.h"
#include "raster/ideal.h"
#include "tiles/palette.h"

enum { POSES_SAMPLED = 16, LARGEST_VIEW = 512 };

static void tally_canvas(Tally *tally, const Canvas *canvas) {
    for (size_t i = 0; i < rect_area(canvas->rect); i++)
        if (pixel_alpha(canvas->pixels[i]) >= 64)
            tally_add(tally, rgb555_from_rgba(pixel_unpremultiply(canvas->pixels[i])), 1);
}

static void tally_pose(Tally *tally, const Ideal *ideal, Canvas *canvas, Pose pose,
                       uint32_t skins) {
    Rect view = ideal_bounds(ideal, pose, skins);
    view = rect_intersection(
        view, (Rect){view.left, view.top, view.left + LARGEST_VIEW, view.top + LARGEST_VIEW});
    canvas_reset(tally->arena, canvas, view);
    ideal_draw_pose(ideal, canvas, pose, skins, 1);
    tally_canvas(tally, canvas);
}

typedef LIST(ColourGroup) Groups;

/* A group for each Art in each of its looks, as it first appears, and one for some whole poses,
 * which have the colours of the edges between limbs. */
static void add_scene(Groups *groups, Tally *tally, const Scene *scene) {
    Arena *arena = tally->arena;
    const Ideal *ideal = ideal_create(arena, scene);
    bool *seen = NEW_ARRAY(arena, bool, scene->arts.count);
    Canvas canvas = {0};
    for (const SceneAnimation *animation = scene->animations.items;
         animation < LIST_END(scene->animations); animation++)
        for (const Pose *pose = animation->poses;
             pose < animation->poses + animation->track.tick_count; pose++)
            for (const LimbInstance *instance = pose->instances;
                 instance < pose->instances + pose->count; instance++) {
                const Art *art = &scene->arts.items[instance->art];
                for (int i = -1; i < art->outfit_count && !seen[instance->art]; i++) {
                    LimbInstance opaque = *instance;
                    opaque.alpha = 1;
                    tally_pose(tally, ideal, &canvas, (Pose){&opaque, 1},
                               i < 0 ? 0 : UINT32_C(1) << art->outfits[i].skin);
                    PUSH(arena, groups)->histogram = tally_take(tally);
                }
                seen[instance->art] = true;
            }
    for (int a = 0; a < min_int(scene->animations.count, POSES_SAMPLED); a++)
        tally_pose(tally, ideal, &canvas, scene->animations.items[a].poses[0], 0);
    Histogram whole = tally_take(tally);
    for (int i = 0; i < whole.count; i++)
        whole.items[i].weight /= (float)min_int(scene->animations.count, POSES_SAMPLED);
    PUSH(arena, groups)->histogram = whole;
}

int convert_shared_palette(Arena *arena, const Scene *const *scenes, int count,
                           const Options *options, uint16_t palette[PALETTE_ENTRIES]) {
    Arena *scratch = arena_child(arena);
    Tally tally = tally_create(scratch);
    Groups groups = {0};
    for (int i = 0; i < count; i++) add_scene(&groups, &tally, scenes[i]);
    Options own = *options;
    if (own.bpp == BPP_AUTO) own.bpp = 8; /* as `depth_search` has it for a given palette */
    own.palette = NULL;
    Policy policy = policy_create(options, false, (Budget){0}, (PlanRequest){0});
    Palette chosen = palette_choose(scratch, &own, policy.effort.palette_refinements, groups.items,
                                    groups.count);
    for (int i = 0; i < PALETTE_ENTRIES; i++) palette[i] = chosen.colors[i];
    arena_destroy(scratch);
    return chosen.first_color + chosen.color_count;
}
