/* Packed: a character as the hardware will show it, ready to be encoded.
 *
 * tick -> parts -> picture -> (a look for each skin) -> pieces -> blocks. A piece is one OBJ. */
#ifndef FORMAT_PACKED_H
#define FORMAT_PACKED_H

#include "base/image.h"
#include "format/tracks.h"
#include "hardware/ds.h"

enum {
    PACKED_MAX_PARTS = CONSOLE_OBJS, /* on one tick */
    LARGEST_BLOCK_PIXELS = LARGEST_OBJ_SIDE * LARGEST_OBJ_SIDE,
    NO_MATRIX = -1,
    NO_SKIN = -1,
    SUBPIXELS = 4,     /* a part's position is in quarters of a pixel */
    FORWARD_SHIFT = 12 /* fraction bits of Matrix.forward */
};

/* What a block's pixels stand for, so that compression can weigh other entries for them. */
typedef struct {
    const Rgba *colours;          /* one for each pixel; NULL if the pixels must stay as they are */
    float *weights;               /* how many pixels of the screen each fills, over all the ticks */
    int first_entry, entry_count; /* that they may take; at 4bpp, those of a bank from its second */
} BlockSource;

/* The pixels of one OBJ, in one of the 12 hardware shapes. */
typedef struct {
    int width, height;
    uint8_t *pixels; /* row by row, a byte each: a palette index, or at 4bpp an index in a bank */
    bool is_raw;     /* a compressed file stores it as it is, to save decoding time */
    BlockSource source;
} Block;

typedef struct TileCode TileCode; /* format/tile_code.h */

typedef struct {
    int block;
    int x, y;            /* of its top-left corner in the picture */
    bool flip_x, flip_y; /* never set in a picture that is shown through a matrix */
    bool half;           /* blends with the background */
    int bank;            /* at 4bpp: the palette bank, as in Packed.colors */
} PackedPiece;

/* A picture as one skin has it. A skin that hides it has no pieces. */
typedef struct {
    int skin;
    PackedPiece *pieces; /* front to back */
    int piece_count;
} PackedLook;

/* looks[0] is for NO_SKIN, and the rest go by rising skin. The last one worn wins. */
typedef struct {
    PackedLook *looks;
    int look_count;
} PackedPicture;

typedef struct {
    int16_t inverse[4]; /* the hardware's PA, PB, PC, PD: screen to picture, 8.8 */
    int16_t forward[4]; /* picture to screen, 4.12, so that the player need not divide */
} Matrix;

/* A picture on the screen.
 *
 * With NO_MATRIX, x and y are multiples of SUBPIXELS, and flips mirror the picture about (x, y).
 *
 * With a matrix, a piece whose centre is (u, v) in the picture has the centre pixel of its box at
 *     cx = (x * 1024 + forward[0] * u + forward[1] * v) >> 12, and likewise cy.
 * Flooring allows for the hardware sampling each pixel at its corner. flip_y is then never set.
 * flip_x is the exact mirror image about x = 0 of the part at (-x, y): PA and PC are negated and
 * cx becomes -1 - cx. */
typedef struct {
    int picture, matrix;
    int x, y;
    bool flip_x, flip_y;
    bool half;       /* every piece blends */
    uint8_t doubled; /* with a matrix: piece k is double size if bit min(k, 7) is set */
    int kept;        /* in Vocabulary.kept, or -1 */
    int stock_limb;  /* see StockLimbs */
} PackedPart;

typedef struct {
    PackedPart *parts; /* front to back */
    int count;
} PackedFrame;

typedef struct {
    PackedFrame *frames; /* one for each of `track.tick_count` ticks */
    Track track;
} PackedAnimation;

/* While `skin` is worn, a palette entry has another colour. Later skins win. */
typedef struct {
    int skin, index;
    uint16_t color;
} Recolour;

/* Somewhere that translucency could not be shown as drawn. `info` lists these. */
typedef struct {
    const char *limb;
    int animation, first_tick, last_tick; /* animation -1: a soft area inside the limb's image */
    bool hidden, half, solid, merged;     /* what became of it */
} Rounding;

enum { STOCK_MAX_LIMBS = 12, STOCK_MAX_TILES = TILE_NUMBERS, STOCK_BOUNDARY = 64 };

/* For libgeds, a part is one hardware sprite of the engine's: a limb whose size never changes.
 * - Its picture is one unflipped piece at (0, 0), of its limb's size, and it has no matrix.
 * - On each tick, the parts' limb numbers rise, or rise in two runs (a pull mask).
 * - In one animation, a limb's blocks fit one page, with a clear block if it is ever absent.
 * - Every frame is the same as the one before it or the one after it. */
typedef struct {
    int count; /* 0 unless the target is libgeds */
    int width[STOCK_MAX_LIMBS], height[STOCK_MAX_LIMBS];
} StockLimbs;

typedef struct {
    StockLimbs stock;
    int bpp; /* 4 or 8 */
    int boundary;
    double scale;

    /* Entries first_color to first_color + color_count - 1 are in use. At 4bpp those are whole
     * banks of 16, and a piece's bank b is entries 16 b to 16 b + 15. */
    uint16_t colors[PALETTE_ENTRIES];
    int first_color, color_count;
    bool fixed_palette; /* the indices were asked for, so the player keeps them where they are */
    LIST(Recolour) recolours;

    /* When streamed, the blocks of any one tick fit `stream_bytes` of VRAM with any skins, each
     * piece counted apart and padded to `boundary`. */
    bool streamed;
    int stream_bytes;
    const TileCode *code; /* NULL unless the blocks are compressed, which needs `streamed` */
    bool has_triples;     /* the commands may be TRIPLE, which only plays where there is a `code` */

    LIST(Block) blocks;
    LIST(PackedPicture) pictures;
    LIST(Matrix) matrices;
    LIST(PackedAnimation) animations;
    LIST(Rounding) roundings;
    Vocabulary vocabulary;
} Packed;

/* Appends an animation, and returns its frames, which are empty. */
static inline PackedFrame *packed_add_animation(Arena *arena, Packed *packed, Track track) {
    PackedFrame *frames = NEW_ARRAY(arena, PackedFrame, track.tick_count);
    *PUSH(arena, &packed->animations) = (PackedAnimation){frames, track};
    return frames;
}

#endif
