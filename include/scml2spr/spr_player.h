/* Plays scml2spr's .spr files on the Nintendo DS. Copy this file and spr_player.c into a project.
 * MIT licence. The manual is docs/player.md.
 *
 *     SprConfig config;
 *     spr_config_init(&config, SPR_MAIN_SCREEN);
 *     spr_stage_init(&stage, &config);          // an SprStage for each screen
 *     spr_open(&file, hero_spr, hero_spr_size); // an SprFile: the bytes, checked where they lie
 *     spr_load(&stage, &sheet, &file);          // an SprSheet: its tiles and palette in VRAM
 *     spr_add(&sheet, &hero);                   // any number of SprCharacters
 *     spr_play(&hero, HERO_ANIM_WALK);
 *     for (;;) {
 *         spr_update(&stage);
 *         wait_for_vblank();
 *         spr_commit(&stage);
 *     }
 *
 * The caller owns every struct, and must not move or copy one that is in use. Fields below a line
 * that says "private" may change in any release. Positions are screen pixels, y down.
 *
 * Define SPR_NO_STOCK when compiling spr_player.c to leave out `--target geds` files, and
 * SPR_CHARACTER_ROOM (see there) to make characters smaller. */
#ifndef SCML2SPR_SPR_PLAYER_H
#define SCML2SPR_SPR_PLAYER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SPR_FORMAT_MAJOR = 2, /* a file with a higher one is refused */
    SPR_FORMAT_MINOR = 0,
    SPR_OAM_ENTRIES = 128,
    SPR_OAM_MATRICES = 32,
    SPR_MAX_SLOTS = 128,
    SPR_MAX_IDS = 32, /* of each: skins, kept limbs, boxes, points, tags, variables */
    SPR_MAX_AIMS = 4, /* bones named with `--aim`, which are the first kept limbs */
    SPR_SHAPES = 12,
    SPR_FULL_TINT = 16,
    SPR_ONE = 256, /* 1.0 in `speed` and `pace` */
    SPR_NONE = -1
};

/* Later releases may add errors. */
typedef enum {
    SPR_OK = 0,
    SPR_ERROR_ALIGNMENT,    /* the data, or a chunk in it, is not at a multiple of 4 */
    SPR_ERROR_TRUNCATED,    /* a chunk runs past the end of the file */
    SPR_ERROR_VERSION,      /* the file needs a newer player */
    SPR_ERROR_MISSING,      /* a chunk is absent: perhaps this is not a .spr */
    SPR_ERROR_CHUNK,        /* a chunk's counts disagree with its size, or with another chunk */
    SPR_ERROR_REFERENCE,    /* a table or command points at something that is not there */
    SPR_ERROR_ANIMATION,    /* an animation is out of order, or has no tick or no ending */
    SPR_ERROR_ARGUMENT,     /* a configuration or an id is out of range */
    SPR_ERROR_VRAM,         /* no room in the stage's VRAM */
    SPR_ERROR_PALETTE,      /* no room in the stage's palettes */
    SPR_ERROR_EXT_PALETTES, /* a skin or tint needs extended palettes, `--bpp 4` or `--stream` */
    SPR_ERROR_CONFIG,       /* the config skipped `spr_config_init`, and could show nothing */
    SPR_ERROR_ROOM,         /* SPR_CHARACTER_ROOM is too small for this file */
    SPR_ERROR_DECODING /* a compressed file needs `spr_enable_decoding`, or more memory there */
} SprError;

const char *spr_error_text(SprError error);

/* ---- Files ---------------------------------------------------------------------------------- */

typedef enum {
    SPR_NAME_ENTITY,
    SPR_NAME_ANIMATION,
    SPR_NAME_LIMB, /* those named with `--keep`, and the bones of `--aim` with their limbs */
    SPR_NAME_SKIN,
    SPR_NAME_BOX,
    SPR_NAME_POINT,
    SPR_NAME_EVENT,
    SPR_NAME_SOUND,
    SPR_NAME_TAG,
    SPR_NAME_VARIABLE,
    SPR_NAME_VARIABLE_TYPE, /* "int", "float" or "string", for each variable */
    SPR_NAME_STRING,        /* the values of string variables */
    SPR_NAME_KINDS
} SprNameKind;

typedef struct {
    const uint32_t *words;
    uint32_t count;
} SprTable;

typedef struct {
    int animation_count;
    int bpp;               /* 4 or 8 */
    int boundary;          /* the tile boundary that it was planned for; any other works too */
    int color_count;       /* palette entries that it takes */
    bool streamed;         /* each character has VRAM of its own, filled as it plays */
    bool stock;            /* made by `--target geds`; such a file is always streamed */
    bool compressed;       /* made by `--compress`; see `spr_enable_decoding` */
    uint32_t error_offset; /* after a failed `spr_open`: the byte at fault */

    /* private */
    bool opened, fixed_palette;
    const uint8_t *data, *first_animation, *first_page;
    int first_color, slot_count, id_count;
    unsigned page_count;
    SprTable tables[9];
    uint32_t aims; /* 1 << id for each bone that can be aimed */
    uint32_t first_tile[SPR_SHAPES], block_count[SPR_SHAPES], stream_bytes[4];
} SprFile;

/* Checks every byte that will ever be followed. `data` is 4-aligned and must outlive `file`. */
SprError spr_open(SprFile *file, const void *data, size_t size);
int spr_name_count(const SprFile *file, SprNameKind kind);
/* UTF-8, or "" where the file has none. */
const char *spr_name(const SprFile *file, SprNameKind kind, int id);
/* At that boundary: what `spr_load` takes, or for a streamed file what each `spr_add` takes. */
uint32_t spr_vram_bytes(const SprFile *file, int boundary);
/* The least SPR_CHARACTER_ROOM that plays the file. */
uint32_t spr_room_bytes(const SprFile *file);

/* ---- Stages --------------------------------------------------------------------------------- */

typedef enum { SPR_MAIN_SCREEN, SPR_SUB_SCREEN } SprScreen;

/* The part of one screen's hardware that is the player's. It writes nowhere else. Always start
 * from `spr_config_init`. The pointers are to the start of each memory, not of the range. */
typedef struct {
    volatile void *oam; /* the hardware's, or a copy in RAM such as libnds' oamMain.oamMemory */
    int first_entry, entry_count;   /* 0, 128 */
    int first_matrix, matrix_count; /* 0, 32 */
    int dma_channel;                /* 3; has no effect, as the player uses no DMA */

    volatile void *vram;
    uint32_t vram_offset, vram_bytes; /* 0, 128 KB; cut down to what the boundary can reach */
    int boundary;                     /* 128; as set in DISPCNT: 32, 64, 128 or 256 */

    volatile void *palette;
    int first_color, color_count; /* 0, 256 */

    /* Give a count when DISPCNT has extended OBJ palettes on: 8bpp files then take a slot each. To
     * fill one, `spr_commit` writes 0x80 to `ext_control` (unless it is NULL), copies to
     * `ext_palettes`, and writes `ext_mapping`. The defaults are for bank F (main) and I (sub). */
    int first_ext_slot, ext_slot_count; /* 0, 0 */
    volatile void *ext_palettes;
    volatile uint8_t *ext_control;
    uint8_t ext_mapping;

    /* private */
    uint16_t signature;
} SprConfig;

/* A private record of some VRAM or palette entries in use. */
typedef struct SprClaim {
    struct SprClaim *next;
    uint32_t start, size;
    bool dirty;
    const SprFile *file;
    uint32_t first_color, skins;
    uint32_t tint; /* the colour | sixteenths << 16, or 0 for none */
} SprClaim;

/* One OBJ before clipping, for tools. */
typedef struct {
    int slot;
    int x, y, width, height; /* its box on the screen */
    bool affine, half;
    uint32_t matrix[2]; /* PA | PB << 16 and PC | PD << 16 */
    uint32_t bytes;     /* of VRAM */
    int shape, block;   /* which of the file's blocks it shows */
} SprTrace;

/* Private: an OAM entry's attributes 0 and 1, and its attribute 2. */
typedef struct {
    uint32_t first, second;
} SprEntry;

/* Private: consecutive entries that go to OAM together. */
typedef struct {
    int order;
    int8_t list; /* an SprDepth, or one higher for pulled limbs */
    uint8_t first, end;
} SprRun;

/* Private: one OBJ shape of a sheet. */
typedef struct {
    uint32_t attributes; /* 0 and 1, with the corner's place from the centre */
    /* The first tile | tile numbers a block << 16 if it is resident, or << 24 if it is streamed. */
    uint32_t tiles;
    const uint32_t *blocks; /* in the file */
    uint16_t words, stride; /* of a block, and from one block's number to the next */
} SprShape;

typedef struct SprCharacter SprCharacter;
typedef struct SprSheet SprSheet;

typedef struct {
    /* What the last `spr_draw` used, and how many characters it had no room for. */
    int entries_used, matrices_used, left_out;
    uint32_t uploaded; /* bytes of tiles that the last `spr_commit` streamed */

    /* private */
    SprCharacter *characters;
    SprClaim *vram_claims, *palette_claims;
    unsigned shift, first_tile, end_tile, frame, run_count;
    bool has_uploads; /* some character that was drawn is streamed */
    SprConfig config;
    /* Only `spr_tint` names the function, so only its callers link it. */
    void (*write_tinted_colors)(const SprClaim *claim, volatile void *colors);
    /* Likewise, only `spr_enable_decoding` names these two. */
    bool (*claim_decoded)(SprCharacter *character, const SprSheet *sheet);
    void (*decode_streams)(const SprCharacter *character);
    uint8_t *decoded_start, *decoded_end;
    void (*trace)(void *context, const SprTrace *obj); /* never called on the console */
    void *trace_context;
    uint8_t matrix_heads[SPR_OAM_MATRICES], matrix_links[SPR_OAM_MATRICES];
    uint32_t matrices[SPR_OAM_MATRICES][2];
    SprRun runs[SPR_OAM_ENTRIES];          /* front to back */
    SprEntry entries[SPR_OAM_ENTRIES + 1]; /* in the order of their characters, and a spare */
} SprStage;

/* A file on a stage: its tiles and palette. All private. */
struct SprSheet {
    SprStage *stage;
    const SprFile *file;
    SprClaim vram, palette;
    SprShape shapes[SPR_SHAPES];
};

void spr_config_init(SprConfig *config, SprScreen screen);
/* Also empties a stage that was in use. Touches no hardware. A config that was filled in by hand is
 * refused only if it could show nothing. */
SprError spr_stage_init(SprStage *stage, const SprConfig *config);
/* Lets the stage play compressed files, once `spr_stage_init` has emptied it. Each such character
 * takes `spr_vram_bytes` of `memory`, which is 4-aligned, is in main RAM, and stays the stage's.
 * `spr_draw` decodes into it. A game that never calls this links no decoder. */
SprError spr_enable_decoding(SprStage *stage, void *memory, size_t bytes);
/* Copies the tiles now; the palette follows at the next `spr_commit`. */
SprError spr_load(SprStage *stage, SprSheet *sheet, const SprFile *file);
/* Frees the sheet's VRAM and palette, and removes its characters. */
void spr_unload(SprSheet *sheet);

/* `spr_step` for every character, then `spr_draw`. Call it once a frame. */
int spr_update(SprStage *stage);
/* Builds the shadow OAM. Returns how many characters were left out for want of entries or
 * matrices; those added first are served first, whatever their `depth` and `order`. */
int spr_draw(SprStage *stage);
/* In vblank: sends the shadow OAM, and the tiles and palettes that changed. */
void spr_commit(SprStage *stage);

/* ---- Characters ----------------------------------------------------------------------------- */

typedef enum { SPR_DEPTH_BACK = -1, SPR_DEPTH_NORMAL = 0, SPR_DEPTH_FRONT = 1 } SprDepth;

typedef enum {
    SPR_MOTION_NONE,   /* moves are reported in `moved_x` and `moved_y`, and x and y stay */
    SPR_MOTION_DRIVEN, /* the animation moves the character */
    SPR_MOTION_PACED   /* so it does here, but each move waits until `pace` has covered it */
} SprMotion;

typedef enum { SPR_END_DONE, SPR_END_LOOP, SPR_END_POP } SprEnding;
typedef enum { SPR_CUE_EVENT, SPR_CUE_SOUND } SprCueKind;

typedef struct {
    SprCueKind kind;
    int id;
    int volume, pan; /* sounds: 0 to 127; a pan of 64 is the middle, and is mirrored */
} SprCue;

/* From (left, top) up to but not including (right, bottom). */
typedef struct {
    int left, top, right, bottom;
} SprBox;

typedef struct {
    int x, y;
    uint16_t angle; /* anticlockwise; 65536 is a full turn */
} SprPoint;

/* The bytes that each character has for its pose. The default plays any file. To save memory,
 * define it as the largest HERO_ROOM_BYTES in the game's generated headers, alike in every source
 * file that includes this one. spr_player.c needs no such definition. */
#ifdef SPR_CHARACTER_ROOM
#define spr_add(sheet, character) spr_add_sized(sheet, character, sizeof(SprCharacter))
#else
#define SPR_CHARACTER_ROOM 4368
#endif

/* Private: one part of the pose. */
typedef struct {
    uint8_t mode, limb; /* the kept limb's id + 1, or 0 */
    uint16_t style;
    uint16_t pictures[2]; /* plain and turned; a stock limb's second is its block's first tile */
    int16_t x, y;
    uint16_t matrix; /* or a stock limb's shape and flips, as the high half of a piece's word */
    uint16_t tile;   /* where it is streamed to */
} SprSlot;

/* Private: the VRAM that a streamed slot has, and what is in it. */
typedef struct {
    uint32_t look;
    uint16_t tile, capacity;
    bool dirty;     /* VRAM does not have it yet */
    bool undecoded; /* nor does the character's decoded copy */
} SprStream;

/* Private: an anticlockwise turn, with 1.0 as 1 << 14. */
typedef struct {
    int16_t cos, sin;
    uint16_t angle;
} SprTurn;

typedef struct SprPen SprPen;

/* What every frame uses comes first, where it takes the fewest lines of the cache, and where Thumb
 * code reaches it in one instruction. */
struct SprCharacter {
    /* Yours to set at any time after `spr_add`, which gives the defaults. */
    int x, y;            /* of the rig's origin */
    bool mirrored;       /* pictures, moves, boxes and points, about the origin */
    bool hidden, paused; /* a hidden character still plays */
    bool translucent;    /* every OBJ blends with the background */
    SprDepth depth;
    SprMotion motion;

    /* Yours to read. */
    bool finished;       /* a one-shot has shown its last tick, or backwards its first */
    bool in_transition;  /* `animation` will hand over to `state` */
    bool left_out;       /* the last `spr_draw` had no room for it */
    bool free_x, free_y; /* the animation leaves this axis to the game */

    /* private */
    bool fresh, has_moves, drawn, rewound;
    SprCharacter *next;
    SprSheet *sheet;
    const uint32_t *word;
    SprSlot *slots;
    SprStream *streams;
    int hold, clock;

    /* Yours to read. */
    int tick;             /* of `animation` */
    int moved_x, moved_y; /* by the last step */

    /* Yours to set. */
    int speed; /* ticks a step, times SPR_ONE (the default), up to 64 * SPR_ONE either way */
    /* Called once for each event and sound that is passed forwards, from inside `spr_step` (or
     * `spr_play`, for tick 0). It may play or seek, but must not add or remove characters. */
    void (*on_cue)(SprCharacter *character, const SprCue *cue);
    int order;           /* within its depth list, higher is in front; of equals, the first added */
    int priority;        /* the hardware's, against backgrounds: 0 to 3 */
    uint32_t pulled;     /* 1 << id for each kept limb to draw ahead of the front list */
    uint32_t flickering; /* 1 << id for each kept limb to show on every other frame */
    uint32_t hidden_limbs; /* 1 << id for each kept limb not to show */

    /* private */
    const uint32_t *pictures, *pieces;
    uint8_t *decoded; /* for a compressed file: its VRAM, as it will be after `spr_commit` */
    uint16_t banks[16];

    /* Yours to read. */
    int animation;  /* what is showing; it and `tick` are SPR_NONE before the first `spr_play` */
    int state;      /* what plays once a transition is over, or SPR_NONE */
    uint32_t skins; /* 1 << id for each that is worn */

    /* Yours to set. */
    int pace; /* SPR_MOTION_PACED: pixels a step, times SPR_ONE; the sign is ignored */
    void *user;

    /* private */
    const uint32_t *first_word;
    unsigned distance;
    int carry[2];
    uint32_t pull_mask, stream_end, mark_count;
    /* NULL unless a bone is turned. Only `spr_aim` names the function, so only its callers link it.
     */
    SprEntry *(*draw_aimed)(SprPen *pen, SprEntry *entry, const SprSlot *slot);
    SprTurn turns[SPR_MAX_AIMS];
    SprClaim vram, palette;
    uint32_t room[(SPR_CHARACTER_ROOM + 3) / 4]; /* must be last: marks, slots and streams */
};

/* Puts a character on the sheet's stage, behind those already there. It shows nothing until
 * `spr_play`. One that is on a stage must be removed before it is added again. */
SprError(spr_add)(SprSheet *sheet, SprCharacter *character);
/* What `spr_add` stands for when SPR_CHARACTER_ROOM is defined. `size` is the character's. */
SprError spr_add_sized(SprSheet *sheet, SprCharacter *character, size_t size);
void spr_remove(SprCharacter *character);
/* Makes it the first of its stage: the last to be left out, and in front of its equals. */
void spr_raise(SprCharacter *character);
/* Wears the skins in the mask. On failure the character keeps those that it had. */
SprError spr_set_skins(SprCharacter *character, uint32_t skins);
/* Mixes its colours towards an RGB555 one: 0 sixteenths is no tint, and SPR_FULL_TINT is that
 * colour alone. A tint takes a copy of the palette. On failure nothing changes. */
SprError spr_tint(SprCharacter *character, uint16_t color, int sixteenths);
/* Turns an `--aim` bone, with all that hangs from it, by `angle` from wherever the animation has
 * it. 65536 is a full turn, anticlockwise unless mirrored. It lasts until the next call. */
SprError spr_aim(SprCharacter *character, int bone, int angle);
/* The angle for `spr_aim` that points the bone at a place on the screen, on this tick: -32768 to
 * 32767. 0 if the bone is absent. */
int spr_aim_towards(const SprCharacter *character, int bone, int x, int y);

/* Makes `animation` the state and shows its tick 0, unless it is the state already. An animation
 * that ends in pop is a transition instead: it plays once, and then the state starts again. */
SprError spr_play(SprCharacter *character, int animation);
/* Makes `state` the state, and first plays `transition` once, however that ends. A transition that
 * is playing already is not restarted. */
SprError spr_play_via(SprCharacter *character, int transition, int state);
void spr_restart(SprCharacter *character);
/* Shows that tick of the animation, with no cue and no move. Past the end, a loop goes round and
 * any other holds its last tick. */
SprError spr_seek(SprCharacter *character, int tick);
/* One frame's worth of playing. For games that act between stepping and `spr_draw`. */
void spr_step(SprCharacter *character);
/* The length in ticks, or 0 if there is no such animation. `ending` may be NULL. */
int spr_animation_ticks(const SprFile *file, int animation, SprEnding *ending);

/* These give screen positions, and return false for what is absent on this tick. */
bool spr_body(const SprCharacter *character, SprBox *box);
bool spr_box(const SprCharacter *character, int id, SprBox *box);
bool spr_point(const SprCharacter *character, int id, SprPoint *point);
bool spr_limb(const SprCharacter *character, int id, SprPoint *pivot);
/* 1 << id for each tag in force. */
uint32_t spr_tags(const SprCharacter *character);
/* The integer, the float times 65536, or the id of the string. */
int32_t spr_variable(const SprCharacter *character, int id);

static inline bool spr_boxes_overlap(const SprBox *a, const SprBox *b) {
    return a->left < b->right && b->left < a->right && a->top < b->bottom && b->top < a->bottom;
}

#ifdef __cplusplus
}
#endif
#endif

/* ---- The format: for spr_player.c and the converter, not for games -------------------------- */
#if defined(SPR_WITH_FORMAT) && !defined(SCML2SPR_SPR_FORMAT_H)
#define SCML2SPR_SPR_FORMAT_H

#define SPR_TAG(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (c) << 16 | (uint32_t)(d) << 24)

/* Every command: C(name, first top byte, how many top bytes, notation, operands), where an operand
 * is F(name, lowest bit, bits, kind) and $n in the notation is operand n, in hexadecimal. Bits from
 * 32 up are in the words that follow. The table is searched in order, commonest first. */
/* clang-format off */
#define SPR_LIMB_FIELD(F) F(limb, 16, 8, LIMB)
#define SPR_SLOT_FIELD(F) F(slot, 16, 8, SLOT)
#define SPR_PAIR_FIELDS(F, kind) F(x, 8, 8, kind) F(y, 0, 8, kind)
#define SPR_STEP_FIELDS(F) F(dx, 6, 6, INT) F(dy, 0, 6, INT)
#define SPR_SMALL_STEP_FIELDS(F, at) F(change, (at) + 6, 9, INT) F(dx, (at) + 3, 3, INT) F(dy, at, 3, INT)
#define SPR_POINT_FIELDS(F) F(id, 16, 8, ID) F(x, 32, 16, INT) F(y, 48, 16, INT) F(angle, 0, 16, UINT)
#define SPR_BOX_FIELDS(F) F(left, 32, 16, INT) F(top, 48, 16, INT) F(right, 64, 16, INT) F(bottom, 80, 16, INT)
#define SPR_COMMANDS(C, F) \
    C(SHOW_STEP, 0x80, 64, ".p$0=$1 by $2,$3", F(slot, 24, 6, SLOT) F(picture, 12, 12, PICTURE) SPR_STEP_FIELDS(F)) \
    C(TURN_STEP, 0xC0, 64, ".a$0=$1 by $2,$3", F(slot, 24, 6, SLOT) F(matrix, 12, 12, MATRIX) SPR_STEP_FIELDS(F)) \
    C(DELAY,     0x01, 1, "!$0", F(ticks, 0, 8, UINT)) \
    C(TRIPLE,    0x76, 2, ".p$0+=$1 by $2,$3 skip $4 +=$5 by $6,$7 skip $8 +=$9 by $a,$b", F(slot, 19, 6, SLOT) SPR_SMALL_STEP_FIELDS(F, 0) \
        F(skip, 15, 2, UINT) SPR_SMALL_STEP_FIELDS(F, 32) F(skip, 17, 2, UINT) SPR_SMALL_STEP_FIELDS(F, 47)) \
    C(DRESS,     0x50, 16, ".t$0=$1 style $2", F(slot, 22, 6, SLOT) F(picture, 10, 12, PICTURE) F(style, 0, 10, HEX)) \
    C(PLACE,     0x60, 16, ".q$0=$1,$2", F(slot, 22, 6, SLOT) F(x, 11, 11, INT) F(y, 0, 11, INT)) \
    C(SHOW,      0x40, 1, ".p$0=$1", SPR_SLOT_FIELD(F) F(picture, 0, 16, PICTURE)) \
    C(TURN,      0x41, 1, ".a$0=$1", SPR_SLOT_FIELD(F) F(matrix, 0, 16, MATRIX)) \
    C(TURNED,    0x42, 1, ".t$0=$1", SPR_SLOT_FIELD(F) F(picture, 0, 16, PICTURE)) \
    C(STYLE,     0x43, 1, ".style$0=$1", SPR_SLOT_FIELD(F) F(style, 0, 16, HEX)) \
    C(X,         0x44, 1, ".x$0=$1", SPR_SLOT_FIELD(F) F(x, 0, 16, INT)) \
    C(Y,         0x45, 1, ".y$0=$1", SPR_SLOT_FIELD(F) F(y, 0, 16, INT)) \
    C(KEEP,      0x46, 1, ".keep$0=$1", SPR_SLOT_FIELD(F) F(limb, 0, 8, INT)) \
    C(HIDE,      0x47, 1, ".hide$0=$1", SPR_SLOT_FIELD(F) F(mask, 0, 16, HEX)) \
    C(CARRY,     0x48, 1, ".carry$0=$1", F(axis, 16, 1, UINT) F(fraction, 0, 16, INT)) \
    C(ABSENT,    0x49, 1, ".absent$1=$0", F(id, 16, 8, ID) F(kind, 0, 2, UINT)) \
    C(EVENT,     0x4A, 1, "!event $0", F(id, 0, 16, UINT)) \
    C(POINT,     0x70, 1, ".point$0=$1,$2 angle $3", SPR_POINT_FIELDS(F)) \
    C(PIVOT,     0x71, 1, ".pivot$0=$1,$2 angle $3", SPR_POINT_FIELDS(F)) \
    C(VARIABLE,  0x72, 1, ".var$0=$1", F(id, 16, 8, ID) F(value, 32, 32, INT)) \
    C(TAGS,      0x73, 1, ".tags=$0", F(mask, 32, 32, HEX)) \
    C(SOUND,     0x74, 1, "!sound $0 volume $1 pan $2", F(id, 0, 16, UINT) F(volume, 32, 7, UINT) F(pan, 40, 7, UINT)) \
    C(AIM,       0x75, 1, ".aim$0=$1 mask $2", F(id, 16, 8, ID) F(kind, 0, 2, UINT) F(mask, 32, 32, HEX)) \
    C(HIT_BOX,   0x78, 1, ".box$0=$1,$2,$3,$4", F(id, 16, 8, ID) SPR_BOX_FIELDS(F)) \
    C(BODY,      0x79, 1, ":body=$0,$1,$2,$3", SPR_BOX_FIELDS(F)) \
    C(DONE,      0x00, 1, "!done", ) \
    C(LOOP,      0x02, 1, "!loop", ) \
    C(POP,       0x03, 1, "!pop", ) \
    C(CHECK,     0x04, 1, "!check $0", F(value, 0, 24, HEX)) \
    C(LOOP_IF,   0x05, 1, "!loopif $0", F(value, 0, 24, HEX)) \
    C(BRANCH,    0x06, 2, "!branch$0 $1", F(kind, 24, 1, UINT) F(value, 0, 24, HEX)) \
    C(LIMBS,     0x10, 1, ":limbs=$0", F(count, 0, 16, UINT)) \
    C(PAGE,      0x11, 1, ":page$0=$1", SPR_LIMB_FIELD(F) F(page, 0, 16, UINT)) \
    C(BOX,       0x12, 1, ":box=$0,$1", F(width, 8, 8, UINT) F(height, 0, 8, UINT)) \
    C(ORIGIN,    0x13, 1, ":origin=$0,$1", SPR_PAIR_FIELDS(F, INT)) \
    C(SPRNO,     0x20, 1, ".s$0=$1", SPR_LIMB_FIELD(F) F(sprite, 0, 16, HEX)) \
    C(COORDS,    0x21, 1, ".c$0=$1,$2", SPR_SLOT_FIELD(F) SPR_PAIR_FIELDS(F, INT)) \
    C(MOVE,      0x22, 1, ".move$0=$1,$2", F(limb, 16, 8, UINT) SPR_PAIR_FIELDS(F, INT)) \
    C(MOVE_TO,   0x23, 1, ".m=$0,$1", SPR_PAIR_FIELDS(F, MOVE) F(axes, 16, 8, HEX)) \
    C(PULL,      0x24, 1, ".pull=$0", F(mask, 0, 16, HEX)) \
    C(AREAS,     0x25, 1, ".areas=$0", F(mask, 0, 16, HEX)) \
    C(PROPS,     0x26, 1, ".props=$0", F(value, 0, 24, HEX)) \
    C(EDITOR,    0x30, 16, "// editor $0", F(note, 0, 28, HEX))
/* clang-format on */

#define SPR_OPCODE_ROW(name, first, span, notation, operands) SPR_OP_##name = (first),
#define SPR_NO_FIELD(name, shift, bits, kind)
typedef enum { SPR_COMMANDS(SPR_OPCODE_ROW, SPR_NO_FIELD) } SprOpcode;

/* Top bytes 0x70 to 0x77 take one more word and 0x78 to 0x7F two, whether known or not. */
static inline unsigned spr_command_words(uint32_t word) {
    return word >> 28 == 7 ? 2 + (word >> 27 & 1) : 1;
}

enum {
    SPR_STOCK_LIMBS = 12,
    /* A move-to's `axes`. An axis that is not named is the `*` of `move 2 *`. */
    SPR_AXES = 0xF0,
    SPR_AXIS_X = 1,
    SPR_AXIS_Y = 2,
    SPR_SPRNO_FLIP_X = 1 << 14,
    SPR_SPRNO_FLIP_Y = 1 << 15,

    /* A slot's style. Its low 8 bits say which pieces are double size. */
    SPR_STYLE_FLIP_X = 1 << 8,
    SPR_STYLE_HALF = 1 << 9,
    SPR_STYLE_FLIP_Y = 1 << 10,

    /* A piece's second word: the block in its low half, then these. */
    SPR_PIECE_BANK_SHIFT = 16,
    SPR_PIECE_SHAPE_SHIFT = 20,
    SPR_PIECE_FLIP_X = 1 << 28,
    SPR_PIECE_FLIP_Y = 1 << 29,
    SPR_PIECE_HALF = 1 << 26,

    /* A look is its first piece << 8 | how many. In PICT, bit 31 marks an index into LOOK. */
    SPR_LOOK_SHIFT = 8,

    /* HEAD, in words. */
    SPR_HEAD_FLAGS = 0,  /* bits 0-1: the boundary is 32 << this; bit 2: fixed palette */
    SPR_HEAD_COLORS = 1, /* first | count << 16 */
    SPR_HEAD_STREAM = 2, /* a character's VRAM, at each of the four boundaries */
    SPR_HEAD_BLOCKS = 6, /* how many of each shape */
    SPR_HEAD_WORDS = 18,
    SPR_HEAD_FIXED_PALETTE = 4,

    /* HUF8 and HUF4: the decoder's tables follow the directory, and may be read this far. */
    SPR_CODE_TABLE_WORDS = 1024,
    SPR_CODE_READ_AHEAD = 4, /* bytes, beyond a block's raw size */
    SPR_BLOCK_IS_RAW = 1,    /* in a directory entry, whose other bits are an offset */

    /* NAME, in bytes: u16 major, u16 minor, the scale as a double, a u16 for each list. */
    SPR_NAME_SCALE = 4,
    SPR_NAME_COUNTS = 12,
    SPR_NAME_TEXT = 36
};

/* Writes the tiles of one block of a compressed file. */
void spr_decode_block(const SprFile *file, unsigned shape, unsigned block, void *tiles);

/* SprSlot.mode */
enum { SPR_SLOT_HIDDEN, SPR_SLOT_PLAIN, SPR_SLOT_TURNED };

/* What a command marks, and the `kind` of ABSENT and AIM. */
enum { SPR_MARK_POINT, SPR_MARK_PIVOT, SPR_MARK_VARIABLE, SPR_MARK_BOX, SPR_MARK_OTHER };

/* The places in SprFile.tables. */
enum {
    SPR_TABLE_NAMES,
    SPR_TABLE_HEAD,
    SPR_TABLE_COLORS,
    SPR_TABLE_PICTURES,
    SPR_TABLE_LOOKS,
    SPR_TABLE_PIECES,
    SPR_TABLE_MATRICES,
    SPR_TABLE_RECOLORS,
    SPR_TABLE_TILES
};

/* In pixels, by the hardware's shape * 4 + size. */
#define SPR_SHAPE_WIDTHS 8, 16, 32, 64, 16, 32, 32, 64, 8, 8, 16, 32
#define SPR_SHAPE_HEIGHTS 8, 16, 32, 64, 8, 8, 16, 32, 16, 32, 32, 64

#endif
