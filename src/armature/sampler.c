/* From posed bones and slots to what a PoseSource gives. */
#include "armature/sampler.h"

#include "armature/slots.h"

/* What a slot passes on to whatever it shows. */
typedef struct {
    Basis basis; /* to the world, where y runs up */
    double colour[COLOUR_CHANNELS];
    int member;
    bool hidden;
} Holder;

/* One armature being sampled: the clip's own, or a nested one. */
typedef struct {
    ArmatureSampler *sampler;
    const Clip *clip;
    double time;
    Holder holder;
    Play play;
    PosedBone *bones; /* the free part of the sampler's room, like the next */
    int *slot_order;
    ArmaturePose pose;
} Level;

static int most_vertices(const Displays *displays) {
    int most = 0;
    for (int i = 0; i < displays->count; i++)
        if (displays->items[i].kind == DISPLAY_MESH)
            most = max_int(most, displays->items[i].geometry->mesh.vertex_count);
    return most;
}

Sampler *armature_create_sampler(Arena *arena, const Selection *selection) {
    const Armature *armature = armature_of(selection->project, selection->entity);
    ArmatureSampler *sampler = NEW(arena, ArmatureSampler);
    *sampler = (ArmatureSampler){.arena = arena, .selection = selection, .armature = armature};
    *PUSH(arena, &sampler->skins) = DEFAULT_SKIN;
    for (int skin = 1; skin < armature->skins.count; skin++)
        if (selection_uses_map(selection, skin - 1)) *PUSH(arena, &sampler->skins) = skin;
    PoseSize room = armature->most;
    for (int k = 0; k < sampler->skins.count; k++)
        for (int i = 0; i < armature->slots.count; i++) {
            const Displays *displays = &armature->slots.items[i].skins[sampler->skins.items[k]];
            room.parts += displays->count > 0;
            room.vertices += most_vertices(displays);
        }
    sampler->sample.placed = NEW_ARRAY(arena, Placed, room.parts);
    sampler->bones = NEW_ARRAY(arena, PosedBone, armature->most.parts);
    sampler->slot_order = NEW_ARRAY(arena, int, 2 * armature->most.parts);
    sampler->vertices = NEW_ARRAY(arena, Vector, room.vertices);
    sampler->undeformed = NEW_ARRAY(arena, Vector, armature->most.vertices);
    return &sampler->sample;
}

/* A part's own y runs up too, so its second axis is the opposite of the basis's. */
static Placed *add_placed(const Level *level, const Holder *at, PartKind kind, int line) {
    Sampler *sample = &level->sampler->sample;
    Placed *placed = &sample->placed[sample->count++];
    Vector x = at->basis.x, y = {-at->basis.y.x, -at->basis.y.y};
    double width = sqrt(x.x * x.x + x.y * x.y);
    Rotation turn = width > 0 ? (Rotation){x.x / width, x.y / width} : (Rotation){1, 0};
    const double *colour = at->colour;
    *placed = (Placed){{at->basis.origin.x, at->basis.origin.y, degrees_towards(x), width,
                        y.y * turn.cos - y.x * turn.sin, colour[ALPHA_CHANNEL],
                        .tint = {colour[0], colour[1], colour[2]}},
                       turn,
                       .shear = y.x * turn.cos + y.y * turn.sin,
                       .member = at->member,
                       .line = line,
                       .file = -1,
                       .kind = kind,
                       .is_object = kind != PART_BONE,
                       .hidden = at->hidden};
    return placed;
}

static bool is_hidden(const Level *level, int member) {
    return level->clip->hidden && level->clip->hidden[member];
}

/* Returns the first of them. */
static const Placed *place_bones(const Level *level, const int *members) {
    const Armature *armature = level->pose.armature;
    Placed *first = &level->sampler->sample.placed[level->sampler->sample.count];
    for (int i = 0; i < armature->bones.count; i++) {
        Holder at = level->holder;
        at.basis = basis_compose(&at.basis, &level->bones[i].basis);
        at.member = members[i];
        at.hidden |= is_hidden(level, at.member);
        const Bone *bone = &armature->bones.items[i];
        add_placed(level, &at, PART_BONE, bone->line)->size.x = bone->length;
    }
    for (int i = 0; i < armature->bones.count; i++) {
        int bone = armature->posing_order[i], parent = armature->bones.items[bone].parent;
        if (parent != NO_PARENT) first[bone].hidden |= first[parent].hidden;
    }
    return first;
}

/* A weighted mesh has left its slot's bone behind, so its own position is its middle. */
static void bend_mesh(const Level *level, int slot, const Display *display, Placed *placed) {
    ArmatureSampler *sampler = level->sampler;
    const Mesh *mesh = placed->mesh = &display->geometry->mesh;
    Vector *vertices = sampler->vertices + sampler->vertex_count, sum = {0, 0};
    sampler->vertex_count += mesh->vertex_count;
    slot_vertices(&level->pose, slot, display, sampler->undeformed, vertices);
    for (int i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = basis_point(&level->holder.basis, vertices[i]);
        sum = (Vector){sum.x + vertices[i].x, sum.y + vertices[i].y};
    }
    placed->vertices = vertices;
    if (!display->geometry->influences.count) return;
    placed->world.x = sum.x / mesh->vertex_count;
    placed->world.y = sum.y / mesh->vertex_count;
}

static void sample_level(Level *level);

static void sample_nested(const Level *level, int slot, const Display *display, const Holder *at) {
    const Armature *outer = level->pose.armature;
    Level nested = {level->sampler,
                    level->clip,
                    level->time,
                    *at,
                    play_of_nested(&level->play, slot, display, level->time),
                    level->bones + outer->bones.count,
                    level->slot_order + outer->slots.count,
                    {.armature = display->armature}};
    if (!at->hidden)
        *PUSH(level->sampler->arena, &level->sampler->nested) =
            (NestedPlay){nested.play, at->member};
    sample_level(&nested);
}

static void place_display(const Level *level, int slot, const Display *display, Holder at) {
    at.basis = basis_compose(&at.basis, &display->basis);
    PartKind kind = display_is_drawn(display)      ? PART_SPRITE
                    : display->kind == DISPLAY_BOX ? PART_BOX
                                                   : PART_ENTITY;
    Placed *placed = add_placed(level, &at, kind, display->line);
    placed->pivot = display->pivot;
    placed->size = display->size;
    placed->outline = display->outline;
    if (display->kind == DISPLAY_MESH) bend_mesh(level, slot, display, placed);
    if (kind == PART_ENTITY) sample_nested(level, slot, display, &at);
    if (kind != PART_SPRITE || at.hidden) return;
    placed->file = display->swapped_file;
    const Slot *model = &level->pose.armature->slots.items[slot];
    if (!level->sampler->blended[model->blend]) level->sampler->blended[model->blend] = model;
}

/* The list of the last `--map` that has one for this slot. */
static const Displays *worn_displays(const Selection *selection, const Slot *slot) {
    for (int i = selection->worn.count - 1; i >= 0; i--)
        if (slot->skins[selection->worn.items[i] + 1].is_listed)
            return &slot->skins[selection->worn.items[i] + 1];
    return &slot->skins[DEFAULT_SKIN];
}

/* The images and meshes of every skin in use are all placed, and the skins' swaps choose among
 * them. Boxes and nested armatures have no file to swap. */
static void place_skins(const Level *level, int index, int shown, const Holder *at) {
    const Slot *slot = &level->pose.armature->slots.items[index];
    const Positions *skins = &level->sampler->skins;
    const Display *worn = display_at(worn_displays(level->sampler->selection, slot), shown);
    if (worn && !display_is_drawn(worn)) place_display(level, index, worn, *at);
    for (int k = 0; k < skins->count; k++) {
        const Display *display = display_at(&slot->skins[skins->items[k]], shown);
        bool is_new = display_is_drawn(display);
        for (int before = 0; before < k && is_new; before++) {
            const Display *other = display_at(&slot->skins[skins->items[before]], shown);
            is_new = !other || other->leader != display->leader;
        }
        if (is_new) place_display(level, index, display->leader, *at);
    }
}

static void place_slot(const Level *level, int index, int member, const Placed *bones) {
    const Slot *slot = &level->pose.armature->slots.items[index];
    int shown = slot_display(&level->pose, index);
    if (shown < 0) return;
    Holder at = {basis_compose(&level->holder.basis, &level->bones[slot->bone].basis),
                 .member = member, .hidden = bones[slot->bone].hidden || is_hidden(level, member)};
    at.hidden |= level->holder.hidden;
    slot_colour(&level->pose, index, at.colour);
    for (int c = 0; c < COLOUR_CHANNELS; c++) at.colour[c] *= level->holder.colour[c];
    const Display *plain = display_at(&slot->skins[DEFAULT_SKIN], shown);
    if (level->holder.member == NO_HOLDER)
        place_skins(level, index, shown, &at);
    else if (plain)
        place_display(level, index, plain, at);
}

static void sample_level(Level *level) {
    const Armature *armature = level->pose.armature;
    const int *members =
        armature_members(level->sampler->selection->cast, level->holder.member, armature);
    Playhead playhead = play_head(&level->play, level->time);
    bones_pose(armature, level->play.animation, playhead, level->clip->angles != ANGLES_SHORTEST,
               level->bones);
    level->pose =
        (ArmaturePose){armature, level->play.animation, playhead_position(playhead), level->bones};
    const Placed *bones = place_bones(level, members + armature->slots.count);
    slots_order(&level->pose, level->slot_order);
    for (int i = 0; i < armature->slots.count; i++)
        place_slot(level, level->slot_order[i], members[level->slot_order[i]], bones);
}

/* A nested loop that runs right through the clip's own, and is not over when that is. */
static void note_cut_loops(ArmatureSampler *sampler, const Clip *clip, double time) {
    double length = clip->animation->length, tick = clip_time(clip, 1);
    if (clip->ending != ENDING_LOOP || sampler->cut_short.clip || time < length - 1.5 * tick)
        return;
    for (int i = 0; i < sampler->nested.count; i++) {
        const Play *play = &sampler->nested.items[i].play;
        if (!play->loops || play->started > 0 || play->animation->is_still) continue;
        if (fabs(remainder(length, animation_ms(play->animation))) <= tick) continue;
        sampler->cut_short.clip = clip;
        sampler->cut_short.nested = sampler->nested.items[i];
    }
}

void armature_sample_pose(Sampler *sampler, const Clip *clip, double time) {
    static const Holder world = {{{1, 0}, {0, -1}, {0, 0}}, {1, 1, 1, 1}, NO_HOLDER, false};
    ArmatureSampler *own = (ArmatureSampler *)sampler;
    Level level = {own,
                   clip,
                   time,
                   world,
                   play_of_clip(clip),
                   own->bones,
                   own->slot_order,
                   {.armature = own->armature}};
    sampler->count = own->vertex_count = own->nested.count = 0;
    sample_level(&level);
    note_cut_loops(own, clip, time);
}
