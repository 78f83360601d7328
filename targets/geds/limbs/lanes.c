#include "targets/geds/limbs/lanes.h"

/* A part's role is its kept limb's id, or FIRST_PLAIN_ROLE plus its place among the others. */
enum { FIRST_PLAIN_ROLE = TRACK_MAX_IDS, ROLES = FIRST_PLAIN_ROLE + STOCK_MAX_LIMBS };

typedef struct {
    Arena *arena;
    const Packed *baked;
    LaneRule rule;
    int lane_of[ROLES];
    int plain_roles;
    Layering *layering;
} Sorter;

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

/* Adds `parts`, drawn as one image, behind the layers that `hold` has. */
static void add_layer(const Sorter *sorter, Hold *hold, PackedFrame parts, int lane, int kept) {
    Rect bounds = {0};
    for (int i = 0; i < parts.count; i++) {
        const PackedLook *look = look_of(sorter->baked, &parts.parts[i]);
        for (int k = 0; k < look->piece_count; k++)
            bounds =
                rect_union(bounds, piece_place(sorter->baked, &parts.parts[i], &look->pieces[k]));
    }
    Arena *scratch = arena_child(sorter->arena);
    Block canvas = {rect_width(bounds), rect_height(bounds), NULL};
    canvas.pixels = arena_alloc(scratch, (size_t)canvas.width, (size_t)canvas.height);
    for (int i = 0; i < parts.count; i++)
        draw_behind(sorter->baked, &parts.parts[i], canvas, bounds);
    Rect used = bitmap_bounds(canvas);
    if (!rect_is_empty(used)) {
        PlacedBitmap image =
            bitmaps_add(sorter->arena, &sorter->layering->lanes[lane].images, canvas, used);
        image.x += bounds.left;
        image.y += bounds.top;
        hold->layers[hold->layer_count++] = (Layer){lane, kept, image};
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
static bool find_roles(LaneRule rule, PackedFrame frame, int roles[STOCK_MAX_LIMBS]) {
    if (frame.count > STOCK_MAX_LIMBS) return false;
    uint64_t taken = 0;
    for (int i = 0, plain = FIRST_PLAIN_ROLE; i < frame.count; i++) {
        int kept = frame.parts[i].kept;
        roles[i] = rule == LANES_BY_LIMB && kept >= 0 ? kept : plain++;
        if (taken >> roles[i] & 1) return false;
        taken |= (uint64_t)1 << roles[i];
    }
    return true;
}

/* Counts, for each pair of roles, the ticks on which the first is in front of the second. A role
 * is counted as in front of itself, which marks it as used. */
static bool count_orders(const Sorter *sorter, int in_front[ROLES][ROLES]) {
    for (int a = 0; a < sorter->baked->animations.count; a++) {
        const PackedAnimation *animation = &sorter->baked->animations.items[a];
        for (int tick = 0; tick < animation->track.tick_count; tick++) {
            int roles[STOCK_MAX_LIMBS];
            PackedFrame frame = animation->frames[tick];
            if (!find_roles(sorter->rule, frame, roles)) return false;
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

/* Lanes go in the roles' usual order, which leaves the pull mask for the exceptions. */
static bool order_lanes(Sorter *sorter) {
    int in_front[ROLES][ROLES] = {{0}};
    bool placed[ROLES] = {false};
    if (!count_orders(sorter, in_front)) return false;
    for (int role; (role = frontmost_role(in_front, placed)) >= 0; placed[role] = true) {
        sorter->lane_of[role] = sorter->layering->lane_count++;
        sorter->plain_roles += role >= FIRST_PLAIN_ROLE;
    }
    return sorter->layering->lane_count <= STOCK_MAX_LIMBS;
}

/* Finds lanes for the parts from `next` on, so that the lanes fall at most `falls` more times. A
 * part that is not kept tries its own role's lane first, and then those of the other such roles. */
static bool thread_lanes(const Sorter *sorter, const int *roles, int count, int next, int falls,
                         int *lanes) {
    if (next == count) return true;
    bool plain = roles[next] >= FIRST_PLAIN_ROLE;
    for (int turn = 0; turn < (plain ? sorter->plain_roles : 1); turn++) {
        int other = (roles[next] - FIRST_PLAIN_ROLE + turn) % max_int(sorter->plain_roles, 1);
        int lane = lanes[next] = sorter->lane_of[plain ? FIRST_PLAIN_ROLE + other : roles[next]];
        int left = falls - (next && lane < lanes[next - 1]);
        for (int i = 0; i < next; i++)
            if (lanes[i] == lane) left = -1;
        if (left >= 0 && thread_lanes(sorter, roles, count, next + 1, left, lanes)) return true;
    }
    return false;
}

static bool fill_hold(const Sorter *sorter, Hold *hold, PackedFrame frame) {
    if (sorter->rule == LANES_FLAT) {
        add_layer(sorter, hold, frame, 0, frame.count == 1 ? frame.parts[0].kept : -1);
        return true;
    }
    int roles[STOCK_MAX_LIMBS], lanes[STOCK_MAX_LIMBS];
    if (!find_roles(sorter->rule, frame, roles) ||
        !thread_lanes(sorter, roles, frame.count, 0, 1, lanes))
        return false;
    for (int i = 0; i < frame.count; i++)
        add_layer(sorter, hold, (PackedFrame){&frame.parts[i], 1}, lanes[i], frame.parts[i].kept);
    return true;
}

static bool add_holds(const Sorter *sorter, int number) {
    const PackedAnimation *animation = &sorter->baked->animations.items[number];
    Hold *hold = NULL;
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        if (!hold || !same_parts(animation->frames[tick - 1], animation->frames[tick])) {
            hold = PUSH(sorter->arena, &sorter->layering->holds);
            *hold = (Hold){.animation = number, .tick = tick};
            if (!fill_hold(sorter, hold, animation->frames[tick])) return false;
        }
        hold->tick_count++;
    }
    return true;
}

static void count_shown(Arena *arena, Layering *layering, int number) {
    Lane *lane = &layering->lanes[number];
    int *seen_until = NEW_ARRAY(arena, int, lane->images.bitmaps.count);
    lane->shown = NEW_ARRAY(arena, int, layering->animation_count);
    for (int i = 0; i < layering->holds.count; i++) {
        const Hold *hold = &layering->holds.items[i];
        const Layer *layer = hold_layer(hold, number);
        if (!layer || seen_until[layer->image.index] > hold->animation) continue;
        seen_until[layer->image.index] = hold->animation + 1;
        lane->shown[hold->animation]++;
    }
}

bool stock_layer(Arena *arena, const Packed *baked, LaneRule rule, Layering *layering) {
    *layering = (Layering){.animation_count = baked->animations.count};
    Sorter sorter = {.arena = arena, .baked = baked, .rule = rule, .layering = layering};
    if (rule != LANES_FLAT && !order_lanes(&sorter)) return false;
    layering->lane_count = max_int(layering->lane_count, 1);
    for (int a = 0; a < baked->animations.count; a++)
        if (!add_holds(&sorter, a)) return false;
    for (int lane = 0; lane < layering->lane_count; lane++) count_shown(arena, layering, lane);
    return true;
}

const Layer *hold_layer(const Hold *hold, int lane) {
    for (int i = 0; i < hold->layer_count; i++)
        if (hold->layers[i].lane == lane) return &hold->layers[i];
    return NULL;
}
