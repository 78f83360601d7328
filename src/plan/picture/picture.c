#include "plan/picture/picture.h"

#include "plan/picture/coded_size.h"
#include "plan/picture/dither.h"
#include "plan/picture/outline.h"

#include <string.h>

enum { PIECE_TABLE_BYTES = 8 };

static void move_pose(Picture *picture, int x, int y) {
    for (int m = 0; m < picture->cls->count; m++) {
        picture->limbs[m].place.x += (float)x;
        picture->limbs[m].place.y += (float)y;
    }
}

Picture *picture_propose(Arena *arena, const PartClass *cls, const PartLimb *limbs, float zoom) {
    Picture *picture = NEW(arena, Picture);
    *picture = (Picture){cls, arena_copy(arena, limbs, cls->count, sizeof *limbs), .zoom = zoom};
    /* So that a dither stays still on the screen, while pictures take each other's place. */
    picture->dither_x = floor_int(limbs[cls->lead].place.x);
    picture->dither_y = floor_int(limbs[cls->lead].place.y);
    move_pose(picture, -picture->dither_x, -picture->dither_y);
    return picture;
}

static Pose instances_of(Arena *arena, const Plan *plan, const Picture *picture) {
    const PartClass *cls = picture->cls;
    Pose pose = {NEW_ARRAY(arena, LimbInstance, cls->count), cls->count};
    for (int m = 0; m < cls->count; m++) {
        Point centre = plan->problem->models[cls->arts[m]].centre;
        Affine place =
            affine_compose(picture->limbs[m].place, (Affine){1, 0, 0, 1, -centre.x, -centre.y});
        pose.instances[m] =
            (LimbInstance){.art = cls->arts[m], .place = place, .alpha = picture->limbs[m].alpha};
    }
    return pose;
}

static bool is_soft(Rgba texel) {
    return alpha_is_soft(texel.a);
}

static bool is_soft_all_round(const Rgba *texel, int width) {
    return is_soft(texel[0]) && is_soft(texel[-1]) && is_soft(texel[1]) && is_soft(texel[-width]) &&
           is_soft(texel[width]);
}

/* Only areas blend. The soft rim of a solid shape would cost a second set of OBJs. */
static void mark_soft_areas(Look *look) {
    int width = rect_width(look->rect), area = 0;
    size_t end = rect_area(look->rect) - width - 1;
    for (size_t at = width + 1; at < end; at++) area += is_soft_all_round(&look->texels[at], width);
    for (size_t at = width + 1; at < end && area >= SMALLEST_SOFT_AREA; at++) {
        if (!is_soft_all_round(&look->texels[at], width)) continue;
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++)
                if (is_soft(look->texels[at + y * width + x]))
                    look->opacity[at + y * width + x] = OPACITY_HALF;
    }
}

static bool has_neighbour(const uint8_t *opacity, size_t at, int width, Opacity wanted) {
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (opacity[at + y * width + x] & wanted) return true;
    return false;
}

/* Under a matrix each OBJ lands on a pixel of its own, so the blending layer must run on under the
 * solid one, or they would come apart. */
static void underlap_soft_areas(Arena *scratch, Look *look, int texels) {
    int width = rect_width(look->rect);
    size_t area = rect_area(look->rect);
    for (int step = 0; step < texels && memchr(look->opacity, OPACITY_HALF, area); step++) {
        const uint8_t *before = arena_copy(scratch, look->opacity, area, 1);
        for (size_t at = width + 1; at < area - width - 1; at++)
            if (before[at] == OPACITY_SOLID && has_neighbour(before, at, width, OPACITY_HALF))
                look->opacity[at] |= OPACITY_HALF;
    }
}

static void keep_texels(Arena *arena, Look *look, const Canvas *canvas, bool soft) {
    size_t area = rect_area(canvas->rect);
    look->rect = canvas->rect;
    look->texels = NEW_ARRAY(arena, Rgba, area);
    look->opacity = NEW_ARRAY(arena, uint8_t, area);
    for (size_t i = 0; i < area; i++) {
        if (!canvas->pixels[i]) continue;
        look->texels[i] = pixel_unpremultiply(canvas->pixels[i]);
        look->opacity[i] = look->texels[i].a >= 128 ? OPACITY_SOLID : OPACITY_HIDDEN;
    }
    if (soft && area) mark_soft_areas(look);
}

static bool cover_look(Arena *arena, Arena *scratch, Look *look, const CoverRules *rules) {
    Cells cells = {0};
    if (!cover_mask(scratch, look->opacity, look->rect, OPACITY_SOLID, rules, &cells)) return false;
    int solid = cells.count;
    if (memchr(look->opacity, OPACITY_HALF, rect_area(look->rect)))
        cover_mask(scratch, look->opacity, look->rect, OPACITY_HALF, rules, &cells);
    look->pieces = NEW_ARRAY(arena, Piece, cells.count);
    look->piece_count = cells.count;
    size_t total = 0;
    for (int i = 0; i < cells.count; i++) total += rect_area(cells.items[i].content);
    for (int i = 0; i < cells.count; i++) {
        Cell cell = cells.items[i];
        /* Centred content is the least likely to need a double-size box. */
        look->pieces[i] =
            (Piece){cell, cell.content.left - (cell.width - rect_width(cell.content)) / 2,
                    cell.content.top - (cell.height - rect_height(cell.content)) / 2, i >= solid,
                    .share = (float)rect_area(cell.content) / (float)total};
    }
    return true;
}

/* A lone OBJ is centred on the origin, where a part's position places it exactly. */
static void centre_on_lone_piece(Picture *picture) {
    const Look *first = &picture->looks[picture->main_look];
    if (first->piece_count != 1) return;
    int x = -first->pieces[0].x - first->pieces[0].cell.width / 2,
        y = -first->pieces[0].y - first->pieces[0].cell.height / 2;
    move_pose(picture, x, y);
    for (Look *look = picture->looks; look < picture->looks + picture->look_count; look++) {
        look->rect = rect_moved(look->rect, x, y);
        for (Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
            piece->cell.content = rect_moved(piece->cell.content, x, y);
            piece->x += x;
            piece->y += y;
        }
    }
}

/* The first look that shows the same images as look `index`. */
static int first_alike(const Plan *plan, const Picture *picture, int index) {
    const PartClass *cls = picture->cls;
    for (int earlier = 0; earlier < index; earlier++) {
        bool same = true;
        for (int m = 0; m < cls->count && same; m++) {
            const Art *art = &plan->problem->scene->arts.items[cls->arts[m]];
            Outfit a = art_outfit(art, skin_mask(picture->looks[earlier].skin));
            Outfit b = art_outfit(art, skin_mask(picture->looks[index].skin));
            same = a.image == b.image && a.offset.x == b.offset.x && a.offset.y == b.offset.y;
        }
        if (same) return earlier;
    }
    return index;
}

static int stored_bytes(const Policy *policy, const Look *look, const Piece *piece) {
    int raw = obj_bytes(piece->cell.width, piece->cell.height, policy->bpp, policy->block_step);
    if (policy->coded_share == 0) return raw;
    float coded =
        (float)piece_coded_bytes(look, piece, policy->bpp) * (1 - policy->request.coded_discount);
    return raw + (int)(policy->coded_share * (coded - (float)raw));
}

static void take_stock(Arena *arena, const Plan *plan, Picture *picture) {
    int bpp = plan->policy->bpp, tables = plan->policy->budget.file_bytes > 0;
    picture->objs = picture->vram = picture->area = 0;
    picture->cost = 1; /* so that even an empty one has a rate */
    bool lone_pieces = true;
    for (int i = 0; i < picture->look_count; i++) {
        Look *look = &picture->looks[i];
        int vram = 0, stored = 0, area = 0;
        for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
            area += piece->cell.width * piece->cell.height;
            vram += obj_bytes(piece->cell.width, piece->cell.height, bpp,
                              plan->policy->budget.boundary);
            stored += stored_bytes(plan->policy, look, piece);
        }
        picture->cost +=
            stored + tables * picture->looks[look->source].piece_count * PIECE_TABLE_BYTES;
        picture->vram = max_int(picture->vram, vram);
        picture->area = max_int(picture->area, area);
        picture->objs = max_int(picture->objs, look->piece_count);
        lone_pieces &= look->piece_count <= 1;
        Rect r = look->rect;
        picture->radius = max_float(picture->radius,
                                    max_int(max_int(-r.left, r.right), max_int(-r.top, r.bottom)));
    }
    /* With no seams to crack, any picture can take a matrix. */
    picture->turnable |= lone_pieces && plan->policy->budget.matrices > 0;
    for (int i = 0; i < picture->look_count && picture->turnable; i++)
        outline_pieces(arena, &picture->looks[i]);
}

static CoverRules cover_rules(const Plan *plan, const Picture *picture, const Reach *reach) {
    return (CoverRules){
        plan->policy->bpp,  plan->policy->block_step, plan->obj_cost, picture->overlap, reach,
        picture->cycle_cost};
}

void picture_cover_again(Arena *arena, const Plan *plan, Picture *picture) {
    if (picture->objs <= 1) return;
    Arena *scratch = arena_child(arena);
    CoverRules rules = cover_rules(plan, picture, NULL);
    for (Look *look = picture->looks; look < picture->looks + picture->look_count; look++) {
        if (!look->piece_count) continue;
        cover_look(arena, scratch, look, &rules);
        work_add(plan->problem->work, WORK_COVERING, (int64_t)rect_area(look->rect));
    }
    arena_destroy(scratch);
    centre_on_lone_piece(picture);
    take_stock(arena, plan, picture);
}

bool picture_draw(Arena *arena, const Plan *plan, Picture *picture, const Reach *reach) {
    const PartClass *cls = picture->cls;
    Arena *scratch = arena_child(arena);
    Pose pose = instances_of(scratch, plan, picture);
    CoverRules rules = cover_rules(plan, picture, reach);
    Rect bounds = problem_pose_bounds(plan->problem, pose);
    Canvas canvas = {0};
    bool covered = true;
    picture->turnable = reach;
    picture->looks = NEW_ARRAY(arena, Look, 1 + __builtin_popcount(cls->skins));
    for (int skin = NO_SKIN; skin < SCENE_MAX_SKINS && covered; skin++) {
        if (skin != NO_SKIN && !(cls->skins & skin_mask(skin))) continue;
        int index = picture->look_count++;
        Look *look = &picture->looks[index];
        *look = (Look){skin, .recolour = cls->recolours & skin_mask(skin)};
        look->source = look->recolour ? 0 : first_alike(plan, picture, index);
        look->pieces = NEW_ARRAY(arena, Piece, 0);
        if (look->source != index && picture->looks[look->source].recolour) look->source = index;
        if (look->source != index && !look->recolour) continue;
        canvas_reset(scratch, &canvas, bounds);
        if (plan->policy->dithers)
            picture->grain =
                max_float(picture->grain,
                          dither_draw_pose(arena, plan->problem, picture, look, &canvas, pose));
        else
            ideal_draw_pose(plan->problem->ideal, &canvas, pose, skin_mask(skin),
                            max_float(picture->zoom, 1));
        work_add(plan->problem->work, WORK_DRAWING, (int64_t)rect_area(bounds));
        keep_texels(arena, look, &canvas, cls->soft);
        if (cls->soft) underlap_soft_areas(scratch, look, picture->overlap);
        if (!look->recolour) covered = cover_look(arena, scratch, look, &rules);
        if (!picture->looks[picture->main_look].piece_count && look->piece_count)
            picture->main_look = index;
    }
    arena_destroy(scratch);
    if (!covered) return false;
    centre_on_lone_piece(picture);
    take_stock(arena, plan, picture);
    return true;
}
