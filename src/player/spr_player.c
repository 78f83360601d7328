/* The .spr player: see spr_player.h. MIT licence.
 *
 * Sections: shapes, opening a file, names, claims on VRAM and palettes, stages and sheets,
 * characters, playing, seeking, queries, streaming, decoding, drawing, aiming, committing. Only
 * "opening a file" distrusts the bytes; everything after it relies on its checks.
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
#define LIKELY(condition) __builtin_expect(!!(condition), 1)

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
    X_CARRY = 512 << 16,
    Y_CARRY = 256,
    ATTR_FLIPS = SPR_PIECE_FLIP_X | SPR_PIECE_FLIP_Y,

    MOST_CHUNKS = 32768,
    MOST_SPEED = 64 * SPR_ONE,
    MOST_TICKS_A_STEP = 1024,
    MOST_DISTANCE = 1 << 24,
    HALF_TURN = 1 << 15,
    TURN_SHIFT = 14, /* fraction bits of a sine */
    TURN_ONE = 1 << TURN_SHIFT,
    FAR_AWAY = 1 << 20 /* a character this far out cannot reach the screen */
};

enum { CONFIG_SIGNATURE = 0x5350, LIST_PULLED = SPR_DEPTH_FRONT + 1 };

/* A character's room starts with its marks. Each is where in the animation the latest value of
 * something is, in words from 1, or 0 for none. A bone or an id has one of each kind. */
enum {
    MARK_KINDS = SPR_MARK_OTHER,
    MARK_TAGS = 0,
    MARK_BODY,
    MARK_STOCK_BOX,
    MARK_STOCK_ORIGIN,
    MARK_AIMS,
    MARK_IDS = MARK_AIMS + SPR_MAX_AIMS * MARK_KINDS
};

/* A stock file has no pictures, so its characters end their rooms with one for each limb. */
typedef struct {
    uint32_t pictures[SPR_STOCK_LIMBS], pieces[SPR_STOCK_LIMBS][2];
    uint32_t pages[SPR_STOCK_LIMBS]; /* offsets in the file */
} StockTables;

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

static inline unsigned at_most(unsigned value, unsigned limit) {
    return value < limit ? value : limit;
}

static inline bool is_stock(const SprFile *file) {
    return WITH_STOCK && file->stock;
}

APART static void clear(void *memory, size_t size) {
    Word *word = memory;
    for (size_t left = size / 4; left; left--) *word++ = 0;
}

APART static void copy_words(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size / 4; i++) ((Word *)to)[i] = ((const Word *)from)[i];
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

/* What a block of this shape takes of the table of tiles, in the units of that table's count: a
 * compressed file counts the entries of its directory. */
static inline unsigned stored_units(const SprFile *file, unsigned shape) {
    return file->compressed ? 1 : shape_tiles(shape);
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

/* In the order of SprFile.tables; the last six all hold tiles. */
static const uint32_t table_tags[] = {
    SPR_TAG('N', 'A', 'M', 'E'), SPR_TAG('H', 'E', 'A', 'D'), SPR_TAG('C', 'M', 'A', 'P'),
    SPR_TAG('P', 'I', 'C', 'T'), SPR_TAG('L', 'O', 'O', 'K'), SPR_TAG('P', 'I', 'E', 'C'),
    SPR_TAG('M', 'T', 'R', 'X'), SPR_TAG('R', 'C', 'O', 'L'), SPR_TAG('T', 'I', 'L', 'E'),
    SPR_TAG('T', 'I', 'L', '4'), SPR_TAG('S', 'T', 'R', '8'), SPR_TAG('S', 'T', 'R', '4'),
    SPR_TAG('H', 'U', 'F', '8'), SPR_TAG('H', 'U', 'F', '4')};
enum {
    TABLE_TAGS = sizeof table_tags / sizeof *table_tags,
    TILES_4BPP = 1,
    TILES_STREAMED = 2,
    TILES_COMPRESSED = 4
};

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
            file->streamed = table - SPR_TABLE_TILES >= TILES_STREAMED;
            file->compressed = table - SPR_TABLE_TILES >= TILES_COMPRESSED;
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
                    (!file->stock || (WITH_STOCK && file->bpp == 8 && !file->compressed));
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
    unsigned others = file->compressed ? 1 + SPR_CODE_TABLE_WORDS : 1; /* words */
    unsigned unit_shift = file->compressed ? 0 : file->bpp == 8 ? 4 : 3;
    if (tiles->count < others || tiles->words[0] > (tiles->count - others) >> unit_shift)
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
        tiles += *blocks * stored_units(file, shape);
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
        int *count = check->target_limit == SPR_MAX_IDS ? &file->id_count : &file->slot_count;
        if (target >= *count) *count = target + 1;
        if (word >> 24 == SPR_OP_AIM) file->aims |= 1U << target % SPR_MAX_AIMS;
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

static inline unsigned count_marks(const SprFile *file) {
    return MARK_IDS + file->id_count * MARK_KINDS;
}

SELDOM uint32_t spr_room_bytes(const SprFile *file) {
    return count_marks(file) * 4 + (is_stock(file) ? sizeof(StockTables) : 0) +
           file->slot_count * (sizeof(SprSlot) + (file->streamed ? sizeof(SprStream) : 0));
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
                                "needs extended palettes\0"
                                "the config skipped spr_config_init\0"
                                "SPR_CHARACTER_ROOM is too small\0"
                                "no room to decode in";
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

/* Green goes to the high half, which leaves room to multiply all three channels at once. */
enum { SPREAD_CHANNELS = 0x03E07C1F, SPREAD_ONE = 0x00200401 };

static inline uint32_t spread_channels(uint16_t color) {
    return color * 0x10001U & SPREAD_CHANNELS;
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

SELDOM static void write_tinted_colors(const SprClaim *claim, volatile void *colors) {
    Half *out = colors;
    write_colors(claim, out);
    unsigned amount = claim->tint >> 16;
    uint32_t added = spread_channels(claim->tint) * amount + SPREAD_ONE * SPR_FULL_TINT / 2;
    for (Half *end = out + claim->size; out < end; out++) {
        uint32_t mixed = spread_channels(*out) * (SPR_FULL_TINT - amount) + added;
        mixed = mixed / SPR_FULL_TINT & SPREAD_CHANNELS;
        *out = (uint16_t)(mixed | mixed >> 16);
    }
}

/* Whether two claims that overlap agree there. A tint may change on every frame, so tinted claims
 * are compared by how their colours are made, which is quicker than making them. */
SELDOM static bool colors_agree(const SprClaim *claim, const Half *colors, const SprClaim *other) {
    if (claim->tint | other->tint)
        return claim->tint == other->tint && claim->file == other->file &&
               claim->skins == other->skins && claim->start == other->start;
    Half theirs[PALETTE_SIZE];
    write_colors(other, theirs);
    for (unsigned i = 0; i < claim->size; i++) {
        unsigned their_index = claim->start + i - other->start;
        if (their_index < other->size && theirs[their_index] != colors[i]) return false;
    }
    return true;
}

/* Whether the claim agrees with all that it overlaps; with `shared`, one must start with it. */
SELDOM static bool colors_fit(const SprStage *stage, const SprClaim *claim, const Half *colors,
                              bool shared) {
    const SprClaim *other = stage->palette_claims;
    while (shared && other && other->start != claim->start) other = other->next;
    if (shared && !other) return false;
    for (other = stage->palette_claims; other; other = other->next)
        if (claims_overlap(claim, other) && !colors_agree(claim, colors, other)) return false;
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
    if (high > PALETTE_SIZE || (claim->file->fixed_palette && !(claim->skins | claim->tint))) {
        first = claim->first_color;
        step = PALETTE_SIZE;
    }
    Half colors[PALETTE_SIZE];
    if (!claim->tint) write_colors(claim, colors);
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

/* Copies whole tiles, which are at least 8 words. VRAM takes a burst of stores much faster than
 * single ones, and compilers will not make a burst of stores that are volatile. */
APART static void copy_tiles(Word *to, const uint32_t *from, const uint32_t *end) {
    do {
#if ON_CONSOLE && defined(__thumb__)
        __asm__ volatile("ldmia %1!, {r3-r6}\n\tstmia %0!, {r3-r6}\n\t"
                         "ldmia %1!, {r3-r6}\n\tstmia %0!, {r3-r6}"
                         : "+l"(to), "+l"(from)
                         :
                         : "r3", "r4", "r5", "r6", "memory");
#elif ON_CONSOLE
        __asm__ volatile("ldmia %1!, {r3-r8, r12, lr}\n\tstmia %0!, {r3-r8, r12, lr}"
                         : "+r"(to), "+r"(from)
                         :
                         : "r3", "r4", "r5", "r6", "r7", "r8", "r12", "lr", "memory");
#else
        for (int i = 0; i < 8; i++) *to++ = *from++;
#endif
    } while (from < end);
}

static inline unsigned streamed_span(const SprShape *shape) {
    return shape->tiles >> 24;
}

static inline const uint32_t *stored_block(const SprShape *shape, unsigned block) {
    return shape->blocks + block * shape->stride;
}

/* What to add to each pixel that is not clear, for its colour to be where `palette` lies. */
static inline uint32_t rebase_for(const SprClaim *palette) {
    return palette->file->bpp == 8 ? palette->start % PALETTE_SIZE - palette->first_color : 0;
}

APART static void copy_rebased(Word *to, const uint32_t *from, const uint32_t *end,
                               uint32_t rebase) {
    for (; from < end; from++) {
        uint32_t opaque = (((*from & 0x7F7F7F7F) + 0x7F7F7F7F) | *from) >> 7 & 0x01010101;
        *to++ = *from + opaque * rebase;
    }
}

static inline void copy_block(const SprStage *stage, unsigned tile, const uint32_t *from,
                              unsigned words, uint32_t rebase) {
    Word *to = (Word *)((volatile uint8_t *)stage->config.vram + (tile << stage->shift));
    if (LIKELY(!rebase))
        copy_tiles(to, from, from + words);
    else
        copy_rebased(to, from, from + words, rebase);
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
    config->signature = CONFIG_SIGNATURE;
}

SELDOM static bool range_is_valid(unsigned first, unsigned count, unsigned limit) {
    return first <= limit && count <= limit - first;
}

SELDOM static bool config_is_valid(const SprConfig *config) {
    return range_is_valid(config->first_entry, config->entry_count, SPR_OAM_ENTRIES) &&
           range_is_valid(config->first_matrix, config->matrix_count, SPR_OAM_MATRICES) &&
           range_is_valid(config->first_color, config->color_count, PALETTE_SIZE) &&
           range_is_valid(config->first_ext_slot, config->ext_slot_count, BANKS) &&
           range_is_valid(config->vram_offset, config->vram_bytes, TOP_BIT) &&
           (unsigned)config->dma_channel + 1 <= 4;
}

static inline bool could_show_a_sprite(const SprConfig *config) {
    return config->oam && config->entry_count && config->vram && config->vram_bytes &&
           ((config->palette && config->color_count) ||
            (config->ext_palettes && config->ext_slot_count));
}

SELDOM SprError spr_stage_init(SprStage *stage, const SprConfig *config) {
    unsigned shift = boundary_shift(config->boundary);
    if (config->signature != CONFIG_SIGNATURE && !could_show_a_sprite(config))
        return SPR_ERROR_CONFIG;
    if (!shift || !config_is_valid(config)) return SPR_ERROR_ARGUMENT;
    clear(stage, sizeof *stage);
    copy_words(&stage->config, config, sizeof *config);
    stage->shift = shift;
    stage->first_tile = (config->vram_offset + config->boundary - 1) >> shift;
    stage->end_tile = (config->vram_offset + config->vram_bytes) >> shift;
    if (stage->end_tile > TILE_NUMBERS) stage->end_tile = TILE_NUMBERS;
    return SPR_OK;
}

/* Works out, shape by shape, all that drawing or copying a piece needs. Copies resident blocks. */
SELDOM static void load_shapes(SprSheet *sheet) {
    const SprFile *file = sheet->file;
    unsigned tile = sheet->vram.start;
    for (unsigned i = 0; i < SPR_SHAPES; i++) {
        SprShape *shape = &sheet->shapes[i];
        uint32_t corner = (512U - shape_widths[i] / 2) << 16 | (256 - shape_heights[i] / 2);
        shape->attributes = (i >> 2) << 14 | i << 30 | (file->bpp == 8 ? ATTR_8BPP : 0) | corner;
        if (!file->compressed)
            shape->blocks =
                file->tables[SPR_TABLE_TILES].words + file->first_tile[i] * tile_words(file);
        shape->words = (uint16_t)(shape_tiles(i) * tile_words(file));
        shape->stride = is_stock(file) ? (uint16_t)tile_words(file) : shape->words;
        unsigned span = shape_span(file, i, sheet->stage->shift);
        if (file->streamed) {
            shape->tiles = span << 24;
            continue;
        }
        shape->tiles = tile | span << 16;
        for (unsigned block = 0; block < file->block_count[i]; block++, tile += span)
            copy_block(sheet->stage, tile, stored_block(shape, block), shape->words,
                       rebase_for(&sheet->palette));
    }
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
    if (!file->streamed && !claim_vram(stage, &sheet->vram, file)) {
        stage->palette_claims = sheet->palette.next;
        return SPR_ERROR_VRAM;
    }
    sheet->stage = stage;
    load_shapes(sheet);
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

/* The game's idea of the room's size may not be this file's, so it is reached by its offset. */
static inline uint32_t *marks_of(const SprCharacter *character) {
    return (uint32_t *)((uintptr_t)character + offsetof(SprCharacter, room));
}

static inline const SprClaim *palette_of(const SprCharacter *character) {
    return character->palette.size ? &character->palette : &character->sheet->palette;
}

/* Works out the palette and priority fields of attribute 2 for each of the file's banks. */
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
        character->banks[bank] = (uint16_t)(field << 12 | (character->priority & 3) << 10);
    }
}

static inline StockTables *stock_tables(const SprCharacter *character) {
    return (StockTables *)(void *)(character->streams + character->sheet->file->slot_count);
}

SELDOM SprError spr_add_sized(SprSheet *sheet, SprCharacter *character, size_t size) {
    SprStage *stage = sheet->stage;
    const SprFile *file = sheet->file;
    if (!stage) return SPR_ERROR_ARGUMENT;
    SprCharacter **link = find_link(stage, character);
    if (*link) return SPR_ERROR_ARGUMENT;
    clear(character, size);
    character->speed = SPR_ONE;
    character->animation = character->tick = character->state = SPR_NONE;
    if (offsetof(SprCharacter, room) + spr_room_bytes(file) > size) return SPR_ERROR_ROOM;
    if (file->streamed && !claim_vram(stage, &character->vram, file)) return SPR_ERROR_VRAM;
    if (file->compressed && !(stage->claim_decoded && stage->claim_decoded(character, sheet))) {
        stage->vram_claims = character->vram.next;
        return SPR_ERROR_DECODING;
    }
    character->sheet = sheet;
    character->palette.file = file;
    character->mark_count = count_marks(file);
    character->slots = (SprSlot *)(void *)(marks_of(character) + character->mark_count);
    character->streams = (SprStream *)(void *)(character->slots + file->slot_count);
    bool stock = is_stock(file);
    character->pictures =
        stock ? stock_tables(character)->pictures : file->tables[SPR_TABLE_PICTURES].words;
    character->pieces =
        stock ? stock_tables(character)->pieces[0] : file->tables[SPR_TABLE_PIECES].words;
    map_banks(character);
    *link = character;
    return SPR_OK;
}

SELDOM SprError(spr_add)(SprSheet *sheet, SprCharacter *character) {
    return spr_add_sized(sheet, character, sizeof *character);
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

/* Describes the palette entries that need a copy: at 4bpp and with no tint the banks that `skins`
 * touch, and otherwise all of them. */
SELDOM static void describe_colors(SprClaim *claim, uint32_t skins, uint32_t tint) {
    const SprFile *file = claim->file;
    unsigned low = PALETTE_SIZE, high = 0;
    claim->skins = 0;
    claim->tint = tint;
    for (uint32_t i = 0; i < file->tables[SPR_TABLE_RECOLORS].count; i++) {
        uint32_t recolor = file->tables[SPR_TABLE_RECOLORS].words[i];
        if (!(skins >> (recolor >> 24) & 1)) continue;
        unsigned bank_start = recolor >> 16 & (PALETTE_SIZE - BANK_SIZE);
        if (bank_start < low) low = bank_start;
        if (bank_start >= high) high = bank_start + BANK_SIZE;
        claim->skins |= 1U << (recolor >> 24);
    }
    bool whole = tint || (high && file->bpp == 8);
    claim->first_color = whole ? (unsigned)file->first_color : low;
    claim->size = whole ? (unsigned)file->color_count : high ? high - low : 0;
}

/* Gives the character the palette for these skins and this tint, or leaves it the one it has. */
SELDOM static SprError recolor(SprCharacter *character, uint32_t skins, uint32_t tint) {
    if (!character->sheet) return SPR_ERROR_ARGUMENT;
    SprStage *stage = character->sheet->stage;
    SprClaim *claim = &character->palette;
    const SprFile *file = claim->file;
    uint32_t old_start = palette_of(character)->start;
    uint32_t old_skins = claim->skins, old_tint = claim->tint;
    describe_colors(claim, skins, tint);
    if (claim->skins == old_skins && tint == old_tint) return SPR_OK;
    release_claim(&stage->palette_claims, claim);
    bool movable = file->bpp == 4 || file->streamed || uses_ext_palettes(stage, file);
    if (claim->size && !(movable && claim_palette(stage, claim))) {
        describe_colors(claim, old_skins, old_tint);
        claim->start = old_start;
        if (claim->size) link_claim(&stage->palette_claims, claim);
        return movable ? SPR_ERROR_PALETTE : SPR_ERROR_EXT_PALETTES;
    }
    map_banks(character);
    /* In the standard palette at 8bpp, it is the tiles that say where the colours are. */
    if (file->bpp == 8 && (palette_of(character)->start - old_start) % PALETTE_SIZE)
        for (int i = 0; i < file->slot_count; i++) character->streams[i].dirty = true;
    return SPR_OK;
}

SELDOM SprError spr_set_skins(SprCharacter *character, uint32_t skins) {
    SprError error = recolor(character, skins, character->palette.tint);
    if (!error) character->skins = skins;
    return error;
}

SELDOM SprError spr_tint(SprCharacter *character, uint16_t color, int sixteenths) {
    if (!character->sheet || (unsigned)sixteenths > SPR_FULL_TINT) return SPR_ERROR_ARGUMENT;
    character->sheet->stage->write_tinted_colors = write_tinted_colors;
    return recolor(character, character->skins,
                   sixteenths ? (uint32_t)sixteenths << 16 | (color & 0x7FFF) : 0);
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
    clear(marks_of(character), (uintptr_t)character->streams - (uintptr_t)marks_of(character));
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

static inline bool axis_is_free(uint32_t word, unsigned axis) {
    return (word >> 16 & (SPR_AXES | axis)) == SPR_AXES;
}

static inline int move_along(uint32_t word, unsigned axis) {
    return axis_is_free(word, axis) ? 0 : signed_bits(word, axis == SPR_AXIS_X ? 8 : 0, 8);
}

/* Makes the move of a MOVE_TO or a CARRY, times `sign`: -1 takes it back exactly. */
SELDOM static void take_move(SprCharacter *character, uint32_t word, int sign) {
    int x = 0, y = 0;
    if (word >> 24 == SPR_OP_MOVE_TO) {
        x = move_along(word, SPR_AXIS_X);
        y = move_along(word, SPR_AXIS_Y);
        character->free_x = axis_is_free(word, SPR_AXIS_X);
        character->free_y = axis_is_free(word, SPR_AXIS_Y);
        if (x | y) character->has_moves = true;
        x *= sign, y *= sign;
    } else if (word >> 24 == SPR_OP_CARRY) {
        int *carry = &character->carry[word >> 16 & 1], total = *carry + sign * low_half(word);
        *carry = low_half((uint32_t)total);
        *(word >> 16 & 1 ? &y : &x) = (total - *carry) >> 16;
    }
    if (character->mirrored) x = -x;
    character->moved_x = sum(character->moved_x, x);
    character->moved_y = sum(character->moved_y, y);
    if (character->motion == SPR_MOTION_NONE) return;
    character->x = sum(character->x, x);
    character->y = sum(character->y, y);
}

SELDOM static void run_stock_limb(SprCharacter *character, SprSlot *slot, uint32_t word) {
    const SprFile *file = character->sheet->file;
    unsigned limb = word >> 16 & 255;
    uint32_t *offset = &stock_tables(character)->pages[limb];
    if (word >> 24 == SPR_OP_PAGE) {
        const uint32_t *page = find_chunk(file->first_page, TAG_BLCK, word & 0xFFFF);
        *offset = (uint32_t)((const uint8_t *)page - file->data);
        return;
    }
    const uint32_t *page = (const uint32_t *)(const void *)(file->data + *offset);
    slot->mode = SPR_SLOT_PLAIN;
    slot->limb = (uint8_t)(limb + 1);
    slot->pictures[0] = (uint16_t)limb;
    slot->pictures[1] = (uint16_t)half_at(page + 2, word & 255);
    slot->matrix = (uint16_t)(page_shape(page) << (SPR_PIECE_SHAPE_SHIFT - 16) |
                              (word & (SPR_SPRNO_FLIP_X | SPR_SPRNO_FLIP_Y)) >> 2);
}

static inline unsigned id_mark(unsigned id, unsigned kind) {
    return MARK_IDS + id * MARK_KINDS + kind;
}

static inline unsigned aim_mark(unsigned bone, unsigned kind) {
    return MARK_AIMS + bone * MARK_KINDS + kind;
}

/* Commands that only say where the latest value of something is. */
NO_JUMP_TABLE static void run_mark(SprCharacter *character, const uint32_t *at) {
    unsigned opcode = *at >> 24, id = *at >> 16 & 255, mark = 0;
    uint32_t place = (uint32_t)(at - character->first_word) + 1;
    switch (opcode) {
    case SPR_OP_POINT:
    case SPR_OP_PIVOT:
    case SPR_OP_VARIABLE: mark = id_mark(id, opcode - SPR_OP_POINT); break;
    case SPR_OP_HIT_BOX: mark = id_mark(id, SPR_MARK_BOX); break;
    case SPR_OP_ABSENT: mark = id_mark(id, *at & 3), place = 0; break;
    case SPR_OP_AIM: mark = aim_mark(id % SPR_MAX_AIMS, *at & 3); break;
    case SPR_OP_TAGS: mark = MARK_TAGS; break;
    case SPR_OP_BODY: mark = MARK_BODY; break;
    case SPR_OP_BOX:
    case SPR_OP_ORIGIN: mark = MARK_STOCK_BOX + opcode - SPR_OP_BOX; break;
    default: return;
    }
    marks_of(character)[mark] = place;
}

static void hide_slots(const SprCharacter *character, SprSlot *slot, unsigned mask) {
    for (; mask && (void *)slot < (void *)character->streams; mask >>= 1, slot++)
        if (mask & 1) slot->mode = SPR_SLOT_HIDDEN;
}

/* Every command in the stock layout: an opcode, a limb or slot, and a value. */
APART NO_JUMP_TABLE static void run_long_command(SprCharacter *character, const uint32_t *at,
                                                 bool arriving) {
    uint32_t word = *at;
    unsigned opcode = word >> 24;
    uint16_t value = (uint16_t)word;
    SprSlot *slot = character->slots + (word >> 16 & 255);
    switch (opcode) {
    case SPR_OP_SHOW: slot->mode = SPR_SLOT_PLAIN, slot->pictures[0] = value; break;
    case SPR_OP_TURN: slot->mode = SPR_SLOT_TURNED, slot->matrix = value; break;
    case SPR_OP_TURNED: slot->pictures[1] = value; break;
    case SPR_OP_STYLE: slot->style = value; break;
    case SPR_OP_X: slot->x = (int16_t)value; break;
    case SPR_OP_Y: slot->y = (int16_t)value; break;
    case SPR_OP_KEEP: slot->limb = (uint8_t)(value + 1); break;
    case SPR_OP_HIDE: hide_slots(character, slot, value); break;
    default:
        if (opcode == SPR_OP_COORDS) {
            slot->x = (int16_t)(signed_bits(word, 8, 8) * 4);
            slot->y = (int16_t)(signed_bits(word, 0, 8) * 4);
        } else if (opcode == SPR_OP_MOVE_TO || opcode == SPR_OP_CARRY) {
            take_move(character, word, arriving);
        } else if (WITH_STOCK && opcode == SPR_OP_PULL) {
            character->pull_mask = value;
        } else if (WITH_STOCK && (opcode == SPR_OP_PAGE || opcode == SPR_OP_SPRNO)) {
            run_stock_limb(character, slot, word);
        } else {
            run_mark(character, at);
        }
    }
}

static inline void step_plain(SprSlot *slot, unsigned picture, int x, int y) {
    slot->mode = SPR_SLOT_PLAIN, slot->pictures[0] = (uint16_t)picture;
    slot->x = (int16_t)((slot->x & ~3) + x * 4);
    slot->y = (int16_t)((slot->y & ~3) + y * 4);
}

/* Its pictures are relative, so opening the file could not check them. */
APART static void run_triple(const SprCharacter *character, const uint32_t *at) {
    const SprFile *file = character->sheet->file;
    uint32_t step = at[0], later = at[1], skips = step >> 15;
    unsigned index = step >> 19 & 63;
    for (int left = file->compressed ? 3 : 0; left && index < (unsigned)file->slot_count; left--) {
        SprSlot *slot = &character->slots[index];
        unsigned picture = slot->pictures[0] + signed_bits(step, 6, 9);
        if (picture >= file->tables[SPR_TABLE_PICTURES].count) return;
        step_plain(slot, picture, signed_bits(step, 3, 3), signed_bits(step, 0, 3));
        index += 1 + (skips & 3), skips >>= 2;
        step = later, later >>= 15;
    }
}

/* Runs commands up to a delay or an ending, and returns that word's place. */
APART static const uint32_t *run_commands(SprCharacter *character, bool arriving) {
    SprSlot *slots = character->slots;
    for (const uint32_t *at = character->word;; at++) {
        uint32_t word = *at;
        if (LIKELY(word & TOP_BIT)) {
            SprSlot *slot = &slots[word >> 24 & 63];
            int x = signed_bits(word, 6, 6), y = signed_bits(word, 0, 6);
            if (word >> 24 >= SPR_OP_TURN_STEP) {
                slot->mode = SPR_SLOT_TURNED, slot->matrix = word >> 12 & 0xFFF;
                slot->x = (int16_t)(slot->x + x), slot->y = (int16_t)(slot->y + y);
            } else {
                step_plain(slot, word >> 12 & 0xFFF, x, y);
            }
        } else if (word >> 24 <= SPR_OP_POP) {
            return at;
        } else if (word >> 28 == SPR_OP_DRESS >> 4) {
            SprSlot *slot = &slots[word >> 22 & 63];
            slot->pictures[1] = word >> 10 & 0xFFF, slot->style = word & 0x3FF;
        } else if (word >> 28 == SPR_OP_PLACE >> 4) {
            SprSlot *slot = &slots[word >> 22 & 63];
            slot->x = (int16_t)signed_bits(word, 11, 11);
            slot->y = (int16_t)signed_bits(word, 0, 11);
        } else if (word >> 25 == SPR_OP_TRIPLE >> 1) {
            run_triple(character, at++);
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
            character->rewound = false;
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

static void step_forwards(SprCharacter *character) {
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
}

/* ---- Seeking and playing backwards ------------------------------------------------------------
 *
 * Commands hold only what changed, so an earlier tick is reached by running them from the start. */

/* Shows that tick, or the last if there are fewer, with no cue and no move. */
SELDOM static void replay_to(SprCharacter *character, int tick) {
    if (tick < character->tick) {
        rewind_words(character);
        character->tick = -1;
        character->hold = 0;
    }
    while (tick - character->hold > character->tick) {
        character->tick += character->hold;
        character->hold = 0;
        const uint32_t *last = run_commands(character, false);
        if (*last >> 24 != SPR_OP_DELAY) return;
        character->tick = sum(character->tick, 1);
        character->hold = (int)(*last & 255);
        character->word = last + 1;
    }
    character->hold -= tick - character->tick;
    character->tick = tick;
}

SELDOM static void take_back_moves(SprCharacter *character, const uint32_t *at,
                                   const uint32_t *end) {
    for (; at < end; at += spr_command_words(*at)) take_move(character, *at, -1);
}

SELDOM static void step_backwards(SprCharacter *character) {
    for (int ticks = -(character->clock >> 8); ticks;) {
        const uint32_t *left = character->word;
        if (character->tick) {
            int stride = (int)at_most(ticks, character->tick);
            replay_to(character, character->tick - stride);
            take_back_moves(character, character->word, left);
            ticks -= stride;
        } else if (character->in_transition && character->state != SPR_NONE) {
            start(character, character->state, false);
            character->fresh = false;
            return;
        } else if (ending_of(character->first_word - 1) == SPR_OP_LOOP) {
            take_back_moves(character, character->first_word, left);
            replay_to(character, INT32_MAX);
            ticks--;
        } else {
            character->finished = character->rewound = true;
            character->in_transition = false;
            return;
        }
    }
}

void spr_step(SprCharacter *character) {
    int speed = character->speed;
    character->moved_x = character->moved_y = 0;
    if (!character->word || character->paused) return;
    if (character->fresh) { /* this tick has not been drawn yet */
        character->fresh = false;
        return;
    }
    if (character->finished && (character->rewound ? speed <= 0 : speed >= 0)) return;
    character->finished = false;
    if (speed < 0) {
        character->clock -= (int)at_most(magnitude(speed), MOST_SPEED);
        step_backwards(character);
    } else {
        character->clock += (int)at_most(speed, MOST_SPEED);
        step_forwards(character);
    }
    character->clock &= SPR_ONE - 1;
}

SELDOM static unsigned remainder_of(unsigned value, unsigned divisor) {
    for (int shift = 31; shift >= 0; shift--)
        if (value >> shift >= divisor) value -= divisor << shift;
    return value;
}

SELDOM SprError spr_seek(SprCharacter *character, int tick) {
    if (!character->word || tick < 0) return SPR_ERROR_ARGUMENT;
    bool hands_over = character->in_transition && character->state != SPR_NONE;
    replay_to(character, tick);
    if (character->tick < tick && !hands_over &&
        ending_of(character->first_word - 1) == SPR_OP_LOOP) {
        tick = (int)remainder_of(tick, character->tick + 1);
        replay_to(character, tick);
    }
    character->finished = character->tick < tick && !hands_over;
    if (character->finished) character->in_transition = character->rewound = false;
    character->clock = 0;
    character->distance = 0;
    character->fresh = true;
    return SPR_OK;
}

/* ---- Queries -------------------------------------------------------------------------------- */

/* The command that a mark stands for, or NULL. */
APART static const uint32_t *find_mark(const SprCharacter *character, unsigned mark) {
    uint32_t place = mark < character->mark_count ? marks_of(character)[mark] : 0;
    return place ? character->first_word + place - 1 : NULL;
}

APART static const uint32_t *find_id(const SprCharacter *character, unsigned kind, int id) {
    return find_mark(character, id_mark(at_most(id, SPR_MAX_IDS), kind));
}

/* The pivot of a bone that is aimed, if this limb, point or box hangs from it; otherwise NULL. */
APART static const uint32_t *aimed_pivot(const SprCharacter *character, int bone, unsigned kind,
                                         int id) {
    if (!character->turns[bone].angle) return NULL;
    const uint32_t *members = find_mark(character, aim_mark(bone, kind));
    return members && members[1] >> id & 1 ? find_id(character, SPR_MARK_PIVOT, bone) : NULL;
}

/* Turns (x, y) anticlockwise on the screen. Both are 16-bit, and wrap if the result is not. */
APART static void turn_pair(int16_t *x, int16_t *y, int cos, int sin) {
    int across = *x, down = *y;
    *x = (int16_t)((cos * across + sin * down + TURN_ONE / 2) >> TURN_SHIFT);
    *y = (int16_t)((cos * down - sin * across + TURN_ONE / 2) >> TURN_SHIFT);
}

/* The same about a pivot, with (x, y) in `units` to a pixel. */
APART static void turn_about(int16_t *x, int16_t *y, const SprTurn *turn, const uint32_t *pivot,
                             int units) {
    int pivot_x = low_half(pivot[1]) * units, pivot_y = high_half(pivot[1]) * units;
    *x = (int16_t)(*x - pivot_x), *y = (int16_t)(*y - pivot_y);
    turn_pair(x, y, turn->cos, turn->sin);
    *x = (int16_t)(*x + pivot_x), *y = (int16_t)(*y + pivot_y);
}

/* Moves a position with every aimed bone from `bone` on that holds it, and adds up their angles. A
 * file lists a bone before any that it hangs from, so each pivot is still where the file has it. */
APART static unsigned follow_aims(const SprCharacter *character, int bone, unsigned kind, int id,
                                  int16_t at[2]) {
    unsigned angle = 0;
    for (; bone < SPR_MAX_AIMS && character->draw_aimed; bone++) {
        const uint32_t *pivot = aimed_pivot(character, bone, kind, id);
        if (!pivot) continue;
        turn_about(&at[0], &at[1], &character->turns[bone], pivot, 1);
        angle += character->turns[bone].angle;
    }
    return angle;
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

APART static bool place_point(const SprCharacter *character, int first_bone, unsigned kind, int id,
                              SprPoint *point) {
    const uint32_t *mark = find_id(character, kind, id);
    if (!mark) return false;
    int16_t at[2] = {(int16_t)low_half(mark[1]), (int16_t)high_half(mark[1])};
    unsigned angle = mark[0] + follow_aims(character, first_bone, kind, id, at);
    point->x = sum(character->x, character->mirrored ? -at[0] : at[0]);
    point->y = sum(character->y, at[1]);
    point->angle = (uint16_t)(character->mirrored ? HALF_TURN - angle : angle);
    return true;
}

/* A stock file's `origin` command, or 0. */
static inline uint32_t stock_origin(const SprCharacter *character) {
    const uint32_t *origin = find_mark(character, MARK_STOCK_ORIGIN);
    return origin ? *origin : 0;
}

static inline uint32_t two_halves(int low, int high) {
    return (uint16_t)low | (uint32_t)high << 16;
}

bool spr_body(const SprCharacter *character, SprBox *box) {
    const uint32_t *size = find_mark(character, MARK_STOCK_BOX);
    if (!WITH_STOCK || !size) return place_box(character, find_mark(character, MARK_BODY), box);
    uint32_t origin = stock_origin(character), body[3];
    int left = -signed_bits(origin, 8, 8), top = -signed_bits(origin, 0, 8);
    body[1] = two_halves(left, top);
    body[2] = two_halves(left + (int)(*size >> 8 & 255), top + (int)(*size & 255));
    return place_box(character, body, box);
}

/* Fills `turned` as a HIT_BOX that holds all four corners of `mark`, after aiming. */
SELDOM static void aim_box(const SprCharacter *character, int id, const uint32_t *mark,
                           uint32_t turned[3]) {
    int low[2] = {INT16_MAX, INT16_MAX}, high[2] = {INT16_MIN, INT16_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int16_t at[2] = {(int16_t)low_half(mark[1 + corner % 2]),
                         (int16_t)high_half(mark[1 + corner / 2])};
        follow_aims(character, 0, SPR_MARK_BOX, id, at);
        for (int axis = 0; axis < 2; axis++) {
            if (at[axis] < low[axis]) low[axis] = at[axis];
            if (at[axis] > high[axis]) high[axis] = at[axis];
        }
    }
    turned[1] = two_halves(low[0], low[1]);
    turned[2] = two_halves(high[0], high[1]);
}

bool spr_box(const SprCharacter *character, int id, SprBox *box) {
    const uint32_t *mark = find_id(character, SPR_MARK_BOX, id);
    if (!mark || !character->draw_aimed) return place_box(character, mark, box);
    uint32_t turned[3];
    aim_box(character, id, mark, turned);
    return place_box(character, turned, box);
}

bool spr_point(const SprCharacter *character, int id, SprPoint *point) {
    return place_point(character, 0, SPR_MARK_POINT, id, point);
}

bool spr_limb(const SprCharacter *character, int id, SprPoint *pivot) {
    return place_point(character, 0, SPR_MARK_PIVOT, id, pivot);
}

uint32_t spr_tags(const SprCharacter *character) {
    const uint32_t *mark = find_mark(character, MARK_TAGS);
    return mark ? mark[1] : 0;
}

int32_t spr_variable(const SprCharacter *character, int id) {
    const uint32_t *mark = find_id(character, SPR_MARK_VARIABLE, id);
    return mark ? (int32_t)mark[1] : 0;
}

/* ---- Streaming ------------------------------------------------------------------------------ */

APART static uint32_t search_looks(const SprCharacter *character, uint32_t entry) {
    const uint32_t *pair = character->sheet->file->tables[SPR_TABLE_LOOKS].words + (entry << 1);
    while (pair[0] && !(pair[0] & character->skins)) pair += 2;
    return pair[1];
}

/* The look that a visible slot has in the character's skins. */
static inline uint32_t look_of(const SprCharacter *character, const SprSlot *slot) {
    uint32_t entry = character->pictures[slot->pictures[slot->mode - SPR_SLOT_PLAIN]];
    return __builtin_expect(entry >> 31, 0) ? search_looks(character, entry) : entry;
}

static inline const uint32_t *first_piece(const SprCharacter *character, uint32_t look) {
    return character->pieces + (look >> SPR_LOOK_SHIFT) * 2;
}

/* Makes each stock limb's picture: one piece, which is streamed again if its block has changed. */
SELDOM static void make_stock_pictures(SprCharacter *character) {
    StockTables *tables = stock_tables(character);
    uint32_t origin = stock_origin(character);
    for (const SprSlot *slot = character->slots; (const void *)slot < (void *)character->streams;
         slot++) {
        if (!slot->mode) continue;
        unsigned limb = slot->pictures[0];
        uint32_t info = two_halves(slot->pictures[1], slot->matrix), *piece = tables->pieces[limb];
        if (info != piece[1]) character->streams[limb].look = 0;
        tables->pictures[limb] = limb << SPR_LOOK_SHIFT | 1;
        piece[0] = two_halves(shape_widths[piece_shape(info)] / 2 - signed_bits(origin, 8, 8),
                              shape_heights[piece_shape(info)] / 2 - signed_bits(origin, 0, 8));
        piece[1] = info;
    }
}

/* Gives each slot whose look has changed a place in VRAM: its old one if that is large enough, or
 * else a new one at the end. False when the end is reached. */
APART static bool place_streams(SprCharacter *character) {
    const SprShape *shapes = character->sheet->shapes;
    SprStream *stream = character->streams;
    for (SprSlot *slot = character->slots, *end = (void *)stream; slot < end; slot++, stream++) {
        if (!slot->mode) {
            if (stream->dirty) stream->look = stream->dirty = 0;
            continue;
        }
        uint32_t look = look_of(character, slot);
        if (look != stream->look) {
            const uint32_t *piece = first_piece(character, look);
            unsigned span = 0;
            for (unsigned left = look & 255; left; left--, piece += 2)
                span += streamed_span(&shapes[piece_shape(piece[1])]);
            if (span > stream->capacity) {
                if (span > character->vram.size - character->stream_end) return false;
                stream->tile = (uint16_t)(character->vram.start + character->stream_end);
                stream->capacity = (uint16_t)span;
                character->stream_end += span;
            }
            stream->look = look;
            stream->dirty = stream->undecoded = true;
        }
        slot->tile = stream->tile;
    }
    return true;
}

/* When VRAM runs out, every slot is placed afresh from its start. */
static bool prepare_streams(SprCharacter *character) {
    const SprFile *file = character->sheet->file;
    if (is_stock(file)) make_stock_pictures(character);
    if (!ON_CONSOLE && character->sheet->stage->trace) return true;
    if (!file->streamed) return true;
    character->sheet->stage->has_uploads = true;
    if (place_streams(character)) return true;
    clear(character->streams, file->slot_count * sizeof *character->streams);
    character->stream_end = 0;
    return place_streams(character);
}

/* Where a character of a compressed file keeps what goes to this tile number. */
static inline void *decoded_at(const SprCharacter *character, unsigned tile) {
    return character->decoded + ((tile - character->vram.start) << character->sheet->stage->shift);
}

APART static void upload_streams(SprStage *stage, SprCharacter *character) {
    uint32_t rebase = rebase_for(palette_of(character));
    SprStream *stream = character->streams;
    for (const SprStream *end = stream + character->sheet->file->slot_count; stream < end;
         stream++) {
        if (!stream->dirty) continue;
        stream->dirty = false;
        const uint32_t *piece = first_piece(character, stream->look);
        for (unsigned left = stream->look & 255, tile = stream->tile; left; left--, piece += 2) {
            const SprShape *shape = &character->sheet->shapes[piece_shape(piece[1])];
            const uint32_t *from = character->decoded ? decoded_at(character, tile)
                                                      : stored_block(shape, piece[1] & 0xFFFF);
            stage->uploaded += shape->words * 4;
            copy_block(stage, tile, from, shape->words, rebase);
            tile += streamed_span(shape);
        }
    }
}

/* ---- Decoding -----------------------------------------------------------------------------------
 *
 * docs/spr-format.md describes the code. No stream is checked: whatever its bits are, a block
 * writes only its own bytes, and reads no more than that many on either side of its start. */

/* Of each shape's height in tiles. */
static const uint8_t shape_height_logs[SPR_SHAPES] = {0, 1, 2, 3, 0, 0, 1, 2, 1, 2, 2, 3};

typedef struct {
    uint32_t row_bytes;  /* of one tile */
    uint32_t band_bytes; /* of a row of tiles */
    uint32_t height_log, bytes;
} BlockSize;

#if ON_CONSOLE
/* In assembly because `--decode` is a promise about time, which must not depend on the game's
 * compiler, flags or instruction set; clang's best takes half as long again. It does what the C
 * below does, with:
 *     r0 to   r1 codes   r2 tables   r3 literals   r4 bits   r5 spent   r6, r7 the bytes above
 *     r8 row_bytes   r9 band_bytes   r10 a mask   r11 rows left   r12, lr scratch
 * and on the stack the tiles, the next strip's offset in them, and height_log. */
#define REFILL                                                                                     \
    "ldrhpl lr, [r1], #2\n"                                                                        \
    "orrpl r4, r4, lr, lsl r5\n"                                                                   \
    "subpl r5, r5, #16\n"
#define IN_REGISTER __attribute__((unused))

/* clang-format off */
__attribute__((naked, noinline, target("arm"))) static void
decode_strips(IN_REGISTER void *tiles, IN_REGISTER const uint8_t *start,
              IN_REGISTER const uint8_t *tables, IN_REGISTER const BlockSize *size) {
    __asm__(".syntax unified\n"
            "push {r4-r11, lr}\n"
            "ldm r3, {r8-r11}\n"
            "mov r3, #0\n" "mov r4, #0\n" "mov r5, #0\n" "mov r6, #0\n"
            "push {r0, r3, r10}\n"
            "add r11, r0, r11\n"
            "1:\n" /* clear a tile's worth */
            "stmia r0!, {r3-r6}\n" "stmia r0!, {r3-r6}\n"
            "cmp r0, r11\n"
            "bne 1b\n"
            "mov r3, r1\n"
            "ldrh r4, [r1], #2\n" "ldrh lr, [r1], #2\n"
            "orr r4, lr, r4, lsl #16\n"
            "mvn r5, #15\n"
            "mvn r10, #1\n"

            "2:\n" /* a strip */
            "ldm sp, {r0, r6, r7}\n"
            "cmp r6, r9\n"
            "beq 4f\n"
            "add r0, r0, r6\n"
            "add r6, r6, #2\n"
            "sub lr, r8, #1\n"
            "tst r6, lr\n"
            "rsbeq lr, r8, r8, lsl #3\n"
            "addeq r6, r6, lr\n"
            "str r6, [sp, #4]\n"
            "rsb lr, r7, #32\n"
            "lsr r12, r4, lr\n" "lsl r4, r4, r7\n" /* its first row */
            "lsr r11, r4, lr\n" "lsl r4, r4, r7\n" /* and its last */
            "adds r5, r5, r7, lsl #1\n"
            REFILL
            "subs r11, r11, r12\n"
            "bmi 2b\n"
            "lsr lr, r12, #3\n"
            "and r12, r12, #7\n"
            "smlabb r0, lr, r9, r0\n"
            "smlabb r0, r12, r8, r0\n"
            "mov r6, #0\n" "mov r7, #0\n"
            "add r12, r12, r12, lsl #2\n"
            "add pc, pc, r12, lsl #4\n" /* into the rows below, which are 80 bytes each */
            "nop\n"

            "3:\n"
            ".rept 8\n"
            "and r12, r10, r4, lsr #22\n"
            "ldrh r12, [r2, r12]\n"
            "and lr, r12, #15\n"
            "lsl r4, r4, lr\n"
            "adds r5, r5, lr\n"
            REFILL
            "ands lr, r12, #0xF00\n"
            "add lr, r2, lr\n"
            "ldrbne r6, [lr, r6]\n"
            "ldrbeq r6, [r3, #-1]!\n"
            "lsrs lr, r12, #12\n"
            "add lr, r2, lr, lsl #8\n"
            "ldrbne r7, [lr, r7]\n"
            "ldrbeq r7, [r3, #-1]!\n"
            "subs r11, r11, #1\n"
            "orr lr, r6, r7, lsl #8\n"
            "strh lr, [r0], r8\n"
            "bmi 2b\n"
            ".endr\n"
            "add r0, r0, r9\n"
            "sub r0, r0, r8, lsl #3\n"
            "b 3b\n"

            "4:\n"
            "add sp, sp, #12\n"
            "pop {r4-r11, pc}\n");
}
/* clang-format on */
#else
typedef struct {
    const Half *codes;
    const uint8_t *literals; /* read backwards */
    uint32_t bits;           /* the next to be read is the highest */
    int spent;               /* how many of the low ones are empty, less 16 */
} BitReader;

static inline unsigned take_bits(BitReader *reader, unsigned count) {
    unsigned value = reader->bits >> 16 >> (16 - count);
    reader->bits <<= count;
    reader->spent += (int)count;
    if (reader->spent >= 0) {
        reader->bits |= (uint32_t)*reader->codes++ << reader->spent;
        reader->spent -= 16;
    }
    return value;
}

static void decode_strips(void *tiles, const uint8_t *start, const uint8_t *tables,
                          const BlockSize *size) {
    const Half *codes = (const Half *)(const void *)start;
    BitReader reader = {codes + 2, start, (uint32_t)codes[0] << 16 | codes[1], -16};
    clear(tiles, size->bytes);
    for (unsigned column = 0; column < size->band_bytes / 8; column += 2) {
        unsigned within = column & (size->row_bytes - 1), left = 0, right = 0;
        uint8_t *strip = (uint8_t *)tiles + (column - within) * 8 + within;
        unsigned first = take_bits(&reader, size->height_log);
        for (unsigned y = first, last = take_bits(&reader, size->height_log); y <= last; y++) {
            unsigned entry = ((const Half *)(const void *)tables)[reader.bits >> 23];
            take_bits(&reader, entry & 15);
            left = entry & 0xF00 ? tables[(entry & 0xF00) + left] : *--reader.literals;
            right = entry >> 12 ? tables[(entry >> 12 << 8) + right] : *--reader.literals;
            uint8_t *row = strip + y / 8 * size->band_bytes + y % 8 * size->row_bytes;
            row[0] = (uint8_t)left, row[1] = (uint8_t)right;
        }
    }
}
#endif

/* A block whose directory entry is out of bounds comes out clear. */
void spr_decode_block(const SprFile *file, unsigned shape, unsigned block, void *tiles) {
    const SprTable *directory = &file->tables[SPR_TABLE_TILES];
    const uint32_t *payload = directory->words - 1;
    uint32_t entry = directory->words[file->first_tile[shape] + block];
    uint32_t offset = entry & ~(entry & SPR_BLOCK_IS_RAW ? 3U : 0U);
    BlockSize size;
    size.row_bytes = (uint32_t)file->bpp;
    size.band_bytes = shape_widths[shape] * size.row_bytes;
    size.height_log = 3 + shape_height_logs[shape];
    size.bytes = size.band_bytes << shape_height_logs[shape];
    /* The tables alone are as long as the largest block, so this cannot wrap. */
    if (offset < size.bytes || offset > payload[-1] - size.bytes - SPR_CODE_READ_AHEAD)
        clear(tiles, size.bytes);
    else if (entry & SPR_BLOCK_IS_RAW)
        copy_tiles(tiles, payload + offset / 4, payload + (offset + size.bytes) / 4);
    else
        decode_strips(tiles, (const uint8_t *)payload + offset,
                      (const uint8_t *)(directory->words + directory->count), &size);
}

static void decode_streams(const SprCharacter *character) {
    const SprSheet *sheet = character->sheet;
    SprStream *stream = character->streams;
    for (const SprStream *end = stream + sheet->file->slot_count; stream < end; stream++) {
        if (!stream->undecoded) continue;
        stream->undecoded = false;
        const uint32_t *piece = first_piece(character, stream->look);
        for (unsigned left = stream->look & 255, tile = stream->tile; left; left--, piece += 2) {
            spr_decode_block(sheet->file, piece_shape(piece[1]), piece[1] & 0xFFFF,
                             decoded_at(character, tile));
            tile += streamed_span(&sheet->shapes[piece_shape(piece[1])]);
        }
    }
}

/* Takes the first gap that the stage's other characters leave. */
SELDOM static bool claim_decoded(SprCharacter *character, const SprSheet *sheet) {
    const SprStage *stage = sheet->stage;
    uint8_t *start = stage->decoded_start;
    size_t bytes = character->vram.size << stage->shift;
    for (const SprCharacter *other = stage->characters;;) {
        if (bytes > (size_t)(stage->decoded_end - start)) return false;
        if (!other) break;
        uint8_t *end = other->decoded ? other->decoded + (other->vram.size << stage->shift) : NULL;
        bool blocked = end && start < end && other->decoded < start + bytes;
        if (blocked) start = end;
        other = blocked ? stage->characters : other->next;
    }
    character->decoded = start;
    return true;
}

SELDOM SprError spr_enable_decoding(SprStage *stage, void *memory, size_t bytes) {
    if ((uintptr_t)memory & 3) return SPR_ERROR_ALIGNMENT;
    if (!memory || stage->claim_decoded) return SPR_ERROR_ARGUMENT;
    stage->claim_decoded = claim_decoded;
    stage->decode_streams = decode_streams;
    stage->decoded_start = memory;
    stage->decoded_end = stage->decoded_start + bytes;
    return SPR_OK;
}

/* ---- Drawing -------------------------------------------------------------------------------- */

static inline unsigned matrix_hash(uint32_t first, uint32_t second) {
    uint32_t mixed = first + second * 5;
    return (mixed + (mixed >> 16) * 3) % 32;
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
    stage->matrices_used = ++index;
    *head = (uint8_t)index;
    return (unsigned)index;
}

SELDOM static void drop_matrices(SprStage *stage, int kept) {
    while (stage->matrices_used > kept) {
        int index = --stage->matrices_used;
        unsigned hash = matrix_hash(stage->matrices[index][0], stage->matrices[index][1]);
        stage->matrix_heads[hash] = stage->matrix_links[index];
    }
}

enum { RECENT_MATRICES = 8, NO_MATRIX_KEY = 1 };

#define STYLE_MIRRORED TOP_BIT

/* What stays the same while a character is drawn. */
struct SprPen {
    const SprShape *shapes;
    const uint16_t *banks;
    uint32_t style; /* added to each slot's: STYLE_MIRRORED, SPR_STYLE_HALF */
    int x, y;
    const SprEntry *full;
    const uint32_t *pictures, *pieces, *matrices;
    const SprSlot *end;
    uint32_t wanted; /* the kept limbs to draw */
    bool others;     /* whether to draw what is not a kept limb */
    const SprCharacter *character;
    SprStage *stage;
    int slot;     /* for tracing */
    bool is_copy; /* made by `draw_aimed`, for a slot that is not the character's own */
    /* By the low bits of a matrix's number in the file: its `matrix_key` | its attributes. */
    uint32_t recent[RECENT_MATRICES];
};
typedef SprPen Pen;

/* All ones if a slot of this style is flipped left to right on the screen, and otherwise 0. */
static inline int reversal(uint32_t style) {
    return (int32_t)(style * (TOP_BIT / SPR_STYLE_FLIP_X) ^ style) >> 31;
}

static inline bool is_tracing(const Pen *pen) {
    return !ON_CONSOLE && pen->stage->trace;
}

static inline uint32_t negate_low_half(uint32_t word) {
    return word ^ (uint16_t)(word ^ -word);
}

static inline void read_inverse(const Pen *pen, const SprSlot *slot, uint32_t inverse[2]) {
    const uint32_t *matrix = pen->matrices + slot->matrix * 4;
    bool flipped = reversal(slot->style | pen->style);
    for (int i = 0; i < 2; i++) inverse[i] = flipped ? negate_low_half(matrix[i]) : matrix[i];
}

/* An OBJ: its centre on the screen, and attributes 0 and 1 with its corner's place from there. */
typedef struct {
    int x, y;
    uint32_t attributes;
} Obj;

static void trace_obj(const Pen *pen, const SprSlot *slot, uint32_t info, const Obj *obj) {
    unsigned shape = piece_shape(info), doubled = obj->attributes & ATTR_DOUBLE ? 1 : 0;
    int width = shape_widths[shape] << doubled, height = shape_heights[shape] << doubled;
    SprTrace trace = {.slot = pen->slot,
                      .x = obj->x - width / 2,
                      .y = obj->y - height / 2,
                      .width = width,
                      .height = height,
                      .affine = slot->mode == SPR_SLOT_TURNED,
                      .half = obj->attributes & ATTR_HALF,
                      .bytes = pen->shapes[shape].words * 4U,
                      .shape = (int)shape,
                      .block = (int)(info & 0xFFFF)};
    if (trace.affine) read_inverse(pen, slot, trace.matrix);
    pen->stage->trace(pen->stage->trace_context, &trace);
}

/* Whether any of the box is on the screen. Cuts its centre down to the widths of OAM's fields. */
static inline bool clip_obj(Obj *obj) {
    if (LIKELY((unsigned)obj->x < SCREEN_RIGHT && (unsigned)obj->y < SCREEN_BOTTOM)) return true;
    unsigned half_width = -(obj->attributes >> 16) & 127, half_height = -obj->attributes & 127;
    bool shows = obj->x + half_width - 1 < SCREEN_RIGHT - 1 + 2 * half_width &&
                 obj->y + half_height - 1 < SCREEN_BOTTOM - 1 + 2 * half_height;
    obj->x &= 511, obj->y &= 255;
    return shows;
}

/* Has the value worked out here, and what was read for it forgotten. Left to itself the compiler
 * reads everything first, has too few registers for that, and copies each field to the stack. Run
 * the benchmark after any change to `draw_slot`: small ones move it by a tenth. */
#define SETTLE(value) __asm__ volatile("" : "+r"(value) : : "memory")

/* Adds a position to attributes that hold another, each modulo its field. */
static inline uint32_t add_position(uint32_t attributes, uint32_t position) {
    uint32_t placed = (attributes + position) & ~(uint32_t)X_CARRY;
    SETTLE(placed); /* each of the masks fits an instruction, and the two together do not */
    return placed & ~(uint32_t)Y_CARRY;
}

static inline void place_plain(const Pen *pen, const SprSlot *slot, uint32_t style,
                               const uint32_t *piece, Obj *obj) {
    int x = low_half(piece[0]), y = high_half(piece[0]);
    obj->attributes |= piece[1] & ATTR_FLIPS;
    if (style & SPR_STYLE_FLIP_X) x = -x, obj->attributes ^= SPR_PIECE_FLIP_X;
    if (style & SPR_STYLE_FLIP_Y) y = -y, obj->attributes ^= SPR_PIECE_FLIP_Y;
    x += slot->x >> 2;
    if (style & STYLE_MIRRORED) x = -x, obj->attributes ^= SPR_PIECE_FLIP_X;
    obj->x = pen->x + x;
    obj->y = pen->y + y + (slot->y >> 2);
}

/* A box 128 high can hang so far off the top or bottom that it comes back at the other edge. This
 * says whether texels would be drawn there. */
SELDOM static bool would_wrap(const Pen *pen, const SprSlot *slot, const uint32_t *piece, int y) {
    enum { TALLEST = 64, ROUNDING = 2 };
    uint32_t shape = piece_shape(piece[1]), row = pen->matrices[slot->matrix * 4 + 3];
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

static inline void place_turned(const Pen *pen, const SprSlot *slot, uint32_t style,
                                const uint32_t *piece, Obj *obj) {
    const uint32_t *forward = pen->matrices + slot->matrix * 4 + 2;
    int x = transform(style & SPR_STYLE_FLIP_X ? -slot->x : slot->x, forward[0], piece[0]);
    obj->x = pen->x + (x ^ reversal(style));
    SETTLE(obj->x);
    obj->y = pen->y + transform(slot->y, forward[1], piece[0]);
}

static inline bool may_double(const Pen *pen, const SprSlot *slot, const uint32_t *piece, int y) {
    return LIKELY((unsigned)y <= SCREEN_BOTTOM) || is_tracing(pen) ||
           !would_wrap(pen, slot, piece, y);
}

/* Never NO_MATRIX_KEY, and below a matrix's place in the attributes. */
static inline uint32_t matrix_key(const SprSlot *slot) {
    return (uint32_t)slot->matrix << 9 | (slot->style & SPR_STYLE_FLIP_X);
}

/* Finds the slot's matrix on the stage, and puts it in `recent`. Returns a word that has its place
 * in the attributes at the top, or 0 if none is left. */
APART static uint32_t take_matrix(Pen *pen, const SprSlot *slot) {
    uint32_t inverse[2], key = matrix_key(slot),
                         *recent = &pen->recent[slot->matrix % RECENT_MATRICES];
    SprStage *stage = pen->stage;
    read_inverse(pen, slot, inverse);
    unsigned number = find_matrix(stage, inverse[0], inverse[1]);
    if (!number) return 0;
    *recent = key | (stage->config.first_matrix + number - 1) << ATTR_MATRIX_SHIFT;
    return *recent | 1;
}

/* Writes attribute 2, which only counts if the entry is then used, and moves `tile` on. Returns the
 * piece's shape's attributes 0 and 1. */
static inline uint32_t choose_tiles(const Pen *pen, SprEntry *entry, uint32_t info,
                                    unsigned *tile) {
    const SprShape *shape = &pen->shapes[piece_shape(info)];
    uint32_t attributes = shape->attributes, tiles = shape->tiles;
    unsigned second =
        *tile + tiles + info * (tiles >> 16 & 255) + pen->banks[info >> SPR_PIECE_BANK_SHIFT & 15];
    *(Half *)&entry->second = (uint16_t)second; /* drops all that the high halves added */
    *tile += tiles >> 24;
    SETTLE(*tile);
    return attributes;
}

/* This and those that call it return the next free entry, or NULL when something does not fit. */
static inline SprEntry *draw_slot(Pen *pen, SprEntry *entry, const SprSlot *slot) {
    uint32_t look = pen->pictures[slot->pictures[slot->mode - SPR_SLOT_PLAIN]];
    if (!LIKELY(look < TOP_BIT)) look = search_looks(pen->character, look);
    const uint32_t *piece = pen->pieces + (look >> SPR_LOOK_SHIFT) * 2;
    unsigned tile = slot->tile;
    int doubled = signed_bits(slot->style, 0, 8);
    for (unsigned left = look & 255; left; left--, piece += 2, doubled >>= 1) {
        uint32_t info = piece[1];
        Obj obj;
        obj.attributes = choose_tiles(pen, entry, info, &tile);
        uint32_t style = slot->style | pen->style;
        obj.attributes |= (style << 1 | info >> 16) & ATTR_HALF;
        SETTLE(obj.attributes);
        if (slot->mode == SPR_SLOT_PLAIN) {
            place_plain(pen, slot, style, piece, &obj);
        } else {
            place_turned(pen, slot, style, piece, &obj);
            if (doubled & 1 && may_double(pen, slot, piece, obj.y))
                obj.attributes =
                    add_position(obj.attributes, obj.attributes & POSITION_BITS) | ATTR_DOUBLE;
        }
        if (is_tracing(pen)) trace_obj(pen, slot, info, &obj);
        if (!clip_obj(&obj)) continue;
        if (entry == pen->full) return NULL;
        uint32_t first = add_position(obj.attributes, (obj.x << 16) + obj.y);
        if (slot->mode == SPR_SLOT_TURNED) {
            uint32_t matrix = pen->recent[slot->matrix % RECENT_MATRICES] ^ matrix_key(slot);
            bool is_recent = !(matrix << (32 - ATTR_MATRIX_SHIFT));
            if (!LIKELY(is_recent) && !(matrix = take_matrix(pen, slot))) return NULL;
            first |= (matrix >> ATTR_MATRIX_SHIFT << ATTR_MATRIX_SHIFT) | ATTR_AFFINE;
        }
        entry++->first = first;
    }
    return entry;
}

/* Where the time goes. */
APART static SprEntry *draw_slots(Pen *pen, SprEntry *entry, const SprSlot *slot) {
    for (; slot < pen->end; slot++) {
        if (!slot->mode) continue;
        if (!ON_CONSOLE && !pen->is_copy) pen->slot = (int)(slot - pen->character->slots);
        if (LIKELY(!slot->limb)) {
            if (!pen->others) continue;
        } else if (!(pen->wanted >> (slot->limb - 1) % SPR_MAX_IDS & 1)) {
            continue;
        } else if (pen->character->draw_aimed) {
            if (!(entry = pen->character->draw_aimed(pen, entry, slot))) break;
            continue;
        }
        if (!(entry = draw_slot(pen, entry, slot))) break;
    }
    return entry;
}

/* Makes a run of the entries from `entries_used` up to `end`, behind all that are its equals. */
APART static void add_run(SprStage *stage, const SprEntry *end, int list, int order) {
    int used = (int)(end - stage->entries);
    if (used == stage->entries_used) return;
    SprRun *run = stage->runs + stage->run_count++;
    for (; run > stage->runs; run--) {
        if (run[-1].list == list ? run[-1].order >= order : run[-1].list > list) break;
        ((Word *)run)[0] = ((Word *)run)[-2], ((Word *)run)[1] = ((Word *)run)[-1];
    }
    run->order = order;
    run->list = (int8_t)list;
    run->first = (uint8_t)stage->entries_used;
    run->end = (uint8_t)(stage->entries_used = used);
}

/* Appends the character's OBJs, those of pulled limbs first. False if they do not all fit. */
static bool draw_character(SprStage *stage, SprCharacter *character) {
    const SprFile *file = character->sheet->file;
    Pen pen;
    pen.character = character, pen.stage = stage;
    pen.pictures = character->pictures, pen.pieces = character->pieces;
    pen.shapes = character->sheet->shapes, pen.banks = character->banks;
    if (!ON_CONSOLE) pen.is_copy = false;
    for (int i = 0; i < RECENT_MATRICES; i++) ((Word *)pen.recent)[i] = NO_MATRIX_KEY;
    pen.matrices = file->tables[SPR_TABLE_MATRICES].words;
    pen.full = stage->entries + stage->config.entry_count;
    pen.x = character->x, pen.y = character->y;
    pen.style = character->mirrored * STYLE_MIRRORED | character->translucent * SPR_STYLE_HALF;
    if ((character->banks[0] >> 10 ^ character->priority) & 3) map_banks(character);

    int list = (character->depth > 0) - (character->depth < 0), pulled_list = LIST_PULLED;
    uint32_t pulled = character->pulled;
    uint32_t shown = ~(character->hidden_limbs | (stage->frame & 1 ? 0 : character->flickering));
    if (is_stock(file)) { /* it keeps no limb, and pulls its own only ahead of each other */
        pulled = character->pull_mask, pulled_list = list;
        shown = UINT32_MAX;
    }
    SprEntry *middle = stage->entries + stage->entries_used;
    pen.end = (const void *)character->streams;
    pen.wanted = shown & pulled, pen.others = false;
    if (pen.wanted) middle = draw_slots(&pen, middle, character->slots);
    pen.wanted = shown & ~pulled, pen.others = true;
    const SprEntry *end = middle ? draw_slots(&pen, middle, character->slots) : NULL;
    if (!end) return false;
    if (pulled) add_run(stage, middle, pulled_list, character->order);
    add_run(stage, end, list, character->order);
    return true;
}

/* Steps `unstepped` and those after it, each just before it is drawn. */
APART static int draw_stage(SprStage *stage, const SprCharacter *unstepped) {
    stage->entries_used = stage->matrices_used = stage->left_out = 0;
    stage->run_count = 0;
    stage->has_uploads = false;
    stage->frame++;
    clear(stage->matrix_heads, sizeof stage->matrix_heads);
    for (SprCharacter *character = stage->characters; character; character = character->next) {
        if (character == unstepped) {
            spr_step(character);
            unstepped = character->next;
        }
        int entries = stage->entries_used, matrices = stage->matrices_used;
        bool wanted = !character->hidden && character->word &&
                      (magnitude(character->x) | magnitude(character->y)) < FAR_AWAY;
        character->fresh = false;
        character->left_out =
            wanted && !(prepare_streams(character) && draw_character(stage, character));
        character->drawn = stage->entries_used > entries;
        if (character->drawn && character->decoded) stage->decode_streams(character);
        if (character->left_out) {
            drop_matrices(stage, matrices);
            stage->left_out++;
        }
    }
    return stage->left_out;
}

int spr_draw(SprStage *stage) {
    return draw_stage(stage, NULL);
}

/* A crowd's poses do not fit the 4 KB data cache, so it pays to draw each character while its step
 * has left it there. But a callback may change any character, so all steps up to the last one that
 * can call back come first. */
int spr_update(SprStage *stage) {
    SprCharacter *unstepped = stage->characters;
    for (const SprCharacter *at = unstepped; at; at = at->next) {
        if (!at->on_cue) continue;
        for (; unstepped && unstepped != at->next; unstepped = unstepped->next) spr_step(unstepped);
    }
    return draw_stage(stage, unstepped);
}

/* ---- Aiming --------------------------------------------------------------------------------- */

/* A matrix as MTRX holds it. */
typedef union {
    uint32_t words[4];
    struct {
        int16_t inverse[4], forward[4];
    } halves;
} Matrix;

/* Turns a slot and its matrix about a pivot. A flipped slot is mirrored after its matrix. The
 * forward matrix's columns are directions on the screen, and so are the inverse's rows. */
static void turn_slot(SprSlot *slot, Matrix *matrix, const SprTurn *turn, const uint32_t *pivot) {
    int16_t *forward = matrix->halves.forward, *inverse = matrix->halves.inverse;
    int sin = slot->style & SPR_STYLE_FLIP_X ? -turn->sin : turn->sin;
    turn_about(&slot->x, &slot->y, turn, pivot, 4);
    for (int i = 0; i < 2; i++) {
        turn_pair(&forward[i], &forward[i + 2], turn->cos, sin);
        turn_pair(&inverse[2 * i], &inverse[2 * i + 1], turn->cos, sin);
    }
}

/* Draws a copy of a kept limb's slot, turned by each aimed bone that the limb hangs from. The pen's
 * copy has a table of just that slot's matrix. */
static SprEntry *draw_aimed(Pen *pen, SprEntry *entry, const SprSlot *slot) {
    Pen own;
    SprSlot turned;
    Matrix matrix;
    copy_words(&own, pen, sizeof own);
    copy_words(&turned, slot, sizeof turned);
    turned.limb = 0, turned.matrix = 0;
    own.end = &turned + 1;
    own.others = own.is_copy = true;
    own.recent[0] = NO_MATRIX_KEY;
    if (slot->mode == SPR_SLOT_TURNED) {
        own.matrices = matrix.words;
        copy_words(&matrix, pen->matrices + slot->matrix * 4, sizeof matrix);
        for (int bone = 0; bone < SPR_MAX_AIMS; bone++) {
            const uint32_t *pivot =
                aimed_pivot(pen->character, bone, SPR_MARK_PIVOT, (slot->limb - 1) % SPR_MAX_IDS);
            if (pivot) turn_slot(&turned, &matrix, &pen->character->turns[bone], pivot);
        }
    }
    return draw_slots(&own, entry, &turned);
}

/* CORDIC, with angles in 2^32nds of a turn. It turns `v` anticlockwise (y up) by `angle`, or with
 * `to_axis` onto the x axis, and lengthens it by 1.647. Returns `angle` less what was turned. */
SELDOM static uint32_t cordic(int32_t v[2], uint32_t angle, bool to_axis) {
    static const uint32_t arctangents[] = {
        536870912, 316933406, 167458907, 85004756, 42667331, 21354465, 10679838, 5340245, 2670163,
        1335087,   667544,    333772,    166886,   83443,    41722,    20861,    10430,   5215};
    if (to_axis ? v[0] < 0 : (angle + TOP_BIT / 2) & TOP_BIT) {
        v[0] = -v[0], v[1] = -v[1];
        angle += TOP_BIT;
    }
    for (unsigned i = 0; i < sizeof arctangents / sizeof *arctangents; i++) {
        int sign = (to_axis ? v[1] < 0 : !(angle & TOP_BIT)) ? 1 : -1, x = v[0];
        v[0] -= sign * (v[1] >> i);
        v[1] += sign * (x >> i);
        angle -= sign * arctangents[i];
    }
    return angle;
}

static inline bool can_aim(const SprCharacter *character, int bone) {
    return character->sheet && (unsigned)bone < SPR_MAX_AIMS &&
           character->sheet->file->aims >> bone & 1;
}

SELDOM SprError spr_aim(SprCharacter *character, int bone, int angle) {
    enum { SHORTENED_ONE = 163008219, SPARE_BITS = 28 - TURN_SHIFT }; /* 2^28 / 1.647 */
    if (!can_aim(character, bone)) return SPR_ERROR_ARGUMENT;
    SprTurn *turn = &character->turns[bone];
    if (turn->angle == (uint16_t)angle) return SPR_OK;
    int32_t unit[2] = {SHORTENED_ONE, 0};
    cordic(unit, (uint32_t)angle << 16, false);
    turn->cos = (int16_t)((unit[0] + (1 << (SPARE_BITS - 1))) >> SPARE_BITS);
    turn->sin = (int16_t)((unit[1] + (1 << (SPARE_BITS - 1))) >> SPARE_BITS);
    turn->angle = (uint16_t)angle;
    character->draw_aimed = NULL;
    for (int i = 0; i < SPR_MAX_AIMS; i++)
        if (character->turns[i].angle) character->draw_aimed = draw_aimed;
    return SPR_OK;
}

SELDOM int spr_aim_towards(const SprCharacter *character, int bone, int x, int y) {
    enum { LONGEST = 1 << 28 }; /* for `cordic`, which is most exact near this */
    SprPoint pivot;             /* as the bones that it hangs from leave it */
    if (!can_aim(character, bone) ||
        !place_point(character, bone + 1, SPR_MARK_PIVOT, bone, &pivot))
        return 0;
    int32_t way[2] = {(int32_t)((uint32_t)x - pivot.x), (int32_t)((uint32_t)pivot.y - y)};
    if (!(way[0] | way[1])) return 0;
    while ((magnitude(way[0]) | magnitude(way[1])) < LONGEST / 2) way[0] *= 2, way[1] *= 2;
    while ((magnitude(way[0]) | magnitude(way[1])) >= LONGEST) way[0] >>= 1, way[1] >>= 1;
    uint32_t turn = ((cordic(way, 0, true) + HALF_TURN) >> 16) - pivot.angle;
    return low_half(character->mirrored ? -turn : turn);
}

/* ---- Committing ----------------------------------------------------------------------------- */

/* Entries and matrices are interleaved, and either may be the game's, so each goes separately.
 * This uses no DMA: starting one is only held to be safe from ITCM, which is the game's to fill. */
static void send_oam(const SprStage *stage) {
    const SprConfig *config = &stage->config;
    Word *out = (Word *)config->oam + config->first_entry * 2,
         *full = out + config->entry_count * 2;
    for (const SprRun *run = stage->runs; run < stage->runs + stage->run_count; run++) {
        const SprEntry *entry = stage->entries + run->first, *end = stage->entries + run->end;
        do {
            uint32_t first = entry->first, second = entry->second;
            out[0] = first;
            ((Half *)out)[2] = (uint16_t)second;
            out += 2;
        } while (++entry < end);
    }
    for (; out < full; out += 2) *out = ATTR_HIDDEN;
    Half *halves = (Half *)config->oam + config->first_matrix * 16;
    for (int i = 0, count = stage->matrices_used; i < count; i++, halves += 16) {
        uint32_t first = stage->matrices[i][0], second = stage->matrices[i][1];
        halves[3] = (uint16_t)first, halves[7] = (uint16_t)(first >> 16);
        halves[11] = (uint16_t)second, halves[15] = (uint16_t)(second >> 16);
    }
}

SELDOM static void send_palette(const SprStage *stage, SprClaim *claim) {
    enum { BANK_AS_PLAIN_MEMORY = 0x80 };
    const SprConfig *config = &stage->config;
    bool extended = claim->start >= PALETTE_SIZE;
    volatile uint8_t *control = extended ? config->ext_control : NULL;
    claim->dirty = false;
    if (!claim->size) return;
    Half *out = extended ? (Half *)config->ext_palettes + (claim->start - PALETTE_SIZE)
                         : (Half *)config->palette + claim->start;
    if (control) *control = BANK_AS_PLAIN_MEMORY;
    if (claim->tint)
        stage->write_tinted_colors(claim, out);
    else
        write_colors(claim, out);
    if (control) *control = config->ext_mapping;
}

void spr_commit(SprStage *stage) {
    send_oam(stage);
    for (SprClaim *claim = stage->palette_claims; claim; claim = claim->next)
        if (claim->dirty) send_palette(stage, claim);
    stage->uploaded = 0;
    if (!stage->has_uploads) return;
    for (SprCharacter *character = stage->characters; character; character = character->next)
        if (character->drawn && character->vram.size) upload_streams(stage, character);
}
