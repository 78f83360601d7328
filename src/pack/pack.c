#include "pack/pack.h"

#include "base/intern.h"
#include "pack/colours.h"
#include "plan/outline.h"
#include "plan/translucency.h"

#include <string.h>

enum { LARGEST_BLOCK = 64 * 64 };

/* A block's identity: its shape and its content, wherever in the block that sits. */
typedef struct {
    uint8_t width, height, wide, high;
    uint8_t pixels[LARGEST_BLOCK];
} BlockKey;

typedef struct {
    Arena *arena;
    Packed *packed;
    Colouring colouring;
    Interner blocks, matrices;
} Packer;

static size_t key_size(const BlockKey *key) {
    return offsetof(BlockKey, pixels) + (size_t)key->wide * key->high;
}

static void read_cut(const Packer *packer, const Rendering *look, const Cut *cut, BlockKey *key) {
    Rect content = cut->cell.content;
    key->width = (uint8_t)cut->cell.width;
    key->height = (uint8_t)cut->cell.height;
    key->wide = (uint8_t)rect_width(content);
    key->high = (uint8_t)rect_height(content);
    int mask = (1 << packer->packed->bpp) - 1;
    uint8_t *pixel = key->pixels;
    for (int y = 0; y < key->high; y++) {
        ptrdiff_t at = rect_offset(look->rect, content.left, content.top + y);
        for (int x = 0; x < key->wide; x++, at++)
            *pixel++ =
                cut_shows(cut, look->opacity[at])
                    ? (uint8_t)(colours_index(&packer->colouring, cut, look->texels[at]) & mask)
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
                   NEW_ARRAY(packer->arena, uint8_t, key->width * key->height)};
    uint8_t *corner =
        block.pixels + (key->height - key->high) / 2 * key->width + (key->width - key->wide) / 2;
    for (int y = 0; y < key->high; y++)
        memcpy(corner + y * key->width, key->pixels + y * key->wide, key->wide);
    *PUSH(packer->arena, &packer->packed->blocks) = block;
    return number;
}

static PackedPiece pack_cut(Packer *packer, const Rendering *look, const Cut *cut, bool may_flip) {
    BlockKey key = {0};
    read_cut(packer, look, cut, &key);
    const Colouring *colouring = &packer->colouring;
    int first =
        colouring->palette.sections.items[colouring->groups.items[cut->group].section].first;
    PackedPiece piece = {intern_find(&packer->blocks, &key, key_size(&key)), cut->x, cut->y,
                         .half = cut->half,
                         .bank = packer->packed->bpp == 4 ? first / BANK_SIZE : 0};
    /* Flipping content with an odd margin moves its OBJ by a pixel. Sideways that is free, but up
     * or down it would touch other scanlines than those that were budgeted. */
    int flips = !may_flip ? 0 : (key.height - key.high) % 2 ? 1 : 3;
    for (int flip = 1; flip <= flips && piece.block < 0; flip++) {
        piece.block = find_flipped(packer, &key, flip & 1, flip & 2);
        piece.flip_x = piece.block >= 0 && flip & 1;
        piece.flip_y = piece.block >= 0 && flip & 2;
    }
    if (piece.flip_x) piece.x -= (key.width - key.wide) % 2;
    if (piece.block < 0) piece.block = store_block(packer, &key);
    return piece;
}

static void pack_picture(Packer *packer, Picture *picture) {
    picture->number = packer->packed->pictures.count;
    PackedLook *looks = NEW_ARRAY(packer->arena, PackedLook, picture->look_count);
    for (int i = 0; i < picture->look_count; i++) {
        const Rendering *look = &picture->looks[i];
        looks[i] = looks[look->source];
        looks[i].skin = look->skin;
        if (look->source != i) continue;
        looks[i].pieces = NEW_ARRAY(packer->arena, PackedPiece, look->cut_count);
        looks[i].piece_count = look->cut_count;
        for (int k = 0; k < look->cut_count; k++)
            looks[i].pieces[k] = pack_cut(packer, look, &look->cuts[k], !picture->turned_uses);
    }
    *PUSH(packer->arena, &packer->packed->pictures) = (PackedPicture){looks, picture->look_count};
}

static int pack_matrix(Packer *packer, Matrix matrix) {
    int number = intern_add(&packer->matrices, &matrix, sizeof matrix);
    if (number == packer->packed->matrices.count)
        *PUSH(packer->arena, &packer->packed->matrices) = matrix;
    return number;
}

static PackedFrame pack_shot(Packer *packer, const Plan *plan, const HeldFrame *shot) {
    PackedFrame frame = {arena_alloc_raw(packer->arena, shot->shown_count, sizeof(PackedPart)), 0};
    for (int i = shot->shown_count - 1; i >= 0; i--) {
        const Placement *placement = shot->shown[i];
        const Showing *showing = &placement->showing;
        if (!showing->picture->objs) continue;
        frame.parts[frame.count++] = (PackedPart){
            showing->picture->number,
            showing->turned ? pack_matrix(packer, showing->matrix) : NO_MATRIX,
            showing->x,
            showing->y,
            showing->flip_x,
            showing->flip_y,
            placement->opacity == OPACITY_HALF,
            showing->doubled,
            .kept = plan->scene->limbs.items[shot->pose.instances[placement->first].limb].kept};
    }
    return frame;
}

Packed pack_empty(Arena *arena, const Scene *scene, const Options *options, const Budget *budget) {
    Packed packed = {.bpp = options->bpp,
                     .boundary = budget->boundary,
                     .scale = scene->scale,
                     .color_count = MOST_ENTRIES,
                     .streamed = budget->upload_bytes > 0,
                     .stream_bytes = budget->upload_bytes ? budget->vram_bytes : 0,
                     .vocabulary = scene->vocabulary};
    for (int a = 0; a < scene->animations.count; a++) {
        Track track = scene->animations.items[a].track;
        *PUSH(arena, &packed.animations) =
            (PackedAnimation){NEW_ARRAY(arena, PackedFrame, track.tick_count), track};
    }
    return packed;
}

Packed pack_plan(Arena *arena, const Plan *plan) {
    Packed packed = pack_empty(arena, plan->scene, plan->options, &plan->budget);
    Packer packer = {arena,
                     &packed,
                     colours_choose(arena, plan, &packed),
                     {.arena = plan->arena},
                     {.arena = plan->arena}};
    for (int k = 0; k < plan->kinds.count; k++)
        for (int p = 0; p < plan->kinds.items[k]->pictures.count; p++) {
            Picture *picture = plan->kinds.items[k]->pictures.items[p];
            if (picture->uses && picture->objs) pack_picture(&packer, picture);
        }
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++) {
        PackedFrame frame = pack_shot(&packer, plan, shot);
        for (int tick = 0; tick < shot->ticks; tick++)
            packed.animations.items[shot->animation].frames[shot->first_tick + tick] = frame;
    }
    translucency_list(arena, plan, &packed);
    return packed;
}
