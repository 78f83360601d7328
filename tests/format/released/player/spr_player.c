/* The .spr player: see spr_player.h. MIT licence.
 *
 * Sections: shapes, opening a file, names, claims on VRAM and palettes, stages and sheets,
 * characters, playing, queries, streaming, drawing, committing. Only "opening a file" distrusts
 * the bytes; everything after it relies on its checks.
 *
 * Nothing here may divide or copy a struct: those become calls to a runtime library. */
#define SPR_WITH_FORMAT
#if __has_include("spr_player.h")
#include "spr_player.h"
#else
#include <scml2spr/spr_player.h>
#endif

#if defined(__ARM_ARCH_5TE__) && !defined(__linux__)
#define ON_CONSOLE 1
#else
#define ON_CONSOLE 0
#endif

#ifdef SPR_NO_STOCK
#define WITH_STOCK 0
#else
#define WITH_STOCK 1
#endif

/* Keeps what runs seldom small, and out of the loops that run for every OBJ. */
#if defined(__clang__)
#define SELDOM __attribute__((cold, noinline, minsize))
#else
#define SELDOM __attribute__((cold, noinline))
#endif
#define APART __attribute__((noinline))

/* In Thumb, gcc reads a jump table with a routine from libgcc. */
#if defined(__thumb__) && !defined(__clang__)
#define NO_JUMP_TABLE __attribute__((optimize("no-jump-tables")))
#else
#define NO_JUMP_TABLE
#endif

/* Volatile, so that a loop of stores stays one of whole words and never becomes memcpy. */
typedef volatile uint32_t __attribute__((may_alias)) Word;
typedef volatile uint16_t __attribute__((may_alias)) Half;

enum {
    SCREEN_RIGHT = 256,
    SCREEN_BOTTOM = 192,
    OAM_HEIGHT = 256, /* an OBJ's y wraps at this */
    TILE_NUMBERS = 1024,
    LEAST_SHIFT = 5, /* the boundaries are 1 << 5 to 1 << 8 */
    BOUNDARIES = 4,
    PALETTE_SIZE = 256,
    BANK_SIZE = 16,
    BANKS = 16,

    /* Attributes 0 and 1 as one word. */
    ATTR_AFFINE = 1 << 8,
    ATTR_DOUBLE = 1 << 9,
    ATTR_HIDDEN = 1 << 9,
    ATTR_HALF = 1 << 10,
    ATTR_8BPP = 1 << 13,
    ATTR_MATRIX_SHIFT = 25,
    POSITION_BITS = 511 << 16 | 255,
    POSITION_CARRIES = 512 << 16 | 256,
    ATTR_FLIPS = SPR_PIECE_FLIP_X | SPR_PIECE_FLIP_Y,

    MOST_CHUNKS = 32768,
    MOST_SPEED = 64 * SPR_ONE,
    MOST_TICKS_A_STEP = 1024,
    MOST_DISTANCE = 1 << 24,
    FAR_AWAY = 1 << 20 /* a character this far out cannot reach the screen */
};

enum { LIST_PULLED, LIST_FRONT, LIST_NORMAL, LIST_BACK, LISTS };
enum { MARK_TAGS = SPR_MARK_OTHER * SPR_MAX_IDS, MARK_BODY, MARK_STOCK_BOX, MARK_STOCK_ORIGIN };

#define TAG_ANIM SPR_TAG('A', 'N', 'I', 'M')
#define TAG_BLCK SPR_TAG('B', 'L', 'C', 'K')
#define TOP_BIT 0x80000000U

static inline int signed_bits(uint32_t word, unsigned shift, unsigned bits) {
    return (int32_t)(word << (32 - shift - bits)) >> (32 - bits);
}

static inline int low_half(uint32_t word) {
    return (int16_t)word;
}

static inline int high_half(uint32_t word) {
    return (int32_t)word >> 16;
}

static inline unsigned magnitude(int value) {
    return value < 0 ? -(unsigned)value : (unsigned)value;
}

/* Wraps where int arithmetic would be undefined. */
static inline int sum(int a, int b) {
    return (int)((unsigned)a + (unsigned)b);
}

static inline bool is_stock(const SprFile *file) {
    return WITH_STOCK && file->stock;
}

APART static void clear(void *memory, size_t size) {
    Word *word = memory;
    for (size_t left = size / 4; left; left--) *word++ = 0;
}

/* ---- Shapes --------------------------------------------------------------------------------- */

static const uint8_t shape_widths[SPR_SHAPES] = {SPR_SHAPE_WIDTHS};
static const uint8_t shape_heights[SPR_SHAPES] = {SPR_SHAPE_HEIGHTS};

static inline unsigned piece_shape(uint32_t info) {
    return info >> SPR_PIECE_SHAPE_SHIFT & 15;
}

static inline unsigned shape_tiles(unsigned shape) {
    return (unsigned)shape_widths[shape] * shape_heights[shape] >> 6;
}

static inline unsigned tile_words(const SprFile *file) {
    return (unsigned)file->bpp * 2;
}

/* How many tile numbers a block takes at the boundary 1 << shift. */
APART static unsigned shape_span(const SprFile *file, unsigned shape, unsigned shift) {
    return ((shape_tiles(shape) * tile_words(file) * 4 - 1) >> shift) + 1;
}

/* 0 for a boundary that the hardware lacks. */
SELDOM static unsigned boundary_shift(int boundary) {
    for (unsigned shift = LEAST_SHIFT; shift < LEAST_SHIFT + BOUNDARIES; shift++)
        if (boundary == 1 << shift) return shift;
    return 0;
}

/* ---- Opening a file ------------------------------------------------------------------------- */

/* An unknown chunk may have any size, so a header may be at any address. */
APART static uint32_t read_unaligned(const uint8_t *at) {
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

/* The payload of chunk `number` with this tag, counting from the chunk at `at`. Its size is in the
 * word before it. */
APART static const uint32_t *find_chunk(const uint8_t *at, uint32_t tag, unsigned number) {
    while (read_unaligned(at) != tag || number--) at += 8 + read_unaligned(at + 4);
    return (const uint32_t *)(const void *)(at + 8);
}

SELDOM static SprError fail(SprFile *file, const void *at, SprError error) {
    file->error_offset = (uint32_t)((const uint8_t *)at - file->data);
    file->animation_count = 0;
    return error;
}

/* A stock page's shape, or SPR_SHAPES if the hardware has none of that size. */
SELDOM static unsigned page_shape(const uint32_t *page) {
    unsigned shape = 0;
    while (shape < SPR_SHAPES &&
           page[1] != (shape_widths[shape] | (uint32_t)shape_heights[shape] << 16) >> 3)
        shape++;
    return shape;
}

static inline unsigned half_at(const uint32_t *words, unsigned index) {
    return ((const Half *)words)[index];
}

static inline unsigned page_blocks(const uint32_t *page) {
    return page[0] & 0xFFFFFF;
}

/* In the order of SprFile.tables; the last four all hold tiles. */
static const uint32_t table_tags[] = {
    SPR_TAG('N', 'A', 'M', 'E'), SPR_TAG('H', 'E', 'A', 'D'), SPR_TAG('C', 'M', 'A', 'P'),
    SPR_TAG('P', 'I', 'C', 'T'), SPR_TAG('L', 'O', 'O', 'K'), SPR_TAG('P', 'I', 'E', 'C'),
    SPR_TAG('M', 'T', 'R', 'X'), SPR_TAG('R', 'C', 'O', 'L'), SPR_TAG('T', 'I', 'L', 'E'),
    SPR_TAG('T', 'I', 'L', '4'), SPR_TAG('S', 'T', 'R', '8'), SPR_TAG('S', 'T', 'R', '4')};
enum { TABLE_TAGS = sizeof table_tags / sizeof *table_tags, TILES_4BPP = 1, TILES_STREAMED = 2 };

SELDOM static SprError note_chunk(SprFile *file, const uint8_t *at, uint32_t size) {
    uint32_t tag = read_unaligned(at);
    unsigned table = 0;
    while (table < TABLE_TAGS && table_tags[table] != tag) table++;
    if (table == TABLE_TAGS && tag != TAG_ANIM && tag != TAG_BLCK) return SPR_OK;
    if ((uintptr_t)at & 3) return SPR_ERROR_ALIGNMENT;
    const uint32_t *words = (const uint32_t *)(const void *)(at + 8);
    if (tag == TAG_ANIM) {
        if (!file->animation_count++) file->first_animation = at;
    } else if (tag == TAG_BLCK) {
        if (!file->page_count++) file->first_page = at;
    } else {
        if (table == SPR_TABLE_NAMES && size >= 4 && half_at(words, 0) > SPR_FORMAT_MAJOR)
            return SPR_ERROR_VERSION;
        if (table >= SPR_TABLE_TILES) {
            file->bpp = (table - SPR_TABLE_TILES) & TILES_4BPP ? 4 : 8;
            file->streamed = (table - SPR_TABLE_TILES) & TILES_STREAMED;
            table = SPR_TABLE_TILES;
        }
        if (file->tables[table].words) return SPR_ERROR_CHUNK;
        file->tables[table].words = words;
        file->tables[table].count = size / 4;
    }
    return SPR_OK;
}

SELDOM static SprError find_chunks(SprFile *file, size_t left) {
    const uint8_t *at = file->data;
    for (int count = 0; left; count++) {
        if (left < 8 || read_unaligned(at + 4) > left - 8)
            return fail(file, at, SPR_ERROR_TRUNCATED);
        uint32_t size = read_unaligned(at + 4);
        SprError error = count < MOST_CHUNKS ? note_chunk(file, at, size) : SPR_ERROR_CHUNK;
        if (error) return fail(file, at, error);
        at += 8 + size;
        left -= 8 + size;
    }
    file->stock = !file->tables[SPR_TABLE_HEAD].words;
    bool complete = file->tables[SPR_TABLE_COLORS].words && file->tables[SPR_TABLE_TILES].words &&
                    (!file->stock || (WITH_STOCK && file->bpp == 8));
    return complete ? SPR_OK : fail(file, at, SPR_ERROR_MISSING);
}

/* Each check below returns the word at fault, or NULL. */

/* CMAP and the tiles start with a count, which from here on is their table's count. */
SELDOM static const uint32_t *check_counts(SprFile *file) {
    SprTable *colors = &file->tables[SPR_TABLE_COLORS], *tiles = &file->tables[SPR_TABLE_TILES];
    const SprTable *names = &file->tables[SPR_TABLE_NAMES];
    if (names->words && (names->count < SPR_NAME_TEXT / 4 || names->words[names->count - 1] >> 24))
        return names->words - 1;
    if (!colors->count || colors->words[0] > PALETTE_SIZE ||
        colors->words[0] > (colors->count - 1) * 2)
        return colors->words - 1;
    if (!tiles->count || tiles->words[0] > (tiles->count - 1) >> (file->bpp == 8 ? 4 : 3))
        return tiles->words - 1;
    if (!file->tables[SPR_TABLE_PIECES].words) /* so that an empty look has somewhere to point */
        file->tables[SPR_TABLE_PIECES].words = tiles->words;
    colors->count = *colors->words++;
    tiles->count = *tiles->words++;
    return NULL;
}

SELDOM static const uint32_t *check_head(SprFile *file) {
    const uint32_t *head = file->tables[SPR_TABLE_HEAD].words;
    if (file->tables[SPR_TABLE_HEAD].count < SPR_HEAD_WORDS) return head - 1;
    file->boundary = 1 << (LEAST_SHIFT + (head[SPR_HEAD_FLAGS] & (BOUNDARIES - 1)));
    file->fixed_palette = head[SPR_HEAD_FLAGS] & SPR_HEAD_FIXED_PALETTE;
    unsigned first = head[SPR_HEAD_COLORS] & 0xFFFF, count = head[SPR_HEAD_COLORS] >> 16;
    if (first + count > file->tables[SPR_TABLE_COLORS].count ||
        (file->bpp == 4 && (first | count) % BANK_SIZE))
        return head + SPR_HEAD_COLORS;
    file->first_color = (int)first;
    file->color_count = (int)count;
    for (int i = 0; i < BOUNDARIES; i++) file->stream_bytes[i] = head[SPR_HEAD_STREAM + i];
    uint32_t tiles = 0;
    for (unsigned shape = 0; shape < SPR_SHAPES; shape++) {
        const uint32_t *blocks = head + SPR_HEAD_BLOCKS + shape;
        file->first_tile[shape] = tiles;
        file->block_count[shape] = *blocks;
        tiles += *blocks * shape_tiles(shape);
        if (*blocks > 0xFFFF || tiles > file->tables[SPR_TABLE_TILES].count) return blocks;
    }
    return NULL;
}

SELDOM static const uint32_t *check_pages(SprFile *file) {
    file->streamed = true;
    file->boundary = 64;
    file->first_color = 1;
    unsigned colors = file->tables[SPR_TABLE_COLORS].count;
    file->color_count = colors ? (int)colors - 1 : 0;
    const uint8_t *at = file->first_page;
    for (unsigned left = file->page_count; left; left--) {
        const uint32_t *page = find_chunk(at, TAG_BLCK, 0);
        if (page[-1] < 8 || page_blocks(page) > (page[-1] - 8) / 2) return page - 1;
        unsigned shape = page_shape(page);
        if (shape == SPR_SHAPES) return page + 1;
        for (unsigned i = 0; i < page_blocks(page); i++)
            if (half_at(page + 2, i) + shape_tiles(shape) > file->tables[SPR_TABLE_TILES].count)
                return page + 2 + i / 2;
        at = (const uint8_t *)page + page[-1];
    }
    return NULL;
}

SELDOM static bool look_is_valid(const SprFile *file, uint32_t look) {
    return !(look & TOP_BIT) &&
           (look >> SPR_LOOK_SHIFT) + (look & 255) <= file->tables[SPR_TABLE_PIECES].count / 2;
}

SELDOM static const uint32_t *check_tables(const SprFile *file) {
    const SprTable *table = &file->tables[SPR_TABLE_PIECES];
    for (uint32_t i = 1; i < table->count; i += 2) {
        uint32_t info = table->words[i];
        if (piece_shape(info) >= SPR_SHAPES ||
            (info & 0xFFFF) >= file->block_count[piece_shape(info)])
            return table->words + i;
    }
    /* A search of LOOK stops at a pair with no skin, so the last one must be such. */
    const SprTable *looks = &file->tables[SPR_TABLE_LOOKS];
    for (uint32_t i = 1; i < looks->count; i += 2)
        if (!look_is_valid(file, looks->words[i]) || (i + 2 >= looks->count && looks->words[i - 1]))
            return looks->words + i;
    table = &file->tables[SPR_TABLE_PICTURES];
    for (uint32_t i = 0; i < table->count; i++) {
        uint32_t entry = table->words[i];
        if (entry - TOP_BIT >= looks->count / 2 && !look_is_valid(file, entry))
            return table->words + i;
    }
    table = &file->tables[SPR_TABLE_RECOLORS];
    for (uint32_t i = 0; i < table->count; i++)
        if (table->words[i] >> 24 >= SPR_MAX_IDS ||
            (table->words[i] >> 16 & 255) - file->first_color >= (unsigned)file->color_count)
            return table->words + i;
    return NULL;
}

/* What to check in a command, from SPR_COMMANDS: a slot, limb or id, and an index into a table. */
typedef struct {
    uint8_t first, span;
    uint8_t target_shift, target_mask, target_limit;
    uint8_t index_shift, index_bits, table;
} CommandCheck;

#define CHECK_TARGET(shift, bits, limit)                                                           \
    .target_shift = (shift), .target_mask = (1 << (bits)) - 1, .target_limit = (limit),
#define CHECK_INDEX(shift, bits, in) .index_shift = (shift), .index_bits = (bits), .table = (in),
#define CHECK_SLOT(shift, bits) CHECK_TARGET(shift, bits, SPR_MAX_SLOTS)
#define CHECK_LIMB(shift, bits) CHECK_TARGET(shift, bits, SPR_STOCK_LIMBS)
#define CHECK_ID(shift, bits) CHECK_TARGET(shift, bits, SPR_MAX_IDS)
#define CHECK_PICTURE(shift, bits) CHECK_INDEX(shift, bits, SPR_TABLE_PICTURES)
#define CHECK_MATRIX(shift, bits) CHECK_INDEX(shift, bits, SPR_TABLE_MATRICES)
#define CHECK_UINT(shift, bits)
#define CHECK_INT(shift, bits)
#define CHECK_HEX(shift, bits)
#define CHECK_MOVE(shift, bits)
#define CHECK_FIELD(name, shift, bits, kind) CHECK_##kind(shift, bits)
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `operands` is a list of initialisers */
#define CHECK_ROW(name, top, tops, notation, operands) {.first = (top), .span = (tops), operands},

static const CommandCheck command_checks[] = {SPR_COMMANDS(CHECK_ROW, CHECK_FIELD)};
enum { COMMAND_CHECKS = sizeof command_checks / sizeof *command_checks };

static bool command_is_valid(SprFile *file, uint32_t word) {
    const CommandCheck *check = command_checks;
    while ((word >> 24) - check->first >= check->span)
        if (++check == command_checks + COMMAND_CHECKS) return true;
    if (check->target_limit) {
        int target = (int)(word >> check->target_shift & check->target_mask);
        if (target >= check->target_limit) return false;
        if (check->target_limit != SPR_MAX_IDS && target >= file->slot_count)
            file->slot_count = target + 1;
    }
    if (!check->table) return true;
    uint32_t index = word >> check->index_shift & ((1U << check->index_bits) - 1);
    uint32_t pictures = file->tables[SPR_TABLE_PICTURES].count;
    if (is_stock(file) || !pictures) return false; /* a slot's pictures start as number 0 */
    return index <
           (check->table == SPR_TABLE_PICTURES ? pictures : file->tables[check->table].count / 4);
}

typedef struct {
    const uint32_t *pages[SPR_STOCK_LIMBS]; /* in this animation so far */
    uint8_t most_tiles[SPR_STOCK_LIMBS];    /* in the whole file */
} StockCheck;

SELDOM static bool stock_command_is_valid(SprFile *file, StockCheck *check, uint32_t word) {
    unsigned limb = word >> 16 & 255;
    if (!is_stock(file)) return false;
    if (word >> 24 == SPR_OP_SPRNO)
        return check->pages[limb] && (word & 255) < page_blocks(check->pages[limb]);
    if ((word & 0xFFFF) >= file->page_count) return false;
    check->pages[limb] = find_chunk(file->first_page, TAG_BLCK, word & 0xFFFF);
    unsigned tiles = shape_tiles(page_shape(check->pages[limb]));
    if (tiles <= check->most_tiles[limb]) return true;
    unsigned bytes = (tiles - check->most_tiles[limb]) * 64;
    for (int i = 0; i < BOUNDARIES; i++) /* with room for the worst padding, once for each limb */
        file->stream_bytes[i] += bytes + (i > 1 && !check->most_tiles[limb] ? (32U << i) - 64 : 0);
    check->most_tiles[limb] = (uint8_t)tiles;
    return true;
}

static inline bool is_ending(unsigned opcode) {
    return opcode <= SPR_OP_POP && opcode != SPR_OP_DELAY;
}

SELDOM static SprError check_words(SprFile *file, StockCheck *stock, const uint32_t *words) {
    uint32_t count = words[-1] / 4, i = 1;
    bool has_tick = false;
    for (; i < count && !is_ending(words[i] >> 24); i += spr_command_words(words[i])) {
        unsigned opcode = words[i] >> 24;
        has_tick |= opcode == SPR_OP_DELAY;
        if (!command_is_valid(file, words[i]) ||
            ((opcode == SPR_OP_PAGE || opcode == SPR_OP_SPRNO) &&
             !(WITH_STOCK && stock_command_is_valid(file, stock, words[i]))))
            return fail(file, words + i, SPR_ERROR_REFERENCE);
    }
    return has_tick && i + 1 == count ? SPR_OK : fail(file, words - 2, SPR_ERROR_ANIMATION);
}

SELDOM static SprError check_animations(SprFile *file) {
    StockCheck stock;
    clear(&stock, sizeof stock);
    const uint8_t *at = file->first_animation;
    for (int slot = 0; slot < file->animation_count; slot++) {
        const uint32_t *words = find_chunk(at, TAG_ANIM, 0);
        if (words[-1] < 4 || words[0] != (uint32_t)slot)
            return fail(file, words - 2, SPR_ERROR_ANIMATION);
        if (WITH_STOCK) clear(stock.pages, sizeof stock.pages);
        SprError error = check_words(file, &stock, words);
        if (error) return error;
        at = (const uint8_t *)words + words[-1];
    }
    return SPR_OK;
}

SELDOM SprError spr_open(SprFile *file, const void *data, size_t size) {
    clear(file, sizeof *file);
    file->data = data;
    if ((uintptr_t)data & 3) return SPR_ERROR_ALIGNMENT;
    SprError error = find_chunks(file, size);
    if (error) return error;
    const uint32_t *fault = check_counts(file);
    if (!fault) fault = is_stock(file) ? check_pages(file) : check_head(file);
    if (fault) return fail(file, fault, SPR_ERROR_CHUNK);
    fault = check_tables(file);
    if (fault) return fail(file, fault, SPR_ERROR_REFERENCE);
    error = check_animations(file);
    file->opened = !error;
    return error;
}

SELDOM uint32_t spr_vram_bytes(const SprFile *file, int boundary) {
    unsigned shift = boundary_shift(boundary);
    if (!shift || !file->opened) return 0;
    uint32_t tiles = 0;
    if (file->streamed) tiles = file->stream_bytes[shift - LEAST_SHIFT] >> shift;
    for (unsigned shape = 0; shape < SPR_SHAPES && !file->streamed; shape++)
        tiles += file->block_count[shape] * shape_span(file, shape, shift);
    return tiles << shift;
}

/* ---- Names ---------------------------------------------------------------------------------- */

/* The string `number` places after `text`, or "" at `end`. */
SELDOM static const char *skip_strings(const char *text, const char *end, unsigned number) {
    while (number && text < end) number -= !*text++;
    return text < end ? text : "";
}

SELDOM const char *spr_error_text(SprError error) {
    static const char texts[] = "no error\0"
                                "not aligned to 4 bytes\0"
                                "a chunk runs past the end\0"
                                "needs a newer player\0"
                                "no palette or no tiles\0"
                                "a wrong count or size\0"
                                "points at something that is not there\0"
                                "an animation is out of order, empty or unended\0"
                                "an argument is out of range\0"
                                "no room in VRAM\0"
                                "no room in the palettes\0"
                                "needs extended palettes";
    return skip_strings(texts, texts + sizeof texts, error);
}

SELDOM int spr_name_count(const SprFile *file, SprNameKind kind) {
    const uint32_t *names = file->tables[SPR_TABLE_NAMES].words;
    if (!file->opened || !names || (unsigned)kind >= SPR_NAME_KINDS) return 0;
    return (int)half_at(names, SPR_NAME_COUNTS / 2 + kind);
}

SELDOM const char *spr_name(const SprFile *file, SprNameKind kind, int id) {
    if ((unsigned)id >= (unsigned)spr_name_count(file, kind)) return "";
    for (unsigned before = 0; before < kind; before++) id += spr_name_count(file, before);
    const SprTable *names = &file->tables[SPR_TABLE_NAMES];
    return skip_strings((const char *)names->words + SPR_NAME_TEXT,
                        (const char *)(names->words + names->count), (unsigned)id);
}

/* ---- Claims on VRAM and palettes --------------------------------------------------------------
 *
 * A stage lists what its sheets and characters hold. VRAM is counted in tile numbers. Palette
 * entries 0 to 255 are the standard palette, and extended slot n starts at 256 (n + 1). Palette
 * claims may overlap where their colours agree, which is how palettes are shared. */

SELDOM static void link_claim(SprClaim **list, SprClaim *claim) {
    claim->next = *list;
    *list = claim;
}

SELDOM static void release_claim(SprClaim **list, const SprClaim *claim) {
    while (*list && *list != claim) list = &(*list)->next;
    if (*list) *list = claim->next;
}

static inline bool claims_overlap(const SprClaim *a, const SprClaim *b) {
    return a->start < b->start + b->size && b->start < a->start + a->size;
}

SELDOM static bool claim_vram(SprStage *stage, SprClaim *claim, const SprFile *file) {
    claim->size = spr_vram_bytes(file, stage->config.boundary) >> stage->shift;
    claim->start = stage->first_tile;
    for (const SprClaim *other = stage->vram_claims; other;) {
        bool blocked = claims_overlap(claim, other);
        if (blocked) claim->start = other->start + other->size;
        other = blocked ? stage->vram_claims : other->next;
    }
    if (claim->start + claim->size > stage->end_tile) return false;
    link_claim(&stage->vram_claims, claim);
    return true;
}

SELDOM static void write_colors(const SprClaim *claim, Half *out) {
    const SprTable *tables = claim->file->tables;
    for (unsigned i = 0; i < claim->size; i++)
        out[i] = (uint16_t)half_at(tables[SPR_TABLE_COLORS].words, claim->first_color + i);
    for (uint32_t i = 0; i < tables[SPR_TABLE_RECOLORS].count; i++) {
        uint32_t recolor = tables[SPR_TABLE_RECOLORS].words[i];
        unsigned index = (recolor >> 16 & 255) - claim->first_color;
        if (claim->skins >> (recolor >> 24) & 1 && index < claim->size)
            out[index] = (uint16_t)recolor;
    }
}

/* Whether the claim agrees with all that it overlaps; with `shared`, one must start with it. */
SELDOM static bool colors_fit(const SprStage *stage, const SprClaim *claim, const Half *colors,
                              bool shared) {
    const SprClaim *other = stage->palette_claims;
    while (shared && other && other->start != claim->start) other = other->next;
    if (shared && !other) return false;
    for (other = stage->palette_claims; other; other = other->next) {
        if (!claims_overlap(claim, other)) continue;
        Half theirs[PALETTE_SIZE];
        write_colors(other, theirs);
        for (unsigned i = 0; i < claim->size; i++) {
            unsigned their_index = claim->start + i - other->start;
            if (their_index < other->size && theirs[their_index] != colors[i]) return false;
        }
    }
    return true;
}

static inline bool uses_ext_palettes(const SprStage *stage, const SprFile *file) {
    return file->bpp == 8 && stage->config.ext_slot_count;
}

/* Finds a place for a claim that has everything but its start. */
SELDOM static bool claim_palette(SprStage *stage, SprClaim *claim) {
    const SprConfig *config = &stage->config;
    unsigned low = config->first_color, high = low + config->color_count;
    unsigned first = claim->file->bpp == 8, step = first ? 1 : BANK_SIZE; /* index 0 is clear */
    if (uses_ext_palettes(stage, claim->file)) {
        low = (config->first_ext_slot + 1) * PALETTE_SIZE;
        high = low + config->ext_slot_count * PALETTE_SIZE;
    }
    if (high > PALETTE_SIZE || (claim->file->fixed_palette && !claim->skins)) {
        first = claim->first_color;
        step = PALETTE_SIZE;
    }
    Half colors[PALETTE_SIZE];
    write_colors(claim, colors);
    for (int shared = 1; shared >= 0; shared--) {
        for (claim->start = first; claim->start + claim->size <= high; claim->start += step) {
            if (claim->start < low || !colors_fit(stage, claim, colors, shared)) continue;
            claim->dirty = true;
            link_claim(&stage->palette_claims, claim);
            return true;
        }
    }
    return false;
}

/* Copies one block to a tile number, moving its colours to where `palette` lies. */
APART static void copy_block(const SprStage *stage, const SprClaim *palette, uint32_t info,
                             unsigned tile) {
    const SprFile *file = palette->file;
    unsigned shape = piece_shape(info), source = info & 0xFFFF;
    if (!is_stock(file)) source = file->first_tile[shape] + source * shape_tiles(shape);
    const uint32_t *from = file->tables[SPR_TABLE_TILES].words + source * tile_words(file);
    const uint32_t *end = from + shape_tiles(shape) * tile_words(file);
    Word *to = (Word *)stage->config.vram + (tile << (stage->shift - 2));
    uint32_t rebase = file->bpp == 8 ? palette->start % PALETTE_SIZE - palette->first_color : 0;
    for (; !rebase && from < end; from += 4, to += 4) {
        uint32_t a = from[0], b = from[1], c = from[2], d = from[3];
        to[0] = a, to[1] = b, to[2] = c, to[3] = d;
    }
    for (; from < end; from++) {
        uint32_t opaque = (((*from & 0x7F7F7F7F) + 0x7F7F7F7F) | *from) >> 7 & 0x01010101;
        *to++ = *from + opaque * rebase;
    }
}

/* ---- Stages and sheets ---------------------------------------------------------------------- */

SELDOM void spr_config_init(SprConfig *config, SprScreen screen) {
    bool sub = screen == SPR_SUB_SCREEN;
    clear(config, sizeof *config);
    config->oam = (void *)(uintptr_t)(0x07000000 + sub * 0x400);
    config->entry_count = SPR_OAM_ENTRIES;
    config->matrix_count = SPR_OAM_MATRICES;
    config->dma_channel = 3;
    config->vram = (void *)(uintptr_t)(0x06400000 + sub * 0x200000);
    config->vram_bytes = 128 * 1024;
    config->boundary = 128;
    config->palette = (void *)(uintptr_t)(0x05000200 + sub * 0x400);
    config->color_count = PALETTE_SIZE;
    config->ext_palettes = (void *)(uintptr_t)(0x06890000 + sub * 0x10000);
    config->ext_control = (uint8_t *)(uintptr_t)(0x04000245 + sub * 4);
    config->ext_mapping = sub ? 0x83 : 0x85;
}

SELDOM static bool range_is_valid(unsigned first, unsigned count, unsigned limit) {
    return first <= limit && count <= limit - first;
}

SELDOM SprError spr_stage_init(SprStage *stage, const SprConfig *config) {
    unsigned shift = boundary_shift(config->boundary);
    if (!shift || !range_is_valid(config->first_entry, config->entry_count, SPR_OAM_ENTRIES) ||
        !range_is_valid(config->first_matrix, config->matrix_count, SPR_OAM_MATRICES) ||
        !range_is_valid(config->first_color, config->color_count, PALETTE_SIZE) ||
        !range_is_valid(config->first_ext_slot, config->ext_slot_count, BANKS) ||
        !range_is_valid(config->vram_offset, config->vram_bytes, TOP_BIT) ||
        (unsigned)config->dma_channel + 1 > 4)
        return SPR_ERROR_ARGUMENT;
    clear(stage, sizeof *stage);
    for (size_t i = 0; i < sizeof *config / 4; i++)
        ((Word *)&stage->config)[i] = ((const Word *)config)[i];
    stage->shift = shift;
    stage->first_tile = (config->vram_offset + config->boundary - 1) >> shift;
    stage->end_tile = (config->vram_offset + config->vram_bytes) >> shift;
    if (stage->end_tile > TILE_NUMBERS) stage->end_tile = TILE_NUMBERS;
    stage->entries_used = config->entry_count; /* so that this hides them all */
    spr_draw(stage);
    return SPR_OK;
}

SELDOM SprError spr_load(SprStage *stage, SprSheet *sheet, const SprFile *file) {
    for (const SprClaim *claim = stage->palette_claims; claim; claim = claim->next)
        if (claim == &sheet->palette) return SPR_ERROR_ARGUMENT;
    clear(sheet, sizeof *sheet);
    if (!file->opened) return SPR_ERROR_ARGUMENT;
    sheet->file = sheet->palette.file = file;
    sheet->palette.first_color = file->first_color;
    sheet->palette.size = file->color_count;
    if (!claim_palette(stage, &sheet->palette)) return SPR_ERROR_PALETTE;
    sheet->stage = stage;
    if (!file->streamed && !claim_vram(stage, &sheet->vram, file)) {
        spr_unload(sheet);
        return SPR_ERROR_VRAM;
    }
    unsigned tile = sheet->vram.start;
    for (unsigned shape = 0; shape < SPR_SHAPES && !file->streamed; shape++) {
        for (unsigned i = 0; i < file->block_count[shape]; i++) {
            copy_block(stage, &sheet->palette, shape << SPR_PIECE_SHAPE_SHIFT | i, tile);
            tile += shape_span(file, shape, stage->shift);
        }
    }
    return SPR_OK;
}

SELDOM void spr_unload(SprSheet *sheet) {
    SprStage *stage = sheet->stage;
    if (!stage) return;
    for (SprCharacter *character = stage->characters; character; character = character->next)
        if (character->sheet == sheet) spr_remove(character);
    release_claim(&stage->vram_claims, &sheet->vram);
    release_claim(&stage->palette_claims, &sheet->palette);
    sheet->stage = NULL;
}

/* ---- Characters ----------------------------------------------------------------------------- */

/* The link that points at `character`, or else the null one at the end. */
SELDOM static SprCharacter **find_link(SprStage *stage, const SprCharacter *character) {
    SprCharacter **link = &stage->characters;
    while (*link && *link != character) link = &(*link)->next;
    return link;
}

static inline const SprClaim *palette_of(const SprCharacter *character) {
    return character->palette.size ? &character->palette : &character->sheet->palette;
}

/* Works out the palette field of attribute 2 for each of the file's banks. */
SELDOM static void map_banks(SprCharacter *character) {
    for (unsigned bank = 0; bank < BANKS; bank++) {
        const SprClaim *claim = palette_of(character);
        unsigned field = claim->start / PALETTE_SIZE - 1, color = bank * BANK_SIZE;
        if (claim->file->bpp == 4) {
            if (color - claim->first_color >= claim->size) claim = &character->sheet->palette;
            field = (claim->start + color - claim->first_color) / BANK_SIZE;
        } else if (claim->start < PALETTE_SIZE) {
            field = 0;
        }
        character->banks[bank] = (uint16_t)(field << 12);
    }
    /* In the standard palette at 8bpp, it is the tiles that say where the colours are. */
    const SprFile *file = character->sheet->file;
    if (file->bpp == 8 && palette_of(character)->start < PALETTE_SIZE)
        for (int i = 0; i < file->slot_count; i++) character->streams[i].dirty = true;
}

/* Works out, shape by shape, all that drawing a piece needs. */
SELDOM static void map_shapes(const SprSheet *sheet, SprShape *shapes) {
    const SprFile *file = sheet->file;
    unsigned tile = sheet->vram.start;
    for (unsigned shape = 0; shape < SPR_SHAPES; shape++) {
        uint32_t corner = (512U - shape_widths[shape] / 2) << 16 | (256 - shape_heights[shape] / 2);
        shapes[shape].attributes =
            (shape >> 2) << 14 | (shape & 3) << 30 | (file->bpp == 8 ? ATTR_8BPP : 0) | corner;
        unsigned span = shape_span(file, shape, sheet->stage->shift);
        if (file->streamed) {
            shapes[shape].streamed_span = (uint8_t)span;
        } else {
            shapes[shape].first_tile = (uint16_t)tile;
            shapes[shape].resident_span = (uint8_t)span;
            tile += file->block_count[shape] * span;
        }
    }
}

SELDOM SprError spr_add(SprSheet *sheet, SprCharacter *character) {
    SprStage *stage = sheet->stage;
    if (!stage) return SPR_ERROR_ARGUMENT;
    SprCharacter **link = find_link(stage, character);
    if (*link) return SPR_ERROR_ARGUMENT;
    clear(character, sizeof *character);
    character->speed = SPR_ONE;
    character->animation = character->tick = character->state = SPR_NONE;
    if (sheet->file->streamed && !claim_vram(stage, &character->vram, sheet->file))
        return SPR_ERROR_VRAM;
    character->sheet = sheet;
    character->palette.file = sheet->file;
    map_shapes(sheet, character->shapes);
    map_banks(character);
    *link = character;
    return SPR_OK;
}

/* Returns the stage that it was on, or NULL. */
SELDOM static SprStage *unlink_character(const SprCharacter *character) {
    SprStage *stage = character->sheet ? character->sheet->stage : NULL;
    SprCharacter **link = stage ? find_link(stage, character) : NULL;
    if (!link || !*link) return NULL;
    *link = character->next;
    return stage;
}

SELDOM void spr_remove(SprCharacter *character) {
    SprStage *stage = unlink_character(character);
    if (!stage) return;
    release_claim(&stage->vram_claims, &character->vram);
    release_claim(&stage->palette_claims, &character->palette);
    character->sheet = NULL;
    character->animation = SPR_NONE;
    character->word = NULL;
}

SELDOM void spr_raise(SprCharacter *character) {
    SprStage *stage = unlink_character(character);
    if (!stage) return;
    character->next = stage->characters;
    stage->characters = character;
}

/* Describes the palette entries that `skins` need a copy of: the banks that they touch at 4bpp,
 * and all of them at 8bpp. */
SELDOM static void describe_recolors(SprClaim *claim, uint32_t skins) {
    const SprFile *file = claim->file;
    unsigned low = PALETTE_SIZE, high = 0;
    claim->skins = 0;
    for (uint32_t i = 0; i < file->tables[SPR_TABLE_RECOLORS].count; i++) {
        uint32_t recolor = file->tables[SPR_TABLE_RECOLORS].words[i];
        if (!(skins >> (recolor >> 24) & 1)) continue;
        unsigned bank_start = recolor >> 16 & (PALETTE_SIZE - BANK_SIZE);
        if (bank_start < low) low = bank_start;
        if (bank_start >= high) high = bank_start + BANK_SIZE;
        claim->skins |= 1U << (recolor >> 24);
    }
    claim->first_color = file->bpp == 4 ? low : (unsigned)file->first_color;
    claim->size = !high ? 0 : file->bpp == 4 ? high - low : (unsigned)file->color_count;
}

SELDOM SprError spr_set_skins(SprCharacter *character, uint32_t skins) {
    if (!character->sheet) return SPR_ERROR_ARGUMENT;
    SprStage *stage = character->sheet->stage;
    SprClaim *claim = &character->palette;
    const SprFile *file = claim->file;
    uint32_t old_start = claim->start, old_skins = claim->skins;
    describe_recolors(claim, skins);
    if (claim->skins != old_skins) {
        release_claim(&stage->palette_claims, claim);
        bool movable = file->bpp == 4 || file->streamed || uses_ext_palettes(stage, file);
        if (claim->size && !(movable && claim_palette(stage, claim))) {
            describe_recolors(claim, old_skins);
            claim->start = old_start;
            if (claim->size) link_claim(&stage->palette_claims, claim);
            return movable ? SPR_ERROR_PALETTE : SPR_ERROR_EXT_PALETTES;
        }
        map_banks(character);
    }
    character->skins = skins;
    return SPR_OK;
}

/* ---- Playing -------------------------------------------------------------------------------- */

/* The payload of an ANIM, or NULL. */
SELDOM static const uint32_t *find_animation(const SprFile *file, int animation) {
    if ((unsigned)animation >= (unsigned)file->animation_count) return NULL;
    return find_chunk(file->first_animation, TAG_ANIM, (unsigned)animation);
}

static inline unsigned ending_of(const uint32_t *words) {
    return words[words[-1] / 4 - 1] >> 24;
}

SELDOM int spr_animation_ticks(const SprFile *file, int animation, SprEnding *ending) {
    const uint32_t *at = find_animation(file, animation);
    if (!at) return 0;
    unsigned ticks = 0;
    for (at++; !is_ending(*at >> 24); at += spr_command_words(*at))
        if (*at >> 24 == SPR_OP_DELAY && ticks < TOP_BIT / 2) ticks += (*at & 255) + 1;
    if (ending) *ending = *at >> 24 == SPR_OP_DONE ? SPR_END_DONE : (SprEnding)((*at >> 24) - 1);
    return (int)ticks;
}

SELDOM static void rewind_words(SprCharacter *character) {
    clear(character->slots, character->sheet->file->slot_count * sizeof *character->slots);
    clear(character->marks, sizeof character->marks);
    character->pull_mask = 0;
    character->word = character->first_word;
    character->tick = 0;
}

SELDOM static void begin_animation(SprCharacter *character, int animation, bool in_transition) {
    character->first_word = find_animation(character->sheet->file, animation) + 1;
    character->animation = animation;
    character->in_transition = in_transition;
    character->finished = character->has_moves = character->free_x = character->free_y = false;
    character->distance = character->carry[0] = character->carry[1] = 0;
    rewind_words(character);
}

APART static void move_by(SprCharacter *character, int x, int y) {
    if (character->mirrored) x = -x;
    character->moved_x = sum(character->moved_x, x);
    character->moved_y = sum(character->moved_y, y);
    if (character->motion == SPR_MOTION_NONE) return;
    character->x = sum(character->x, x);
    character->y = sum(character->y, y);
}

static inline bool axis_is_free(uint32_t word, unsigned axis) {
    return (word >> 16 & (SPR_AXES | axis)) == SPR_AXES;
}

static inline int move_along(uint32_t word, unsigned axis) {
    return axis_is_free(word, axis) ? 0 : signed_bits(word, axis == SPR_AXIS_X ? 8 : 0, 8);
}

SELDOM static void run_move(SprCharacter *character, uint32_t word, bool arriving) {
    int x = 0, y = 0;
    if (word >> 24 == SPR_OP_MOVE_TO) {
        character->free_x = axis_is_free(word, SPR_AXIS_X);
        character->free_y = axis_is_free(word, SPR_AXIS_Y);
        x = move_along(word, SPR_AXIS_X);
        y = move_along(word, SPR_AXIS_Y);
        if (x | y) character->has_moves = true;
    } else if (arriving) {
        int *carry = &character->carry[word >> 16 & 1], total = *carry + low_half(word);
        *carry = low_half((uint32_t)total);
        *(word >> 16 & 1 ? &y : &x) = (total - *carry) >> 16;
    }
    if (arriving) move_by(character, x, y);
}

/* A stock limb keeps its page's offset in `matrix`, and a piece's second word in its pictures. */
SELDOM static void run_stock_limb(const SprFile *file, SprSlot *slot, uint32_t word) {
    if (word >> 24 == SPR_OP_PAGE) {
        const uint32_t *page = find_chunk(file->first_page, TAG_BLCK, word & 0xFFFF);
        slot->matrix = (uint32_t)((const uint8_t *)page - file->data);
        return;
    }
    const uint32_t *page = (const uint32_t *)(const void *)(file->data + slot->matrix);
    slot->mode = SPR_SLOT_STOCK;
    slot->picture = (uint16_t)half_at(page + 2, word & 255);
    slot->turned_picture = (uint16_t)(page_shape(page) << (SPR_PIECE_SHAPE_SHIFT - 16) |
                                      (word & (SPR_SPRNO_FLIP_X | SPR_SPRNO_FLIP_Y)) >> 2);
}

/* Commands that only say where the latest value of something is. */
SELDOM NO_JUMP_TABLE static void run_mark(SprCharacter *character, const uint32_t *at) {
    unsigned opcode = *at >> 24, id = *at >> 16 & 255, mark = 0;
    switch (opcode) {
    case SPR_OP_POINT:
    case SPR_OP_PIVOT:
    case SPR_OP_VARIABLE: mark = (opcode - SPR_OP_POINT) * SPR_MAX_IDS + id; break;
    case SPR_OP_HIT_BOX: mark = SPR_MARK_BOX * SPR_MAX_IDS + id; break;
    case SPR_OP_TAGS: mark = MARK_TAGS; break;
    case SPR_OP_BODY: mark = MARK_BODY; break;
    case SPR_OP_BOX:
    case SPR_OP_ORIGIN: mark = MARK_STOCK_BOX + opcode - SPR_OP_BOX; break;
    case SPR_OP_ABSENT:
        mark = (*at & 3) * SPR_MAX_IDS + id;
        at = NULL;
        break;
    default: return;
    }
    character->marks[mark] = at;
}

SELDOM static void hide_slots(SprCharacter *character, uint32_t word) {
    unsigned slot = word >> 16 & 255;
    for (unsigned mask = word & 0xFFFF; mask && slot < SPR_MAX_SLOTS; mask >>= 1, slot++)
        if (mask & 1) character->slots[slot].mode = SPR_SLOT_HIDDEN;
}

/* Every command in the stock layout: an opcode, a limb or slot, and a value. */
APART NO_JUMP_TABLE static void run_long_command(SprCharacter *character, const uint32_t *at,
                                                 bool arriving) {
    uint32_t word = *at;
    uint16_t value = (uint16_t)word;
    SprSlot *slot = &character->slots[(word >> 16) % SPR_MAX_SLOTS];
    switch (word >> 24) {
    case SPR_OP_SHOW: slot->mode = SPR_SLOT_PLAIN, slot->picture = value; break;
    case SPR_OP_TURN: slot->mode = SPR_SLOT_TURNED, slot->matrix = value; break;
    case SPR_OP_TURNED: slot->turned_picture = value; break;
    case SPR_OP_STYLE: slot->style = value; break;
    case SPR_OP_X: slot->x = (int16_t)value; break;
    case SPR_OP_Y: slot->y = (int16_t)value; break;
    case SPR_OP_KEEP: slot->limb = (uint8_t)(value + 1); break;
    case SPR_OP_HIDE: hide_slots(character, word); break;
    case SPR_OP_CARRY: run_move(character, word, arriving); break;
    default:
        if (word >> 24 == SPR_OP_COORDS) {
            slot->x = (int16_t)(signed_bits(word, 8, 8) * 4);
            slot->y = (int16_t)(signed_bits(word, 0, 8) * 4);
        } else if (word >> 24 == SPR_OP_MOVE_TO) {
            run_move(character, word, arriving);
        } else if (WITH_STOCK && word >> 24 == SPR_OP_PULL) {
            character->pull_mask = value;
        } else if (WITH_STOCK && (word >> 24 == SPR_OP_PAGE || word >> 24 == SPR_OP_SPRNO)) {
            run_stock_limb(character->sheet->file, slot, word);
        } else {
            run_mark(character, at);
        }
    }
}

/* Runs commands up to a delay or an ending, and returns that word's place. */
APART static const uint32_t *run_commands(SprCharacter *character, bool arriving) {
    for (const uint32_t *at = character->word;; at++) {
        uint32_t word = *at;
        if (word & TOP_BIT) {
            SprSlot *slot = &character->slots[word >> 24 & 63];
            int x = signed_bits(word, 6, 6), y = signed_bits(word, 0, 6);
            if (word >> 24 >= SPR_OP_TURN_STEP) {
                slot->mode = SPR_SLOT_TURNED, slot->matrix = word >> 12 & 0xFFF;
                slot->x = (int16_t)(slot->x + x), slot->y = (int16_t)(slot->y + y);
            } else {
                slot->mode = SPR_SLOT_PLAIN, slot->picture = word >> 12 & 0xFFF;
                slot->x = (int16_t)((slot->x & ~3) + x * 4);
                slot->y = (int16_t)((slot->y & ~3) + y * 4);
            }
        } else if (word >> 24 <= SPR_OP_POP) {
            return at;
        } else if (word >> 28 == SPR_OP_DRESS >> 4) {
            SprSlot *slot = &character->slots[word >> 22 & 63];
            slot->turned_picture = word >> 10 & 0xFFF, slot->style = word & 0x3FF;
        } else if (word >> 28 == SPR_OP_PLACE >> 4) {
            SprSlot *slot = &character->slots[word >> 22 & 63];
            slot->x = (int16_t)signed_bits(word, 11, 11);
            slot->y = (int16_t)signed_bits(word, 0, 11);
        } else {
            run_long_command(character, at, arriving);
            at += spr_command_words(word) - 1;
        }
    }
}

SELDOM static void fire_cues(SprCharacter *character, const uint32_t *at, const uint32_t *end) {
    for (; at < end && character->on_cue; at += spr_command_words(*at)) {
        bool is_sound = *at >> 24 == SPR_OP_SOUND;
        if (!is_sound && *at >> 24 != SPR_OP_EVENT) continue;
        SprCue cue;
        cue.kind = is_sound ? SPR_CUE_SOUND : SPR_CUE_EVENT;
        cue.id = (int)(*at & 0xFFFF);
        cue.volume = is_sound ? (int)(at[1] & 127) : 0;
        cue.pan = is_sound ? (int)(at[1] >> 8 & 127) : 64;
        if (character->mirrored) cue.pan = cue.pan ? 128 - cue.pan : 127;
        character->on_cue(character, &cue);
    }
}

/* Reads the next pose, across an ending if need be. Cues come last, when the character is in a
 * state that the callback may change. */
APART static void read_pose(SprCharacter *character, bool arriving) {
    for (;;) {
        const uint32_t *first = character->word, *last = run_commands(character, arriving);
        if (*last >> 24 == SPR_OP_DELAY) {
            character->hold = (int)(*last & 255);
            character->word = last + 1;
            if (character->on_cue) fire_cues(character, first, last);
            return;
        }
        if (character->in_transition && character->state != SPR_NONE) {
            begin_animation(character, character->state, false);
            arriving = is_stock(character->sheet->file);
        } else if (*last >> 24 == SPR_OP_LOOP) {
            rewind_words(character);
        } else {
            character->finished = true;
            character->in_transition = false;
            character->tick--;
            return;
        }
    }
}

SELDOM static void start(SprCharacter *character, int animation, bool in_transition) {
    begin_animation(character, animation, in_transition);
    character->clock = 0;
    character->fresh = true;
    read_pose(character, is_stock(character->sheet->file));
}

SELDOM static const uint32_t *animation_for(const SprCharacter *character, int animation) {
    return character->sheet ? find_animation(character->sheet->file, animation) : NULL;
}

static inline bool is_in_transition(const SprCharacter *character, int transition) {
    return character->in_transition && character->animation == transition;
}

SELDOM SprError spr_play(SprCharacter *character, int animation) {
    if (animation == character->state && animation >= 0 && character->sheet) return SPR_OK;
    const uint32_t *words = animation_for(character, animation);
    if (!words) return SPR_ERROR_ARGUMENT;
    bool pops = ending_of(words) == SPR_OP_POP;
    if (!pops) character->state = animation;
    if (!pops || !is_in_transition(character, animation)) start(character, animation, pops);
    return SPR_OK;
}

SELDOM SprError spr_play_via(SprCharacter *character, int transition, int state) {
    if (!animation_for(character, transition) || !animation_for(character, state))
        return SPR_ERROR_ARGUMENT;
    character->state = state;
    if (!is_in_transition(character, transition)) start(character, transition, true);
    return SPR_OK;
}

SELDOM void spr_restart(SprCharacter *character) {
    if (character->word) start(character, character->animation, character->in_transition);
}

/* How far the next tick moves, along its longer axis, times SPR_ONE. */
SELDOM static unsigned next_move(const SprCharacter *character) {
    unsigned length = 0;
    for (const uint32_t *at = character->word; !character->hold;) {
        uint32_t word = *at;
        at += spr_command_words(word);
        if (word >> 24 == SPR_OP_LOOP && !character->in_transition) {
            at = character->first_word;
        } else if (word >> 24 <= SPR_OP_POP) {
            break;
        } else if (word >> 24 == SPR_OP_MOVE_TO) {
            unsigned x = magnitude(move_along(word, SPR_AXIS_X));
            unsigned y = magnitude(move_along(word, SPR_AXIS_Y));
            length += x > y ? x : y;
        }
    }
    return length * SPR_ONE;
}

/* Whether the next tick is due, by distance or by the clock; if so, spends what it costs. A tick
 * that moves waits for distance alone. One that does not waits for the clock, but never holds back
 * distance that is in hand. */
static bool tick_is_due(SprCharacter *character) {
    if (character->motion == SPR_MOTION_PACED) {
        unsigned length = next_move(character);
        if (length) {
            character->has_moves = true;
            character->clock = 0;
            if (character->distance < length) return false;
            character->distance -= length;
            return true;
        }
        if (character->has_moves && character->distance >= SPR_ONE) return true;
    }
    if (character->clock < SPR_ONE) return false;
    character->clock -= SPR_ONE;
    return true;
}

static inline unsigned at_most(unsigned value, unsigned limit) {
    return value < limit ? value : limit;
}

void spr_step(SprCharacter *character) {
    character->moved_x = character->moved_y = 0;
    if (!character->word || character->paused || character->finished) return;
    if (character->fresh) { /* tick 0 has not been drawn yet */
        character->fresh = false;
        return;
    }
    if (character->speed > 0) character->clock += at_most(character->speed, MOST_SPEED);
    if (character->motion == SPR_MOTION_PACED) {
        unsigned in_hand = character->has_moves ? character->distance : 0;
        character->distance = at_most(in_hand + magnitude(character->pace), MOST_DISTANCE);
    }
    for (int left = MOST_TICKS_A_STEP; left && tick_is_due(character); left--) {
        character->tick++;
        if (character->hold)
            character->hold--;
        else
            read_pose(character, true);
        if (character->finished || character->fresh || character->paused) break;
    }
    character->clock %= SPR_ONE;
}

/* ---- Queries -------------------------------------------------------------------------------- */

APART static const uint32_t *find_mark(const SprCharacter *character, unsigned kind, int id) {
    return (unsigned)id < SPR_MAX_IDS ? character->marks[kind * SPR_MAX_IDS + id] : NULL;
}

APART static bool place_box(const SprCharacter *character, const uint32_t *mark, SprBox *box) {
    if (!mark) return false;
    int left = low_half(mark[1]), right = low_half(mark[2]);
    box->left = sum(character->x, character->mirrored ? -right : left);
    box->right = sum(character->x, character->mirrored ? -left : right);
    box->top = sum(character->y, high_half(mark[1]));
    box->bottom = sum(character->y, high_half(mark[2]));
    return true;
}

APART static bool place_point(const SprCharacter *character, const uint32_t *mark,
                              SprPoint *point) {
    if (!mark) return false;
    point->x = sum(character->x, character->mirrored ? -low_half(mark[1]) : low_half(mark[1]));
    point->y = sum(character->y, high_half(mark[1]));
    point->angle = (uint16_t)(character->mirrored ? 0x8000 - mark[0] : mark[0]);
    return true;
}

/* One half of a stock file's `origin`: x at bit 8, y at bit 0. */
APART static int stock_origin(const SprCharacter *character, unsigned shift) {
    const uint32_t *origin = character->marks[MARK_STOCK_ORIGIN];
    return origin ? signed_bits(*origin, shift, 8) : 0;
}

bool spr_body(const SprCharacter *character, SprBox *box) {
    const uint32_t *size = character->marks[MARK_STOCK_BOX];
    if (!WITH_STOCK || !size) return place_box(character, character->marks[MARK_BODY], box);
    uint32_t left = -stock_origin(character, 8), top = -stock_origin(character, 0), body[3];
    body[1] = (left & 0xFFFF) | top << 16;
    body[2] = ((left + (*size >> 8 & 255)) & 0xFFFF) | (top + (*size & 255)) << 16;
    return place_box(character, body, box);
}

bool spr_box(const SprCharacter *character, int id, SprBox *box) {
    return place_box(character, find_mark(character, SPR_MARK_BOX, id), box);
}

bool spr_point(const SprCharacter *character, int id, SprPoint *point) {
    return place_point(character, find_mark(character, SPR_MARK_POINT, id), point);
}

bool spr_limb(const SprCharacter *character, int id, SprPoint *pivot) {
    return place_point(character, find_mark(character, SPR_MARK_PIVOT, id), pivot);
}

uint32_t spr_tags(const SprCharacter *character) {
    return character->marks[MARK_TAGS] ? character->marks[MARK_TAGS][1] : 0;
}

int32_t spr_variable(const SprCharacter *character, int id) {
    const uint32_t *mark = find_mark(character, SPR_MARK_VARIABLE, id);
    return mark ? (int32_t)mark[1] : 0;
}

/* ---- Streaming ------------------------------------------------------------------------------ */

APART static uint32_t search_looks(const SprCharacter *character, uint32_t entry) {
    const uint32_t *pair = character->sheet->file->tables[SPR_TABLE_LOOKS].words + (entry << 1);
    while (pair[0] && !(pair[0] & character->skins)) pair += 2;
    return pair[1];
}

/* The look that an entry of PICT has in the character's skins. */
static inline uint32_t worn_look(const SprCharacter *character, uint32_t entry) {
    return __builtin_expect(entry >> 31, 0) ? search_looks(character, entry) : entry;
}

/* What a visible slot shows. A stock limb's look is TOP_BIT | its one piece. */
APART static uint32_t look_of(const SprCharacter *character, const SprSlot *slot) {
    if (WITH_STOCK && slot->mode == SPR_SLOT_STOCK)
        return TOP_BIT | (uint32_t)slot->turned_picture << 16 | slot->picture;
    unsigned picture = slot->mode == SPR_SLOT_TURNED ? slot->turned_picture : slot->picture;
    return worn_look(character, character->sheet->file->tables[SPR_TABLE_PICTURES].words[picture]);
}

typedef struct {
    const uint32_t *at, *end;
    uint32_t stock[2];
} Pieces;

APART static void find_pieces(const SprFile *file, uint32_t look, Pieces *pieces) {
    if (WITH_STOCK && look & TOP_BIT) {
        unsigned shape = piece_shape(look);
        pieces->stock[0] = shape_widths[shape] >> 1 | shape_heights[shape] << 15;
        pieces->stock[1] = look;
        pieces->at = pieces->stock;
        pieces->end = pieces->stock + 2;
    } else {
        pieces->at = file->tables[SPR_TABLE_PIECES].words + (look >> SPR_LOOK_SHIFT) * 2;
        pieces->end = pieces->at + (look & 255) * 2;
    }
}

/* Gives each slot whose look has changed a place in VRAM: its old one if that is large enough, or
 * else a new one at the end. False when the end is reached. */
APART static bool place_streams(SprCharacter *character) {
    const SprSheet *sheet = character->sheet;
    for (int i = 0; i < sheet->file->slot_count; i++) {
        SprStream *stream = &character->streams[i];
        if (character->slots[i].mode == SPR_SLOT_HIDDEN) {
            if (stream->dirty) stream->look = stream->dirty = 0;
            continue;
        }
        uint32_t look = look_of(character, &character->slots[i]);
        if (look == stream->look) continue;
        Pieces pieces;
        unsigned span = 0;
        for (find_pieces(sheet->file, look, &pieces); pieces.at < pieces.end; pieces.at += 2)
            span += character->shapes[piece_shape(pieces.at[1])].streamed_span;
        if (span > stream->capacity) {
            if (span > character->vram.size - character->stream_end) return false;
            stream->tile = (uint16_t)(character->vram.start + character->stream_end);
            stream->capacity = (uint16_t)span;
            character->stream_end += span;
        }
        stream->look = look;
        stream->dirty = true;
    }
    return true;
}

APART static void upload_streams(SprStage *stage, SprCharacter *character) {
    const SprSheet *sheet = character->sheet;
    for (int i = 0; i < sheet->file->slot_count; i++) {
        SprStream *stream = &character->streams[i];
        if (!stream->dirty) continue;
        stream->dirty = false;
        Pieces pieces;
        unsigned tile = stream->tile;
        for (find_pieces(sheet->file, stream->look, &pieces); pieces.at < pieces.end;
             pieces.at += 2) {
            unsigned shape = piece_shape(pieces.at[1]);
            copy_block(stage, palette_of(character), pieces.at[1], tile);
            tile += character->shapes[shape].streamed_span;
            stage->uploaded += shape_tiles(shape) * tile_words(sheet->file) * 4;
        }
    }
}

/* ---- Drawing -------------------------------------------------------------------------------- */

static inline unsigned matrix_hash(uint32_t first, uint32_t second) {
    return (first + second * 5) * 0x9E3779B1U >> 27;
}

/* The stage's number for a matrix, from 1, shared with any equal one. 0 when none is left. */
static inline unsigned find_matrix(SprStage *stage, uint32_t first, uint32_t second) {
    uint8_t *head = &stage->matrix_heads[matrix_hash(first, second)];
    for (unsigned n = *head; n; n = stage->matrix_links[n - 1])
        if (stage->matrices[n - 1][0] == first && stage->matrices[n - 1][1] == second) return n;
    int index = stage->matrices_used;
    if (index == stage->config.matrix_count) return 0;
    stage->matrices[index][0] = first;
    stage->matrices[index][1] = second;
    stage->matrix_links[index] = *head;
    *head = (uint8_t)(stage->matrices_used = index + 1);
    return *head;
}

SELDOM static void drop_matrices(SprStage *stage, int kept) {
    while (stage->matrices_used > kept) {
        int index = --stage->matrices_used;
        unsigned hash = matrix_hash(stage->matrices[index][0], stage->matrices[index][1]);
        stage->matrix_heads[hash] = stage->matrix_links[index];
    }
}

/* What stays the same while a character is drawn. */
typedef struct {
    const uint32_t *pictures, *pieces, *matrices;
    int x, y;
    unsigned mirror; /* SPR_STYLE_FLIP_X or 0 */
    const SprShadowEntry *full;
    const SprCharacter *character;
    SprStage *stage;
    int slot; /* for tracing */
} Pen;

/* An entry's second word is attribute 2, with the entry's list above it until matrices are woven
 * in. `base` has the list and the priority, and when streamed the tile number. */
static inline uint32_t second_word(const Pen *pen, const SprShape *shape, uint32_t info,
                                   uint32_t base) {
    return base + shape->first_tile + (info & 0xFFFF) * shape->resident_span +
           pen->character->banks[info >> SPR_PIECE_BANK_SHIFT & 15];
}

static inline bool is_tracing(const Pen *pen) {
    return !ON_CONSOLE && pen->stage->trace;
}

/* Here and below, an OBJ's x and y are those of its centre. */
static void trace_obj(const Pen *pen, uint32_t info, int x, int y, uint32_t attributes,
                      const uint32_t matrix[2]) {
    unsigned shape = piece_shape(info), doubled = attributes & ATTR_DOUBLE ? 1 : 0;
    int width = shape_widths[shape] << doubled, height = shape_heights[shape] << doubled;
    SprTrace trace = {.slot = pen->slot,
                      .x = x - width / 2,
                      .y = y - height / 2,
                      .width = width,
                      .height = height,
                      .affine = attributes & ATTR_AFFINE,
                      .half = attributes & ATTR_HALF,
                      .matrix = {matrix ? matrix[0] : 0, matrix ? matrix[1] : 0},
                      .bytes = shape_tiles(shape) * tile_words(pen->character->sheet->file) * 4};
    pen->stage->trace(pen->stage->trace_context, &trace);
}

/* By bits 8 to 10 of a style: its attributes, and the signs of a piece's x and y as two halves. */
static const uint32_t plain_styles[8][2] = {{0, 0x00010001},
                                            {SPR_PIECE_FLIP_X, 0x0001FFFF},
                                            {ATTR_HALF, 0x00010001},
                                            {ATTR_HALF | SPR_PIECE_FLIP_X, 0x0001FFFF},
                                            {SPR_PIECE_FLIP_Y, 0xFFFF0001},
                                            {ATTR_FLIPS, 0xFFFFFFFF},
                                            {ATTR_HALF | SPR_PIECE_FLIP_Y, 0xFFFF0001},
                                            {ATTR_HALF | ATTR_FLIPS, 0xFFFFFFFF}};

static inline bool centre_is_on_screen(int x, int y) {
    return __builtin_expect((unsigned)x < SCREEN_RIGHT && (unsigned)y < SCREEN_BOTTOM, 1);
}

/* Whether any of the box is on the screen. Cuts its centre down to the widths of OAM's fields. */
static inline bool clip_box(int *x, int *y, uint32_t attributes) {
    unsigned half_width = -(attributes >> 16) & 127, half_height = -attributes & 127;
    bool shows = *x + half_width - 1 < SCREEN_RIGHT - 1 + 2 * half_width &&
                 *y + half_height - 1 < SCREEN_BOTTOM - 1 + 2 * half_height;
    *x &= 511, *y &= 255;
    return shows;
}

/* Adds a position to attributes that hold another, each modulo its field. */
static inline uint32_t add_position(uint32_t attributes, uint32_t position) {
    return (attributes + position) & ~(uint32_t)POSITION_CARRIES;
}

/* This and `draw_turned` return the next free entry, or NULL when the part does not fit. */
static inline SprShadowEntry *draw_plain(const Pen *pen, SprShadowEntry *entry, const SprSlot *slot,
                                         uint32_t look, uint32_t base) {
    const uint32_t *piece = pen->pieces + (look >> SPR_LOOK_SHIFT) * 2;
    for (unsigned left = look & 255; left; left--, piece += 2) {
        const uint32_t *style = plain_styles[(slot->style ^ pen->mirror) >> 8 & 7];
        uint32_t centre = piece[0], info = piece[1];
        int at_x = pen->x + (pen->mirror ? -(slot->x >> 2) : slot->x >> 2) +
                   low_half(style[1]) * low_half(centre);
        int at_y = pen->y + (slot->y >> 2) + high_half(style[1]) * high_half(centre);
        const SprShape *shape = &pen->character->shapes[piece_shape(info)];
        uint32_t first = shape->attributes | (info >> 16 & ATTR_HALF);
        first = (first | style[0]) ^ (info & ATTR_FLIPS);
        if (is_tracing(pen)) trace_obj(pen, info, at_x, at_y, first, NULL);
        if (centre_is_on_screen(at_x, at_y) || clip_box(&at_x, &at_y, first)) {
            if (entry == pen->full) return NULL;
            entry->words[0] = add_position(first, at_x << 16 | at_y);
            entry++->words[1] = second_word(pen, shape, info, base);
        }
        base += shape->streamed_span;
    }
    return entry;
}

/* A box 128 high can hang so far off the top or bottom that it comes back at the other edge. This
 * says whether texels would be drawn there, `row` being the forward matrix's second. */
SELDOM static bool would_wrap(int y, unsigned shape, uint32_t row) {
    enum { TALLEST = 64, ROUNDING = 2 };
    unsigned across = magnitude(low_half(row)) * shape_widths[shape];
    int reach = (int)((across + magnitude(high_half(row)) * TALLEST) >> 13) + ROUNDING;
    if (reach > TALLEST) reach = TALLEST;
    return shape_heights[shape] == TALLEST &&
           (y + reach > OAM_HEIGHT || y - reach < SCREEN_BOTTOM - OAM_HEIGHT);
}

static inline int transform(int quarters, uint32_t row, uint32_t centre) {
    int across = sum(quarters * 1024, low_half(row) * low_half(centre));
    return sum(across, high_half(row) * high_half(centre)) >> 12;
}

static inline uint32_t negate_low_half(uint32_t word) {
    return word ^ (uint16_t)(word ^ -word);
}

/* The attributes that name this matrix, or 0 when none is left. */
static inline uint32_t matrix_attributes(SprStage *stage, const uint32_t inverse[2]) {
    unsigned number = find_matrix(stage, inverse[0], inverse[1]);
    return number ? ATTR_AFFINE | (stage->config.first_matrix + number - 1) << ATTR_MATRIX_SHIFT
                  : 0;
}

APART static SprShadowEntry *draw_turned(const Pen *pen, SprShadowEntry *entry, const SprSlot *slot,
                                         uint32_t base) {
    uint32_t look = worn_look(pen->character, pen->pictures[slot->turned_picture]);
    const uint32_t *piece = pen->pieces + (look >> SPR_LOOK_SHIFT) * 2;
    int doubled = signed_bits(slot->style, 0, 8);
    for (unsigned left = look & 255; left; left--, piece += 2, doubled >>= 1) {
        const uint32_t *matrix = pen->matrices + slot->matrix * 4;
        uint32_t centre = piece[0], info = piece[1], style = slot->style;
        uint32_t inverse[2] = {matrix[0], matrix[1]};
        int at_x = transform(style & SPR_STYLE_FLIP_X ? -slot->x : slot->x, matrix[2], centre);
        int at_y = pen->y + transform(slot->y, matrix[3], centre);
        if ((style ^ pen->mirror) & SPR_STYLE_FLIP_X) {
            at_x = -1 - at_x;
            inverse[0] = negate_low_half(inverse[0]), inverse[1] = negate_low_half(inverse[1]);
        }
        at_x += pen->x;
        const SprShape *shape = &pen->character->shapes[piece_shape(info)];
        uint32_t first = shape->attributes | ((style << 1 | info >> 16) & ATTR_HALF);
        if (doubled & 1 && ((unsigned)at_y <= SCREEN_BOTTOM || is_tracing(pen) ||
                            !would_wrap(at_y, piece_shape(info), matrix[3])))
            first = add_position(first, first & POSITION_BITS) | ATTR_DOUBLE;
        if (is_tracing(pen)) trace_obj(pen, info, at_x, at_y, first | ATTR_AFFINE, inverse);
        if (centre_is_on_screen(at_x, at_y) || clip_box(&at_x, &at_y, first)) {
            if (entry == pen->full) return NULL;
            entry->words[1] = second_word(pen, shape, info, base);
            first = add_position(first, at_x << 16 | at_y);
            uint32_t affine = matrix_attributes(pen->stage, inverse);
            if (!affine) return NULL;
            entry++->words[0] = first | affine;
        }
        base += shape->streamed_span;
    }
    return entry;
}

/* Where the time goes: a run of slots that need no special care. */
APART static SprShadowEntry *draw_slots(Pen *pen, SprShadowEntry *entry, const SprSlot *slot,
                                        const SprSlot *end, uint32_t base) {
    for (; slot < end && entry; slot++) {
        if (slot->mode == SPR_SLOT_PLAIN)
            entry = draw_plain(pen, entry, slot,
                               worn_look(pen->character, pen->pictures[slot->picture]), base);
        else if (slot->mode == SPR_SLOT_TURNED)
            entry = draw_turned(pen, entry, slot, base);
    }
    return entry;
}

/* A stock limb is drawn as a plain slot whose tables hold just that one piece. */
SELDOM static SprShadowEntry *draw_stock_limb(Pen *pen, SprShadowEntry *entry, const SprSlot *limb,
                                              uint32_t base) {
    static const uint32_t first_piece_only = 1;
    Pieces pieces;
    find_pieces(pen->character->sheet->file, look_of(pen->character, limb), &pieces);
    SprSlot slot;
    slot.mode = SPR_SLOT_PLAIN;
    slot.style = slot.picture = 0;
    slot.x = (int16_t)(limb->x - 4 * stock_origin(pen->character, 8));
    slot.y = (int16_t)(limb->y - 4 * stock_origin(pen->character, 0));
    pen->pictures = &first_piece_only;
    pen->pieces = pieces.at;
    entry = draw_slots(pen, entry, &slot, &slot + 1, base);
    pen->pieces = NULL; /* `pieces` is about to go */
    return entry;
}

static inline SprShadowEntry *draw_one_slot(Pen *pen, SprShadowEntry *entry, int index,
                                            uint32_t base) {
    const SprCharacter *character = pen->character;
    const SprSlot *slot = &character->slots[index];
    uint32_t limb = slot->limb ? 1U << (slot->limb - 1) % SPR_MAX_IDS : 0;
    if (!slot->mode || (character->flickering & limb && pen->stage->frame & 1)) return entry;
    if (character->pulled & limb) base &= 0xFFFF;
    base += character->streams[index].tile;
    pen->slot = index;
    if (WITH_STOCK && slot->mode == SPR_SLOT_STOCK) return draw_stock_limb(pen, entry, slot, base);
    return draw_slots(pen, entry, slot, slot + 1, base);
}

/* A stock pull mask makes two passes: the limbs that it names, and then the rest. */
APART static SprShadowEntry *draw_slot_by_slot(Pen *pen, SprShadowEntry *entry, uint32_t base) {
    int slot_count = pen->character->sheet->file->slot_count;
    int32_t pulled = WITH_STOCK ? (int32_t)pen->character->pull_mask : 0;
    for (int32_t pass = pulled ? pulled : -1;; pass = ~pulled) {
        int32_t wanted = pass;
        for (int index = 0; index < slot_count && entry; index++, wanted >>= 1)
            if (wanted & 1) entry = draw_one_slot(pen, entry, index, base);
        if (pass < 0) return entry;
    }
}

static inline unsigned list_of(const SprCharacter *character) {
    return character->depth > 0 ? LIST_FRONT : character->depth < 0 ? LIST_BACK : LIST_NORMAL;
}

/* Appends the character's OBJs to the shadow. False if they do not all fit. */
static bool draw_character(SprStage *stage, const SprCharacter *character) {
    const SprFile *file = character->sheet->file;
    SprShadowEntry *first = stage->shadow + stage->config.first_entry;
    Pen pen;
    pen.pictures = file->tables[SPR_TABLE_PICTURES].words;
    pen.pieces = file->tables[SPR_TABLE_PIECES].words;
    pen.matrices = file->tables[SPR_TABLE_MATRICES].words;
    pen.x = character->x, pen.y = character->y;
    pen.mirror = character->mirrored ? SPR_STYLE_FLIP_X : 0;
    pen.full = first + stage->config.entry_count;
    pen.character = character, pen.stage = stage;
    uint32_t base = (character->priority & 3) << 10 | list_of(character) << 16;
    SprShadowEntry *entry = first + stage->entries_used;
    if (file->streamed || character->pulled || character->flickering || is_tracing(&pen))
        entry = draw_slot_by_slot(&pen, entry, base);
    else
        entry =
            draw_slots(&pen, entry, character->slots, character->slots + file->slot_count, base);
    if (entry) stage->entries_used = (int)(entry - first);
    return entry;
}

/* When VRAM runs out, every slot is placed afresh from its start. */
static bool prepare_streams(SprCharacter *character) {
    if (!ON_CONSOLE && character->sheet->stage->trace) return true;
    if (!character->sheet->file->streamed || place_streams(character)) return true;
    clear(character->streams, character->sheet->file->slot_count * sizeof *character->streams);
    character->stream_end = 0;
    return place_streams(character);
}

/* Puts the entries in the order of their lists, and otherwise leaves it as it is. */
APART static void sort_entries(SprStage *stage) {
    SprShadowEntry *first = stage->shadow + stage->config.first_entry;
    SprShadowEntry *aside = stage->unsorted, *next[LISTS];
    unsigned counts[LISTS];
    clear(counts, sizeof counts);
    for (const SprShadowEntry *entry = first; entry < first + stage->entries_used; entry++) {
        uint32_t second = entry->words[1];
        aside->words[0] = entry->words[0], aside++->words[1] = second;
        counts[second >> 16]++;
    }
    for (int list = 0; list < LISTS; first += counts[list++]) next[list] = first;
    for (const SprShadowEntry *entry = stage->unsorted; entry < aside; entry++) {
        uint32_t second = entry->words[1];
        SprShadowEntry *sorted = next[second >> 16]++;
        sorted->words[0] = entry->words[0], sorted->words[1] = second;
    }
}

/* Hides the entries that are no longer used, and weaves the matrices in. */
static void finish_shadow(SprStage *stage, int written) {
    SprShadowEntry *entry = stage->shadow + stage->config.first_entry;
    for (int i = stage->entries_used; i < written; i++) entry[i].words[0] = ATTR_HIDDEN;
    entry = stage->shadow + stage->config.first_matrix * 4;
    for (int i = 0; i < stage->matrices_used; i++, entry += 4) {
        uint32_t first = stage->matrices[i][0], second = stage->matrices[i][1];
        entry[0].halves[3] = (uint16_t)first, entry[1].halves[3] = (uint16_t)(first >> 16);
        entry[2].halves[3] = (uint16_t)second, entry[3].halves[3] = (uint16_t)(second >> 16);
    }
}

APART int spr_draw(SprStage *stage) {
    int written = stage->entries_used;
    unsigned last_list = LIST_PULLED;
    bool in_order = true;
    stage->entries_used = stage->matrices_used = stage->left_out = 0;
    stage->frame++;
    clear(stage->matrix_heads, sizeof stage->matrix_heads);
    for (SprCharacter *character = stage->characters; character; character = character->next) {
        int entries = stage->entries_used, matrices = stage->matrices_used;
        bool wanted = !character->hidden && character->word &&
                      (magnitude(character->x) | magnitude(character->y)) < FAR_AWAY;
        character->fresh = false;
        character->left_out =
            wanted && !(prepare_streams(character) && draw_character(stage, character));
        character->drawn = stage->entries_used > entries;
        if (character->drawn) {
            in_order &= list_of(character) >= last_list && !character->pulled;
            last_list = list_of(character);
        } else if (character->left_out) {
            drop_matrices(stage, matrices);
            written = stage->config.entry_count;
            stage->left_out++;
        }
    }
    if (!in_order) sort_entries(stage);
    finish_shadow(stage, written);
    return stage->left_out;
}

int spr_update(SprStage *stage) {
    for (SprCharacter *character = stage->characters; character; character = character->next)
        spr_step(character);
    return spr_draw(stage);
}

/* ---- Committing ----------------------------------------------------------------------------- */

#if ON_CONSOLE
/* False where DMA cannot do it: it sees neither the data cache nor DTCM, where libnds keeps the
 * stack, and a copy of OAM in RAM may be cached. ARM code, because Thumb has no `mcr`. */
__attribute__((target("arm"), noinline)) static bool send_by_dma(int channel, const void *from,
                                                                 Word *to, unsigned words) {
    enum { CACHE_LINE = 32, DMA_WORDS = 1 << 26 };
    uintptr_t first = (uintptr_t)from, end = first + words * 4;
    if (channel < 0 || first >> 22 != 0x02000000 >> 22 || (uintptr_t)to >> 24 != 0x07) return false;
    for (uintptr_t line = first & -(uintptr_t)CACHE_LINE; line < end; line += CACHE_LINE)
        __asm__ volatile("mcr p15, 0, %0, c7, c10, 1" : : "r"(line) : "memory"); /* clean it */
    __asm__ volatile("mcr p15, 0, %0, c7, c10, 4" : : "r"(0) : "memory"); /* drain the writes */
    Word *dma = (Word *)0x040000B0 + channel * 3;
    dma[0] = first;
    dma[1] = (uintptr_t)to;
    dma[2] = TOP_BIT | DMA_WORDS | words;
    while (dma[2] & TOP_BIT) {
    }
    return true;
}
#else
static bool send_by_dma(int channel, const void *from, Word *to, unsigned words) {
    for (unsigned i = 0; i < words && channel >= 0; i++) to[i] = ((const Word *)from)[i];
    return channel >= 0;
}
#endif

/* Entries and matrices are interleaved, so one copy will do only when every matrix among the
 * player's entries is the player's too. */
static void send_oam(const SprStage *stage) {
    const SprConfig *config = &stage->config;
    int first = config->first_entry, end = first + config->entry_count;
    int first_woven = config->first_matrix * 4;
    bool sent = first < end && first >= first_woven &&
                end <= first_woven + config->matrix_count * 4 &&
                send_by_dma(config->dma_channel, stage->shadow + first,
                            (Word *)config->oam + first * 2, config->entry_count * 2);
    for (int i = first; i < end && !sent; i++) {
        ((Word *)config->oam)[i * 2] = stage->shadow[i].words[0];
        ((Half *)config->oam)[i * 4 + 2] = stage->shadow[i].halves[2];
    }
    int end_woven = first_woven + stage->matrices_used * 4;
    if (sent && first == first_woven && end_woven <= end) return;
    for (int i = first_woven; i < end_woven; i++)
        ((Half *)config->oam)[i * 4 + 3] = stage->shadow[i].halves[3];
}

SELDOM static void send_palette(const SprConfig *config, SprClaim *claim) {
    enum { BANK_AS_PLAIN_MEMORY = 0x80 };
    claim->dirty = false;
    if (claim->start < PALETTE_SIZE) {
        write_colors(claim, (Half *)config->palette + claim->start);
    } else if (claim->size) {
        if (config->ext_control) *config->ext_control = BANK_AS_PLAIN_MEMORY;
        write_colors(claim, (Half *)config->ext_palettes + (claim->start - PALETTE_SIZE));
        if (config->ext_control) *config->ext_control = config->ext_mapping;
    }
}

void spr_commit(SprStage *stage) {
    send_oam(stage);
    for (SprClaim *claim = stage->palette_claims; claim; claim = claim->next)
        if (claim->dirty) send_palette(&stage->config, claim);
    stage->uploaded = 0;
    for (SprCharacter *character = stage->characters; character; character = character->next)
        if (character->drawn && character->vram.size) upload_streams(stage, character);
}
