/* Images, character maps, skins and tints: what each instance shows. */
#include "scene/builder.h"
#include "scene/tint.h"

enum { NO_RULE = -3 };

typedef struct {
    int file, art;
    Vector pivot;
    Point corner; /* of the Art, from the pivot */
    float pixel_size;
} Look;

struct Wardrobe {
    Builder *builder;
    int skin_count;
    int *skins[SCENE_MAX_SKINS]; /* for each file: a file, -1 to hide it, or NO_RULE */
    bool *shows;                 /* for each file: whether anything is ever shown for it */
    bool *drawn;                 /* for each file: whether it is itself shown */
    LIST(Look) looks;
    LIST(TintUse) tints; /* one for each look */
    Table look_index, art_index;
    Table image_index; /* by ProjectImage.id and tint: a position in Scene.images */
    int *last_looks;   /* for each file, the last look made or found for it, plus 1 */
    size_t tinted_bytes;
};

static bool add_skin(Wardrobe *wardrobe, const SkinOption *skin) {
    Builder *builder = wardrobe->builder;
    Names *names = &builder->scene->vocabulary.skins;
    if (names_find(names, skin->name) >= 0)
        return report_error(builder->report, S2S_KIND_USAGE, NULL,
                            "two skins are called \"%s\"; join maps with +, as in %s=MAP+MAP",
                            skin->name, skin->name);
    if (names->count == SCENE_MAX_SKINS)
        return report_error(builder->report, S2S_KIND_LIMIT, NULL, "the limit is %d skins",
                            SCENE_MAX_SKINS);
    *PUSH(builder->arena, names) = arena_strdup(builder->arena, skin->name);
    int *rules = NEW_ARRAY(builder->scratch, int, builder->project->files.count);
    for (int i = 0; i < builder->project->files.count; i++) rules[i] = NO_RULE;
    wardrobe->skins[wardrobe->skin_count++] = rules;
    return selection_apply_maps(builder->scratch, builder->selection, &skin->maps, rules,
                                builder->report);
}

Wardrobe *wardrobe_create(Builder *builder) {
    Arena *arena = builder->scratch;
    int files = builder->project->files.count;
    Wardrobe *wardrobe = NEW(arena, Wardrobe);
    *wardrobe = (Wardrobe){builder,
                           .shows = NEW_ARRAY(arena, bool, files),
                           .drawn = NEW_ARRAY(arena, bool, files),
                           .look_index = {.arena = arena},
                           .art_index = {.arena = arena},
                           .last_looks = NEW_ARRAY(arena, int, files),
                           .image_index = {.arena = arena}};
    for (int i = 0; i < builder->options->skins.count; i++)
        if (!add_skin(wardrobe, &builder->options->skins.items[i])) return NULL;
    for (int file = 0; file < files; file++) {
        wardrobe->shows[file] = selection_shown(builder->selection, file) >= 0;
        for (int skin = 0; skin < wardrobe->skin_count; skin++)
            wardrobe->shows[file] |= wardrobe->skins[skin][file] >= 0;
    }
    return wardrobe;
}

static bool same_pivot(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static int find_look(Wardrobe *wardrobe, int file, Vector pivot, int tint) {
    int last = wardrobe->last_looks[file] - 1;
    const Look *known = last < 0 ? NULL : &wardrobe->looks.items[last];
    if (known && same_pivot(known->pivot.x, pivot.x) && same_pivot(known->pivot.y, pivot.y) &&
        wardrobe->tints.items[last].wanted == tint)
        return last;
    const double identity[] = {file, pivot.x, pivot.y, tint};
    int *look = table_slot(&wardrobe->look_index, identity, sizeof identity);
    if (*look == TABLE_ABSENT) {
        *look = wardrobe->looks.count;
        *PUSH(wardrobe->builder->scratch, &wardrobe->looks) =
            (Look){file, .pivot = pivot, .pixel_size = 1};
        *PUSH(wardrobe->builder->scratch, &wardrobe->tints) = (TintUse){file, .wanted = tint};
    }
    wardrobe->last_looks[file] = *look + 1;
    return *look;
}

int wardrobe_look(Wardrobe *wardrobe, const Placed *placed) {
    if (!wardrobe->shows[placed->file]) return -1;
    Vector pivot =
        placed->mesh ? (Vector){0, 1} : placed->pivot; /* patches count from the corner */
    int look = find_look(wardrobe, placed->file, pivot, tint_pack(placed->world.tint));
    wardrobe->tints.items[look].ticks++;
    return look;
}

static void want(Wardrobe *wardrobe, int file) {
    if (file < 0) return;
    wardrobe->drawn[file] = true;
    images_want(wardrobe->builder->images, file);
}

/* Past the limit on tinted copies it is left untinted, and `wardrobe_dress` then fails. */
static Image tinted(Wardrobe *wardrobe, const Image *image, int tint) {
    if (tint == UNTINTED) return *image;
    wardrobe->tinted_bytes += (size_t)image->width * (size_t)image->height * sizeof(Rgba);
    if (wardrobe->tinted_bytes > TINT_MAX_BYTES) return *image;
    return image_tinted(wardrobe->builder->arena, image, tint);
}

/* The file's place in Scene.images, and its corner under the look's pivot; -1 for no file. */
static int show_file(Wardrobe *wardrobe, int file, Look *look, int tint, Point *corner) {
    Builder *builder = wardrobe->builder;
    if (file < 0) return -1;
    const ProjectFile *listed = &builder->project->files.items[file];
    const ProjectImage *image = images_want(builder->images, file);
    int *position = table_pair_slot(&wardrobe->image_index, image->id, tint);
    if (*position == TABLE_ABSENT) {
        *position = builder->scene->images.count;
        *PUSH(builder->arena, &builder->scene->images) =
            (SceneImage){listed->name, tinted(wardrobe, &image->image, tint)};
        *PUSH(builder->scratch, &builder->image_sources) = image;
    }
    if (!image->layout.is_blank) look->pixel_size = (float)image->layout.pixel_size;
    *corner = image_corner(look->pivot, listed, &image->image);
    return *position;
}

static void make_art(Wardrobe *wardrobe, Look *look, int tint) {
    Builder *builder = wardrobe->builder;
    int file = look->file, count = 0;
    /* The Art's own image and then its outfits, which together are its key in `art_index`. */
    Outfit outfits[1 + SCENE_MAX_SKINS] = {
        {.image = show_file(wardrobe, selection_shown(builder->selection, file), look, tint,
                            &look->corner)}};
    bool changes = false;
    for (int skin = 0; skin < wardrobe->skin_count; skin++) {
        if (wardrobe->skins[skin][file] == NO_RULE) continue;
        Point corner = look->corner;
        int image = show_file(wardrobe, wardrobe->skins[skin][file], look, tint, &corner);
        Point offset = {corner.x - look->corner.x, corner.y - look->corner.y};
        outfits[++count] = (Outfit){skin, image, offset};
        changes |= image != outfits[0].image || offset.x != 0 || offset.y != 0;
    }
    if (!changes) count = 0;
    int *art = table_slot(&wardrobe->art_index, outfits, (size_t)(1 + count) * sizeof(Outfit));
    if (*art == TABLE_ABSENT) {
        *art = builder->scene->arts.count;
        *PUSH(builder->arena, &builder->scene->arts) =
            (Art){outfits[0].image, arena_copy(builder->arena, outfits + 1, count, sizeof(Outfit)),
                  .outfit_count = count};
    }
    look->art = *art;
}

static void dress_pose(const Wardrobe *wardrobe, const Pose *pose) {
    for (int i = 0; i < pose->count; i++) {
        LimbInstance *instance = &pose->instances[i];
        const Look *look = &wardrobe->looks.items[instance->art];
        instance->place = with_pixel_size(instance->place, look->pixel_size);
        Point corner = affine_apply(instance->place, look->corner);
        instance->art = look->art;
        instance->place.x = corner.x;
        instance->place.y = corner.y;
    }
}

static void warn_of_idle_skins(const Wardrobe *wardrobe) {
    const Builder *builder = wardrobe->builder;
    const Scene *scene = builder->scene;
    uint32_t used = 0;
    for (int i = 0; i < scene->arts.count; i++)
        for (int k = 0; k < scene->arts.items[i].outfit_count; k++)
            used |= 1U << scene->arts.items[i].outfits[k].skin;
    Place place = selection_place(builder->selection);
    for (int skin = 0; skin < wardrobe->skin_count; skin++)
        if (!(used >> skin & 1))
            report_warning(builder->report, &place, "skin \"%s\" changes nothing that is drawn",
                           scene->vocabulary.skins.items[skin]);
}

static void choose_tints(Wardrobe *wardrobe) {
    const Builder *builder = wardrobe->builder;
    TintUse *uses = wardrobe->tints.items, worst = {0};
    tints_choose(builder->scratch, uses, wardrobe->tints.count, builder->project->files.count);
    for (int i = 0; i < wardrobe->tints.count; i++)
        if (uses[i].error > worst.error) worst = uses[i];
    Place place = selection_place(builder->selection);
    if (worst.error > TINT_TOLERANCE)
        report_warning(builder->report, &place,
                       "\"%s\" needs more than the limit of %d tints, so some are up to %d%% off",
                       builder->project->files.items[worst.file].name, TINT_MAX_STEPS,
                       worst.error * 100 / UINT8_MAX);
}

bool wardrobe_dress(Wardrobe *wardrobe) {
    Builder *builder = wardrobe->builder;
    for (int i = 0; i < wardrobe->looks.count; i++) {
        int file = wardrobe->looks.items[i].file;
        want(wardrobe, selection_shown(builder->selection, file));
        for (int skin = 0; skin < wardrobe->skin_count; skin++)
            want(wardrobe, wardrobe->skins[skin][file]);
    }
    images_load(builder->images, builder->options->threads);
    Place place = selection_place(builder->selection);
    if (!images_check(builder->images, wardrobe->drawn, &place, builder->report)) return false;
    choose_tints(wardrobe);
    for (int i = 0; i < wardrobe->looks.count; i++)
        make_art(wardrobe, &wardrobe->looks.items[i], wardrobe->tints.items[i].shown);
    if (wardrobe->tinted_bytes > TINT_MAX_BYTES)
        return report_error(builder->report, S2S_KIND_LIMIT, &place,
                            "the tinted copies of its images pass the limit of %d MB; use smaller "
                            "images or fewer tints",
                            TINT_MAX_BYTES >> 20);
    for (int i = 0; i < builder->scene->animations.count; i++) {
        const SceneAnimation *animation = &builder->scene->animations.items[i];
        for (int tick = 0; tick < animation->track.tick_count; tick++)
            dress_pose(wardrobe, &animation->poses[tick]);
    }
    warn_of_idle_skins(wardrobe);
    return true;
}
