#include "armature/slots.h"

enum { VACANT = -1 };

/* A move to a place that is taken, or that does not exist, leaves the slot among the rest. */
void slots_order(const ArmaturePose *pose, int *order) {
    int count = pose->armature->slots.count, *has_moved = order + count;
    for (int i = 0; i < count; i++) {
        order[i] = VACANT;
        has_moved[i] = false;
    }
    const Timeline *keys = &pose->animation->draw_order;
    Numbers moves = keys->count ? timeline_tween(keys, pose->position).from->numbers : (Numbers){0};
    for (int i = 0; i + 1 < moves.count; i += 2) {
        int slot = (int)moves.items[i], to = slot + (int)moves.items[i + 1];
        if (min_int(slot, to) < 0 || max_int(slot, to) >= count) continue;
        if (has_moved[slot] || order[to] != VACANT) continue;
        order[to] = slot;
        has_moved[slot] = true;
    }
    for (int slot = 0, to = 0; slot < count; slot++) {
        if (has_moved[slot]) continue;
        while (order[to] != VACANT) to++;
        order[to] = slot;
    }
}

int slot_display(const ArmaturePose *pose, int slot) {
    const SlotMotion *motion = pose->animation->slots[slot];
    if (!motion || !motion->display.count) return pose->armature->slots.items[slot].display;
    return (int)timeline_tween(&motion->display, pose->position).from->values[0];
}

void slot_colour(const ArmaturePose *pose, int slot, double colour[COLOUR_CHANNELS]) {
    const SlotMotion *motion = pose->animation->slots[slot];
    if (!motion || !motion->colour.count) {
        memcpy(colour, pose->armature->slots.items[slot].colour, COLOUR_CHANNELS * sizeof(double));
        return;
    }
    Tween tween = timeline_tween(&motion->colour, pose->position);
    for (int c = 0; c < COLOUR_CHANNELS; c++) colour[c] = fmin(fmax(tween_value(tween, c), 0), 1);
}

static void add_deform(Vector *vertices, int count, const Keyframe *key, double share) {
    int first = (int)key->values[0];
    for (int i = 0; i < key->numbers.count && first + i < 2 * count; i++) {
        Vector *vertex = &vertices[(first + i) / 2];
        *((first + i) % 2 ? &vertex->y : &vertex->x) += key->numbers.items[i] * share;
    }
}

static const Vector *deformed(const ArmaturePose *pose, const Display *display, Vector *scratch) {
    const Geometry *geometry = display->geometry;
    const Timeline *keys = pose->animation->deforms[geometry->number];
    if (!display->deforms || !keys || !keys->count) return geometry->vertices;
    int count = geometry->mesh.vertex_count;
    Tween tween = timeline_tween(keys, pose->position);
    memcpy(scratch, geometry->vertices, (size_t)count * sizeof(Vector));
    add_deform(scratch, count, tween.from, 1 - tween.share);
    add_deform(scratch, count, tween.to, tween.share);
    return scratch;
}

void slot_vertices(const ArmaturePose *pose, int slot, const Display *display, Vector *scratch,
                   Vector *vertices) {
    const Geometry *geometry = display->geometry;
    const Vector *local = deformed(pose, display, scratch);
    Basis basis =
        basis_compose(&pose->bones[pose->armature->slots.items[slot].bone].basis, &display->basis);
    for (int i = 0; i < geometry->mesh.vertex_count; i++)
        vertices[i] = geometry->influences.count ? (Vector){0, 0} : basis_point(&basis, local[i]);
    for (int i = 0; i < geometry->influences.count; i++) {
        const Influence *pull = &geometry->influences.items[i];
        Vector to = basis_point(&pose->bones[pull->bone].basis,
                                basis_point(pull->binding, local[pull->vertex]));
        vertices[pull->vertex].x += to.x * pull->weight;
        vertices[pull->vertex].y += to.y * pull->weight;
    }
}
