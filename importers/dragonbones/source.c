/* A Skeleton as a Project: armatures are entities, and skins other than the default are maps. */
#include "armature/sampler.h"
#include "importers/dragonbones/reading.h"

typedef struct {
    Reading *reading;
    Arena *arena;
    Project *project;
    Table files; /* by name */
} Lister;

/* The format has no tags and no variables. */
static void sample_state(Sampler *sampler, const Clip *clip, double time) {
    (void)clip;
    (void)time;
    sampler->tags.count = sampler->values.count = 0;
}

static const PoseSource armature_poses = {armature_list_cast,     armature_create_sampler,
                                          armature_sample_pose,   sample_state,
                                          armature_list_triggers, armature_warn};

static int add_file(Lister *lister, ProjectFile file) {
    *PUSH(lister->arena, &lister->project->files) = file;
    return lister->project->files.count - 1;
}

static int file_for(Lister *lister, const Display *display, bool is_additive) {
    ProjectFile file = {display->path, display->line, true, {0.5, 0.5}, .is_repeat = false};
    int *plain = table_text_slot(&lister->files, display->path);
    if (*plain == TABLE_ABSENT) *plain = add_file(lister, file);
    if (!is_additive) return *plain;
    file.is_repeat = file.is_additive = true;
    return add_file(lister, file);
}

static bool same_vector(Vector a, Vector b) {
    return a.x == b.x && a.y == b.y;
}

static bool are_placed_alike(const Display *a, const Display *b) {
    return a->kind == DISPLAY_IMAGE && b->kind == DISPLAY_IMAGE &&
           same_vector(a->basis.x, b->basis.x) && same_vector(a->basis.y, b->basis.y) &&
           same_vector(a->basis.origin, b->basis.origin) && same_vector(a->pivot, b->pivot);
}

/* A swap applies wherever its file is shown, so a slot that skins change gets files of its own. */
static void choose_leader(Lister *lister, const Slot *slot, int skin, int index, bool is_swapped) {
    Display *display = &slot->skins[skin].items[index];
    display->swapped_file = display->file =
        file_for(lister, display, slot->blend == BLEND_MODE_ADD);
    display->leader = display;
    for (int earlier = 0; earlier < skin; earlier++) {
        const Display *other = display_at(&slot->skins[earlier], index);
        if (!other || !are_placed_alike(other, display)) continue;
        display->leader = other->leader;
        return;
    }
    if (!is_swapped) return;
    ProjectFile own = lister->project->files.items[display->file];
    own.is_repeat = true;
    own.needs_map = skin != DEFAULT_SKIN;
    display->swapped_file = add_file(lister, own);
}

static void list_slot_files(Lister *lister, const Armature *armature, const Slot *slot) {
    bool is_swapped = false;
    for (int skin = 1; skin < armature->skins.count; skin++)
        is_swapped |= slot->skins[skin].is_listed;
    for (int skin = 0; skin < armature->skins.count; skin++)
        for (int i = 0; i < slot->skins[skin].count; i++)
            if (display_is_drawn(&slot->skins[skin].items[i]))
                choose_leader(lister, slot, skin, i, is_swapped);
}

/* A skin puts its own image on the leader that is placed like it, and hides the slot's others. */
static void add_swaps(Lister *lister, const Armature *armature, const Slot *slot, int worn,
                      Swaps *swaps) {
    for (int skin = 0; skin < armature->skins.count; skin++) {
        if (!reading_charge(lister->reading, slot->line, slot->skins[skin].count)) return;
        for (int i = 0; i < slot->skins[skin].count; i++) {
            const Display *display = &slot->skins[skin].items[i];
            const Display *own = display_at(&slot->skins[worn], i);
            if (display->leader != display) continue;
            *PUSH(lister->arena, swaps) =
                (Swap){display->swapped_file, own && own->leader == display ? own->file : -1,
                       .line = display->line};
        }
    }
}

/* Returns whether the display is drawn. */
static bool list_shown(Lister *lister, const Slot *slot, int index, Animation *animation) {
    const Display *display = display_at(&slot->skins[DEFAULT_SKIN], index);
    if (!display_is_drawn(display)) return false;
    *PUSH(lister->arena, &animation->files) = table_find_text(&lister->files, display->path);
    return true;
}

static Animation animation_of(Lister *lister, const Armature *armature,
                              const ArmatureAnimation *model) {
    double length = animation_ms(model) * max_int(model->plays, 1);
    Animation animation = {model->name,
                           model->line,
                           length,
                           length,
                           .looping = !model->plays,
                           .most_values = armature->most.parts + armature->constraints.count,
                           .most_vertices = armature->most.vertices,
                           .model = model};
    for (int i = 0; i < armature->slots.count; i++) {
        const Slot *slot = &armature->slots.items[i];
        Timeline keys = model->slots[i] ? model->slots[i]->display : (Timeline){0};
        bool shows = !keys.count && list_shown(lister, slot, slot->display, &animation);
        for (int k = 0; k < keys.count; k++)
            shows |= list_shown(lister, slot, (int)keys.items[k].values[0], &animation);
        animation.most_limbs += shows;
    }
    for (int i = 0; i < model->triggers.count; i++)
        *PUSH(lister->arena, &animation.triggers) = &model->triggers.items[i].trigger;
    return animation;
}

static Entity entity_of(Lister *lister, const Armature *armature) {
    Entity entity = {armature->name, armature->line,
                     .swaps = NEW_ARRAY(lister->arena, Swaps, armature->skins.count)};
    for (int i = 0; i < armature->slots.count; i++)
        list_slot_files(lister, armature, &armature->slots.items[i]);
    for (int skin = 1; skin < armature->skins.count; skin++) {
        *PUSH(lister->arena, &entity.maps) = armature->skins.items[skin];
        for (int i = 0; i < armature->slots.count; i++)
            if (armature->slots.items[i].skins[skin].is_listed)
                add_swaps(lister, armature, &armature->slots.items[i], skin,
                          &entity.swaps[skin - 1]);
    }
    for (int i = 0; i < armature->animations.count; i++)
        *PUSH(lister->arena, &entity.animations) =
            animation_of(lister, armature, &armature->animations.items[i]);
    return entity;
}

/* A file lists props and nested parts in no useful order. The armature with the most bones and
 * slots, counting those that it nests, is never one that another holds. */
static int largest_armature(const Skeleton *skeleton) {
    const Armature *armatures = skeleton->armatures.items;
    int largest = 0;
    for (int i = 1; i < skeleton->armatures.count; i++)
        if (armatures[i].most.parts > armatures[largest].most.parts) largest = i;
    return largest;
}

const Project *skeleton_project(Reading *reading) {
    const Skeleton *skeleton = reading->skeleton;
    Arena *arena = reading->fields.arena;
    Project *project = NEW(arena, Project);
    *project = (Project){skeleton->path,
                         "DragonBones",
                         "DragonBones JSON",
                         skeleton->version,
                         .usual_entity = largest_armature(skeleton),
                         .limbs_shear = true,
                         .effects_are_sized_at_peak = true,
                         .poses = &armature_poses,
                         .images = &dragonbones_images,
                         .model = skeleton};
    Lister lister = {reading, arena, project, {.arena = reading->fields.scratch}};
    for (int i = 0; i < skeleton->armatures.count; i++)
        *PUSH(arena, &project->entities) = entity_of(&lister, &skeleton->armatures.items[i]);
    return reading->fields.failed ? NULL : project;
}
