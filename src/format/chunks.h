/* The chunks of any .spr, however damaged. Every byte of the file is in one chunk or is stray.
 *
 * libgeds reads the chunks that it knows by their own counts and ignores their size fields, and
 * files exist that rely on it. So does this, unless only the size field leads to another chunk. */
#ifndef FORMAT_CHUNKS_H
#define FORMAT_CHUNKS_H

#include "base/bytes.h"
#include "base/names.h"

enum { CHUNK_HEADER_BYTES = 8, NO_PAGE = -1, SPR_FILE_LIMIT = 256 << 20 };

typedef enum {
    CHUNK_OTHER,
    CHUNK_PALETTE,    /* CMAP */
    CHUNK_TILES,      /* TILE, VILE, XILE, YILE, ZILE */
    CHUNK_COMPRESSED, /* HUF8, HUF4 */
    CHUNK_PAGE,       /* BLCK */
    CHUNK_FREE_LIST,  /* FREE */
    CHUNK_ANIMATION,  /* ANIM */
    CHUNK_NAMES       /* NAME, which only our files have */
} ChunkKind;

typedef struct {
    ChunkKind kind;
    char tag[5]; /* with '?' for a byte that cannot be printed */
    size_t offset;
    uint32_t declared; /* its size field */
    Bytes whole;       /* as it is in the file, from its tag on */
    Bytes payload;
    const char *flaw; /* what is wrong with it, or NULL */

    /* Colours, tiles, blocks, directory entries, free tiles or words: those that are really there.
     */
    Bytes items;
    int count;
    uint32_t slot;     /* the palette slot, tile set or animation number */
    int width, height; /* of a page's blocks, in tiles */
    int page;          /* the number that libgeds gives it, or NO_PAGE */
} Chunk;

typedef struct {
    LIST(Chunk) chunks;
    Bytes stray; /* what follows the last chunk */
    size_t size;

    /* From the NAME chunk, if there is one. */
    bool named;
    int major, minor;
    Names animation_names;
} ChunkFile;

/* The result points into `spr`. False if it does not even start with a chunk. */
bool chunks_try_read(Arena *arena, Bytes spr, ChunkFile *file);
bool chunks_read(Arena *arena, const char *path, Bytes spr, ChunkFile *file, Report *report);

/* The first chunk with this tag, or NULL. */
const Chunk *chunks_find(const ChunkFile *file, const char *tag);
/* The name of an ANIM chunk's animation, or NULL. */
const char *chunks_animation_name(const ChunkFile *file, const Chunk *animation);

#endif
