#include "targets/geds/limbs/layers.h"

/* A part's role is its kept limb's id, or FIRST_PLAIN_ROLE plus its place among the others. */
enum { FIRST_PLAIN_ROLE = TRACK_MAX_IDS, ROLES = FIRST_PLAIN_ROLE + STOCK_MAX_LIMBS };

typedef struct {
    Arena *arena;
    const Packed *baked;
    LayerRule rule;
    int layer_of[ROLES];
    int plain_roles;
    Layering *layering;
} LayerBuilder;

static const PackedLook *look_of(const Packed *baked, const PackedPart *part) {
    return &baked->pictures.items[part->picture].looks[0];
}

static Rect piece_place(const Packed *baked, const PackedPart *part, const PackedPiece *piece) {
    const Block *block = &baked->blocks.items[piece->block];
    int x = part->x / SUBPIXELS + (part->flip_x ? -piece->x - block->width : piece->x);
    int y = part->y / SUBPIXELS + (part->flip_y ? -piece->y - block->height : piece->y);
    return (Rect){x, y, x + block->width, y + block->height};
}

/* Fills the pixels of `canvas`, which spans `bounds`, that nothing in front has filled. */
static void draw_behind(const Packed *baked, const PackedPart *part, Block canvas, Rect bounds) {
    const PackedLook *look = look_of(baked, part);
    for (int i = 0; i < look->piece_count; i++) {
        const PackedPiece *piece = &look->pieces[i];
        Block block = baked->blocks.items[piece->block];
        Rect place = piece_place(baked, part, piece);
        bool flip_x = piece->flip_x != part->flip_x, flip_y = piece->flip_y != part->flip_y;
        for (int y = 0; y < block.height; y++) {
            uint8_t *row = &canvas.pixels[(size_t)(place.top - bounds.top + y) * canvas.width +
                                          (size_t)(place.left - bounds.left)];
            for (int x = 0; x < block.width; x++)
                if (!row[x]) row[x] = bitmap_pixel(block, x, y, flip_x, flip_y);
        }
    }
}

/* Adds `parts`, drawn as one image, behind the cels that `hold` has. */
static void add_cel(const LayerBuilder *builder, Hold *hold, PackedFrame parts, int layer,
                    int kept) {
    Rect bounds = {0};
    for (int i = 0; i < parts.count; i++) {
        const PackedLook *look = look_of(builder->baked, &parts.parts[i]);
        for (int k = 0; k < look->piece_count; k++)
            bounds =
                rect_union(bounds, piece_place(builder->baked, &parts.parts[i], &look->pieces[k]));
    }
    Arena *scratch = arena_child(builder->arena);
    Block canvas = {rect_width(bounds), rect_height(bounds), .pixels = NULL};
    canvas.pixels = arena_alloc(scratch, (size_t)canvas.width, (size_t)canvas.height);
    for (int i = 0; i < parts.count; i++)
        draw_behind(builder->baked, &parts.parts[i], canvas, bounds);
    Rect used = bitmap_bounds(canvas);
    if (!rect_is_empty(used)) {
        PlacedBitmap image =
            bitmaps_add(builder->arena, &builder->layering->layers[layer].images, canvas, used);
        image.x += bounds.left;
        image.y += bounds.top;
        hold->cels[hold->cel_count++] = (Cel){layer, kept, image};
    }
    arena_destroy(scratch);
}

static bool same_parts(PackedFrame a, PackedFrame b) {
    if (a.count != b.count) return false;
    for (int i = 0; i < a.count; i++) {
        const PackedPart *p = &a.parts[i], *q = &b.parts[i];
        if (p->picture != q->picture || p->x != q->x || p->y != q->y || p->kept != q->kept ||
            p->flip_x != q->flip_x || p->flip_y != q->flip_y)
            return false;
    }
    return true;
}

/* False if the frame has too many parts, or two of one kept limb. */
static bool find_roles(LayerRule rule, PackedFrame frame, int roles[STOCK_MAX_LIMBS]) {
    if (frame.count > STOCK_MAX_LIMBS) return false;
    uint64_t taken = 0;
    for (int i = 0, plain = FIRST_PLAIN_ROLE; i < frame.count; i++) {
        int kept = frame.parts[i].kept;
        roles[i] = rule == LAYERS_BY_LIMB && kept >= 0 ? kept : plain++;
        if (taken >> roles[i] & 1) return false;
        taken |= (uint64_t)1 << roles[i];
    }
    return true;
}

/* Counts, for each pair of roles, the ticks on which the first is in front of the second. A role
 * is counted as in front of itself, which marks it as used. */
static bool count_orders(const LayerBuilder *builder, int in_front[ROLES][ROLES]) {
    for (int a = 0; a < builder->baked->animations.count; a++) {
        const PackedAnimation *animation = &builder->baked->animations.items[a];
        for (int tick = 0; tick < animation->track.tick_count; tick++) {
            int roles[STOCK_MAX_LIMBS];
            PackedFrame frame = animation->frames[tick];
            if (!find_roles(builder->rule, frame, roles)) return false;
            for (int i = 0; i < frame.count; i++)
                for (int k = i; k < frame.count; k++) in_front[roles[i]][roles[k]]++;
        }
    }
    return true;
}

/* The unplaced role that is least often behind other unplaced roles, or -1. */
static int frontmost_role(int in_front[ROLES][ROLES], const bool placed[ROLES]) {
    int best = -1;
    long least = 0;
    for (int role = 0; role < ROLES; role++) {
        if (placed[role] || !in_front[role][role]) continue;
        long behind = 0;
        for (int other = 0; other < ROLES; other++)
            if (other != role && !placed[other]) behind += in_front[other][role];
        if (best < 0 || behind < least) best = role, least = behind;
    }
    return best;
}

/* Layers go in the roles' usual order, which leaves the pull mask for the exceptions. */
static bool order_layers(LayerBuilder *builder) {
    int in_front[ROLES][ROLES] = {{0}};
    bool placed[ROLES] = {false};
    if (!count_orders(builder, in_front)) return false;
    for (int role; (role = frontmost_role(in_front, placed)) >= 0; placed[role] = true) {
        builder->layer_of[role] = builder->layering->layer_count++;
        builder->plain_roles += role >= FIRST_PLAIN_ROLE;
    }
    return builder->layering->layer_count <= STOCK_MAX_LIMBS;
}

/* Finds layers for the parts from `next` on, by backtracking. The layer number may drop from one
 * part to the next only `falls` more times, since a pull mask can express one such drop. A part
 * that is not kept tries its own role's layer first, and then those of the other such roles. */
static bool choose_layers(const LayerBuilder *builder, const int *roles, int count, int next,
                          int falls, int *layers) {
    if (next == count) return true;
    bool plain = roles[next] >= FIRST_PLAIN_ROLE;
    for (int turn = 0; turn < (plain ? builder->plain_roles : 1); turn++) {
        int other = (roles[next] - FIRST_PLAIN_ROLE + turn) % max_int(builder->plain_roles, 1);
        int layer = layers[next] =
            builder->layer_of[plain ? FIRST_PLAIN_ROLE + other : roles[next]];
        int left = falls - (next && layer < layers[next - 1]);
        for (int i = 0; i < next; i++)
            if (layers[i] == layer) left = -1;
        if (left >= 0 && choose_layers(builder, roles, count, next + 1, left, layers)) return true;
    }
    return false;
}

static bool fill_hold(const LayerBuilder *builder, Hold *hold, PackedFrame frame) {
    if (builder->rule == LAYERS_FLAT) {
        add_cel(builder, hold, frame, 0, frame.count == 1 ? frame.parts[0].kept : -1);
        return true;
    }
    int roles[STOCK_MAX_LIMBS], layers[STOCK_MAX_LIMBS];
    if (!find_roles(builder->rule, frame, roles) ||
        !choose_layers(builder, roles, frame.count, 0, 1, layers))
        return false;
    for (int i = 0; i < frame.count; i++)
        add_cel(builder, hold, (PackedFrame){&frame.parts[i], 1}, layers[i], frame.parts[i].kept);
    return true;
}

static bool add_holds(const LayerBuilder *builder, int number) {
    const PackedAnimation *animation = &builder->baked->animations.items[number];
    Hold *hold = NULL;
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        if (!hold || !same_parts(animation->frames[tick - 1], animation->frames[tick])) {
            hold = PUSH(builder->arena, &builder->layering->holds);
            *hold = (Hold){.animation = number, .tick = tick};
            if (!fill_hold(builder, hold, animation->frames[tick])) return false;
        }
        hold->tick_count++;
    }
    return true;
}

static void count_shown(Arena *arena, Layering *layering, int number) {
    Layer *layer = &layering->layers[number];
    int *seen_until = NEW_ARRAY(arena, int, layer->images.bitmaps.count);
    layer->shown = NEW_ARRAY(arena, int, layering->animation_count);
    for (int i = 0; i < layering->holds.count; i++) {
        const Hold *hold = &layering->holds.items[i];
        const Cel *cel = hold_cel(hold, number);
        if (!cel || seen_until[cel->image.index] > hold->animation) continue;
        seen_until[cel->image.index] = hold->animation + 1;
        layer->shown[hold->animation]++;
    }
}

bool stock_make_layers(Arena *arena, const Packed *baked, LayerRule rule, Layering *layering) {
    *layering = (Layering){.animation_count = baked->animations.count};
    LayerBuilder builder = {.arena = arena, .baked = baked, .rule = rule, .layering = layering};
    if (rule != LAYERS_FLAT && !order_layers(&builder)) return false;
    layering->layer_count = max_int(layering->layer_count, 1);
    for (int a = 0; a < baked->animations.count; a++)
        if (!add_holds(&builder, a)) return false;
    for (int layer = 0; layer < layering->layer_count; layer++) count_shown(arena, layering, layer);
    return true;
}

const Cel *hold_cel(const Hold *hold, int layer) {
    for (int i = 0; i < hold->cel_count; i++)
        if (hold->cels[i].layer == layer) return &hold->cels[i];
    return NULL;
}
