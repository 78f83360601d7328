#include "inspect/references.h"

#include "format/graphics.h"
#include "format/words.h"

typedef struct {
    Arena *arena;
    const SprGraphics *graphics;
    int page_of[SPR_STOCK_LIMBS]; /* -1 until it is defined */
} StockCheck;

static const char *check_block(const StockCheck *check, int limb, int block) {
    int number = check->page_of[limb];
    if (number < 0) return arena_printf(check->arena, "limb %d has no page yet", limb);
    const SprPage *page = &check->graphics->pages.items[number];
    if (block >= page->count)
        return arena_printf(check->arena, "block %d is not there: page %d has %d", block, number,
                            page->count);
    if (!page_has_tiles(page, block))
        return arena_printf(check->arena, "the tiles of block %d of page %d are not there", block,
                            number);
    return NULL;
}

static const char *check_stock_word(StockCheck *check, const WordWalk *walk) {
    if (!words_at(walk, SPR_OP_PAGE) && !words_at(walk, SPR_OP_SPRNO)) return NULL;
    int limb = walk->command.operands[0], value = walk->command.operands[1];
    if (limb >= SPR_STOCK_LIMBS)
        return arena_printf(check->arena, "limb %d is not there: an object has at most %d", limb,
                            SPR_STOCK_LIMBS);
    if (words_at(walk, SPR_OP_SPRNO)) return check_block(check, limb, value & SPRNO_BLOCK_MASK);
    if (value >= check->graphics->pages.count)
        return arena_printf(check->arena, "page %d is not there: the file has %d", value,
                            check->graphics->pages.count);
    check->page_of[limb] = value;
    return NULL;
}

static BadReference check_stock_words(Arena *arena, const ChunkFile *file) {
    StockCheck check = {.arena = arena, .graphics = graphics_gather(arena, file)};
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        if (chunk->kind != CHUNK_ANIMATION || !words_are_ours(file, chunk)) continue;
        for (int limb = 0; limb < SPR_STOCK_LIMBS; limb++) check.page_of[limb] = -1;
        for (WordWalk walk = {.chunk = chunk}; words_next(&walk);) {
            const char *cause = check_stock_word(&check, &walk);
            if (cause) return (BadReference){cause, chunk, walk.word, true};
        }
    }
    return (BadReference){0};
}

/* The player is given the chunks padded and with true size fields, so that an oddity which `merge`
 * must keep cannot hide a wrong reference. `starts` gets each chunk's offset in that copy. */
static Bytes tidy_copy(Arena *arena, const ChunkFile *file, size_t *starts) {
    Buffer copy = {.arena = arena};
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        size_t padding = -chunk->payload.size % 4;
        starts[i] = copy.size;
        buffer_append(&copy, chunk->whole.data, 4);
        buffer_u32(&copy, (uint32_t)(chunk->payload.size + padding));
        buffer_append(&copy, chunk->payload.data, chunk->payload.size);
        buffer_extend(&copy, padding);
    }
    return buffer_bytes(&copy);
}

static BadReference ask_player(Arena *arena, const ChunkFile *file) {
    size_t *starts = NEW_ARRAY(arena, size_t, file->chunks.count);
    Bytes copy = tidy_copy(arena, file, starts);
    SprFile opened;
    SprError error = spr_open(&opened, copy.data, copy.size);
    if (error == SPR_OK) return (BadReference){0};
    BadReference bad = {spr_error_text(error), NULL, -1,
                        error == SPR_ERROR_REFERENCE || error == SPR_ERROR_ANIMATION ||
                            error == SPR_ERROR_MISSING};
    for (int i = 0; i < file->chunks.count && error != SPR_ERROR_MISSING; i++) {
        if (starts[i] > opened.error_offset) break;
        size_t first_word = starts[i] + CHUNK_HEADER_BYTES + 4;
        bad.chunk = &file->chunks.items[i];
        bool in_words = bad.chunk->kind == CHUNK_ANIMATION && opened.error_offset >= first_word;
        bad.word = in_words ? (int)((opened.error_offset - first_word) / 4) : -1;
    }
    return bad;
}

BadReference references_check(Arena *arena, const ChunkFile *file) {
    BadReference bad = check_stock_words(arena, file);
    return bad.cause || !file->named ? bad : ask_player(arena, file);
}
