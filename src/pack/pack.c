#include "pack/pack.h"

#include "base/intern.h"
#include "pack/colours.h"
#include "plan/parts/translucency.h"
#include "plan/picture/outline.h"

#include <assert.h>
#include <string.h>

/* A block's identity: its shape and its content, wherever in the block that sits. */
typedef struct {
    uint8_t width, height, wide, high;
    uint8_t pixels[LARGEST_BLOCK_PIXELS];
} BlockKey;

typedef struct {
    Arena *arena;
    Packed *packed;
    const Policy *policy;
    Colouring colouring;
    Interner blocks, matrices;
} Packer;

static size_t key_size(const BlockKey *key) {
    return offsetof(BlockKey, pixels) + (size_t)key->wide * key->high;
}

static void read_piece(const Packer *packer, const Look *look, const Piece *piece, BlockKey *key) {
    Rect content = piece->cell.content;
    key->width = (uint8_t)piece->cell.width;
    key->height = (uint8_t)piece->cell.height;
    key->wide = (uint8_t)rect_width(content);
    key->high = (uint8_t)rect_height(content);
    int mask = (1 << packer->packed->bpp) - 1;
    uint8_t *pixel = key->pixels;
    for (int y = 0; y < key->high; y++) {
        ptrdiff_t at = rect_offset(look->rect, content.left, content.top + y);
        for (int x = 0; x < key->wide; x++, at++)
            *pixel++ =
                piece_shows(piece, look->opacity[at])
                    ? (uint8_t)(colours_index(&packer->colouring, piece, look->texels[at]) & mask)
                    : 0;
    }
}

static int find_flipped(const Packer *packer, const BlockKey *key, bool flip_x, bool flip_y) {
    BlockKey flipped;
    memcpy(&flipped, key, offsetof(BlockKey, pixels));
    for (int y = 0; y < key->high; y++) {
        const uint8_t *row = key->pixels + (flip_y ? key->high - 1 - y : y) * key->wide;
        for (int x = 0; x < key->wide; x++)
            flipped.pixels[y * key->wide + x] = row[flip_x ? key->wide - 1 - x : x];
    }
    return intern_find(&packer->blocks, &flipped, key_size(key));
}

static int store_block(Packer *packer, const BlockKey *key) {
    int number = intern_add(&packer->blocks, key, key_size(key));
    if (number < packer->packed->blocks.count) return number;
    Block block = {key->width, key->height,
                   .pixels = NEW_ARRAY(packer->arena, uint8_t, key->width * key->height)};
    uint8_t *corner =
        block.pixels + (key->height - key->high) / 2 * key->width + (key->width - key->wide) / 2;
    for (int y = 0; y < key->high; y++)
        memcpy(corner + y * key->width, key->pixels + y * key->wide, key->wide);
    *PUSH(packer->arena, &packer->packed->blocks) = block;
    return number;
}

/* The piece's texels, where `store_block` puts its pixels. */
static const Rgba *source_colours(Arena *arena, const Look *look, const Piece *piece) {
    Rect content = piece->cell.content;
    Rgba *colours = NEW_ARRAY(arena, Rgba, piece->cell.width * piece->cell.height);
    for (int y = content.top; y < content.bottom; y++)
        memcpy(colours + (y - piece->y) * piece->cell.width + content.left - piece->x,
               look->texels + rect_offset(look->rect, content.left, y),
               rect_width(content) * sizeof(Rgba));
    return colours;
}

static void add_exposures(const Packer *packer, const Look *look, const Piece *piece,
                          PackedPiece packed, Block *block) {
    Rect content = piece->cell.content;
    int wide = rect_width(content), high = rect_height(content);
    float *corner = block->source.weights + (block->height - high) / 2 * block->width +
                    (block->width - wide) / 2;
    for (int y = 0; y < high; y++) {
        const float *exposures = packer->colouring.exposures + look->first_texel +
                                 rect_offset(look->rect, content.left, content.top + y);
        float *row = corner + (packed.flip_y ? high - 1 - y : y) * block->width;
        for (int x = 0; x < wide; x++) row[packed.flip_x ? wide - 1 - x : x] += exposures[x];
    }
}

/* Pixel art stays exact. So does what a skin recolours, and a block that is shown in two banks, as
 * entries that are close in one set of colours need not be in another. */
static void note_source(Packer *packer, const Look *look, const Piece *piece, PackedPiece packed) {
    Block *block = &packer->packed->blocks.items[packed.block];
    const ColourGroup *group = &packer->colouring.groups.items[piece->group];
    const PaletteSection *section = &packer->colouring.palette.sections.items[group->section];
    BlockSource *source = &block->source;
    if (!source->entry_count) {
        *source =
            (BlockSource){.first_entry = section->first, .entry_count = section->entries.count};
        if (packer->policy->art.keeps_pixels) return;
        source->colours = source_colours(packer->arena, look, piece);
        source->weights = NEW_ARRAY(packer->arena, float, block->width * block->height);
    }
    if (group->recolours || source->first_entry != section->first) source->colours = NULL;
    if (source->colours) add_exposures(packer, look, piece, packed, block);
}

static PackedPiece pack_piece(Packer *packer, const Picture *picture, const Look *look,
                              const Piece *piece) {
    BlockKey key;
    read_piece(packer, look, piece, &key);
    const Colouring *colouring = &packer->colouring;
    int first =
        colouring->palette.sections.items[colouring->groups.items[piece->group].section].first;
    PackedPiece packed = {intern_find(&packer->blocks, &key, key_size(&key)), piece->x, piece->y,
                          .half = piece->half,
                          .bank = packer->packed->bpp == 4 ? first / BANK_SIZE : 0};
    /* Flipping content with an odd margin moves its OBJ by a pixel. Sideways that is free, but up
     * or down it would touch other scanlines than those that were budgeted. */
    int flips = picture->turned_uses ? 0 : (key.height - key.high) % 2 ? 1 : 3;
    for (int flip = 1; flip <= flips && packed.block < 0; flip++) {
        packed.block = find_flipped(packer, &key, flip & 1, flip & 2);
        packed.flip_x = packed.block >= 0 && flip & 1;
        packed.flip_y = packed.block >= 0 && flip & 2;
    }
    if (packed.flip_x) packed.x -= (key.width - key.wide) % 2;
    if (packed.block < 0) packed.block = store_block(packer, &key);
    if (packer->policy->budget.decode_percent) note_source(packer, look, piece, packed);
    return packed;
}

static PackedPicture pack_picture(Packer *packer, const Picture *picture) {
    PackedLook *looks = NEW_ARRAY(packer->arena, PackedLook, picture->look_count);
    for (int i = 0; i < picture->look_count; i++) {
        const Look *look = &picture->looks[i];
        looks[i] = looks[look->source];
        looks[i].skin = look->skin;
        if (look->source != i) continue;
        looks[i].pieces = NEW_ARRAY(packer->arena, PackedPiece, look->piece_count);
        looks[i].piece_count = look->piece_count;
        for (int k = 0; k < look->piece_count; k++)
            looks[i].pieces[k] = pack_piece(packer, picture, look, &look->pieces[k]);
    }
    return (PackedPicture){looks, picture->look_count};
}

static int pack_matrix(Packer *packer, Matrix matrix) {
    int number = intern_add(&packer->matrices, &matrix, sizeof matrix);
    if (number == packer->packed->matrices.count)
        *PUSH(packer->arena, &packer->packed->matrices) = matrix;
    return number;
}

static PackedFrame pack_frame(Packer *packer, const Plan *plan, const Frame *frame) {
    PackedFrame packed = {arena_alloc_raw(packer->arena, frame->shown_count, sizeof(PackedPart)),
                          0};
    for (int i = frame->shown_count - 1; i >= 0; i--) {
        const Part *part = frame->shown[i].part;
        const Assignment *assignment = &frame->shown[i].assignment;
        if (!assignment->picture->objs) continue;
        packed.parts[packed.count++] = (PackedPart){
            assignment->picture->number,
            assignment->turned ? pack_matrix(packer, assignment->matrix) : NO_MATRIX,
            assignment->x,
            assignment->y,
            assignment->flip_x,
            assignment->flip_y,
            part->opacity == OPACITY_HALF,
            assignment->doubled,
            .kept = plan->problem->scene->limbs.items[frame->held->pose.instances[part->first].limb]
                        .kept};
    }
    return packed;
}

static Packed pack_tracks(Arena *arena, const Plan *plan) {
    const Scene *scene = plan->problem->scene;
    const Budget *budget = &plan->policy->budget;
    Packed packed = {.bpp = plan->policy->bpp,
                     .boundary = budget->boundary,
                     .scale = scene->scale,
                     .color_count = PALETTE_ENTRIES,
                     .streamed = budget->upload_bytes > 0,
                     .stream_bytes = budget->upload_bytes ? budget->vram_bytes : 0,
                     .vocabulary = scene->vocabulary};
    assert(scene->animations.count > 0);
    for (int a = 0; a < scene->animations.count; a++)
        packed_add_animation(arena, &packed, scene->animations.items[a].track);
    return packed;
}

/* A frame that is held is aimed about its own pivots, or its limbs would drift from the rest. */
static void hold_pivots(Arena *arena, const Plan *plan, Packed *packed) {
    const Scene *scene = plan->problem->scene;
    const Vocabulary *names = &scene->vocabulary;
    for (PackedAnimation *own = packed->animations.items; own < LIST_END(packed->animations); own++)
        own->track.ticks =
            arena_copy(arena, own->track.ticks, own->track.tick_count, sizeof(TrackTick));
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        const HeldFrame *held = frame->held;
        const TrackTick *source =
            &scene->animations.items[held->animation].track.ticks[held->first_tick];
        TrackTick *tick = packed->animations.items[held->animation].track.ticks + frame->first_tick;
        for (const TrackTick *end = tick + frame->ticks; tick < end; tick++) {
            tick->kept = arena_copy(arena, tick->kept, names->kept.count, sizeof(TrackPoint));
            tick->aims = arena_copy(arena, tick->aims, names->aim_count, sizeof(TrackAim));
            for (int bone = 0; bone < names->aim_count; bone++) {
                if (!source->kept[bone].present) continue;
                tick->kept[bone] = source->kept[bone];
                tick->aims[bone].limbs = source->aims[bone].limbs;
            }
        }
    }
}

static Packed pack(Arena *arena, Plan *plan, bool with_pixels) {
    Packed packed = pack_tracks(arena, plan);
    Arena *scratch = arena_child(arena);
    Packer packer = {arena, &packed, plan->policy, .blocks.arena = scratch,
                     .matrices.arena = scratch};
    if (with_pixels) packer.colouring = colours_choose(arena, plan, &packed);
    for (int k = 0; k < plan_class_count(plan); k++)
        for (int p = 0; p < plan->pictures[k].count; p++) {
            Picture *picture = plan->pictures[k].items[p];
            if (!picture->uses || !picture->objs) continue;
            picture->number = packed.pictures.count;
            PackedPicture own = with_pixels ? pack_picture(&packer, picture) : (PackedPicture){0};
            *PUSH(arena, &packed.pictures) = own;
        }
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        PackedFrame shown = pack_frame(&packer, plan, frame);
        for (int tick = 0; tick < frame->ticks; tick++)
            packed.animations.items[frame->held->animation].frames[frame->first_tick + tick] =
                shown;
    }
    if (packed.vocabulary.aim_count) hold_pivots(arena, plan, &packed);
    translucency_list(arena, plan, &packed);
    arena_destroy(scratch);
    return packed;
}

Packed pack_plan(Arena *arena, Plan *plan) {
    return pack(arena, plan, true);
}

Packed pack_commands(Arena *arena, Plan *plan) {
    return pack(arena, plan, false);
}
