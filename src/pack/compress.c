/* Lambda is the weighted squared error that one bit is worth. The code is trained, and lambda is
 * found, on a sample of the blocks; only then are they all quantised. */
#include "pack/compress.h"

#include "base/parallel.h"
#include "format/tile_chunk.h"
#include "pack/raw_blocks.h"
#include "tiles/code_design.h"
#include "tiles/trellis.h"

enum {
    SAMPLE_BYTES = 64 * KB,
    TRAINING_ROUNDS = 2, /* before the search for lambda, each step of which is another */
    SEARCH_STEPS = 3
};

/* For a pixel that is shown as often as the file's average. At the usual lambda, a byte spent on
 * colours removes as much error as one spent on more pictures. At the lowest the error is a
 * fraction of a colour step, and past the highest it shows as streaks. */
#define USUAL_LAMBDA 75.0F
#define LOWEST_LAMBDA 4.0F
#define HIGHEST_LAMBDA 180.0F
/* Near the usual lambda, bytes fall about as this root of it. */
enum { LAMBDA_ROOT = 7 };
/* The share of the room that is aimed at, since the sample is a little off. */
#define AIM 0.99F
/* A sample that is this far over even at the end of the search is not worth confirming. */
#define HOPELESS 1.15F

/* Some blocks, before and after the trellis. */
typedef struct {
    Block *given, *chosen;
    int count;
    int bytes; /* uncompressed */
} Batch;

typedef struct {
    Arena *arena;
    Packed *packed;
    int threads;
    float mean_weight, lambda;
    const TileWriter *writer;
    Trellis trellis;
    Batch *batch; /* the one that the threads are working on */
} Compressor;

static float mean_weight(const Packed *packed) {
    double weight = 0, pixels = 0;
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++)
        for (int i = 0; block->source.colours && i < block->width * block->height; i++) {
            if (!block->pixels[i]) continue;
            weight += block->source.weights[i];
            pixels++;
        }
    return pixels > 0 ? (float)(weight / pixels) : 0;
}

/* The uncompressed size of the blocks that are left raw, or of the others. */
static int tile_bytes(const Packed *packed, bool raw) {
    int bytes = 0;
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++)
        if (block->is_raw == raw) bytes += block_bytes(block, packed->bpp);
    return bytes;
}

/* One in `stride` of the blocks that are not raw. The chosen pixels are a copy of the given. */
static Batch batch_create(Arena *arena, const Packed *packed, int stride) {
    Batch batch = {NEW_ARRAY(arena, Block, packed->blocks.count),
                   .chosen = NEW_ARRAY(arena, Block, packed->blocks.count)};
    uint32_t scatter = 0;
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++) {
        scatter += 0x9E3779B9U; /* blocks come in regular runs, which a plain stride would follow */
        if (scatter > UINT32_MAX / stride || block->is_raw) continue;
        batch.bytes += block_bytes(block, packed->bpp);
        batch.given[batch.count] = batch.chosen[batch.count] = *block;
        batch.chosen[batch.count++].pixels =
            arena_copy(arena, block->pixels, (size_t)block->width * block->height, 1);
    }
    return batch;
}

static void train(Compressor *compressor, const Batch *batch) {
    Packed *packed = compressor->packed;
    packed->code = code_design(compressor->arena, batch->chosen, batch->count, packed->bpp);
    compressor->writer = tile_writer_create(compressor->arena, packed->code);
    trellis_init(&compressor->trellis, compressor->writer, packed->colors, packed->bpp);
}

static void quantise_block(void *context, int index, const Worker *worker) {
    (void)worker;
    const Compressor *compressor = context;
    trellis_choose(&compressor->trellis, &compressor->batch->given[index],
                   compressor->lambda * compressor->mean_weight,
                   compressor->batch->chosen[index].pixels);
}

static void quantise_batch(Compressor *compressor, Batch *batch) {
    compressor->batch = batch;
    parallel_for(compressor->arena, compressor->threads, batch->count, quantise_block, compressor);
}

static int coded_bytes(const Compressor *compressor, const Batch *batch) {
    Buffer out = {.arena = arena_child(compressor->arena)};
    for (int i = 0; i < batch->count; i++)
        tile_writer_block(compressor->writer, &batch->chosen[i], compressor->packed->bpp, &out);
    arena_destroy(out.arena);
    return (int)out.size;
}

/* A round of training. Returns the payload that the sample then foretells. */
static float foretell(Compressor *compressor, Batch *sample) {
    const Packed *packed = compressor->packed;
    quantise_batch(compressor, sample);
    train(compressor, sample);
    float ratio = (float)coded_bytes(compressor, sample) / (float)max_int(sample->bytes, 1);
    return ratio * (float)tile_bytes(packed, false) +
           (float)(tile_bytes(packed, true) + tile_chunk_overhead(packed->blocks.count));
}

/* Moves lambda towards where `bytes` would become `wanted`. False if it is at the end of its range.
 */
static bool steer(Compressor *compressor, float bytes, float wanted) {
    float before = compressor->lambda;
    float lambda = before, excess = min_float(bytes / max_float(wanted, 1), 2);
    for (int i = 0; i < LAMBDA_ROOT; i++) lambda *= excess;
    compressor->lambda = min_float(max_float(lambda, LOWEST_LAMBDA), HIGHEST_LAMBDA);
    return compressor->lambda != before;
}

/* A batch of all the blocks that are not raw, whose chosen pixels become the character's own. */
static Batch batch_in_place(Arena *arena, Packed *packed) {
    Batch batch = batch_create(arena, packed, 1);
    for (int i = 0, next = 0; i < packed->blocks.count; i++)
        if (!packed->blocks.items[i].is_raw) packed->blocks.items[i] = batch.chosen[next++];
    return batch;
}

Compression packed_compress(Arena *arena, Packed *packed, CompressionGoal goal) {
    if (!raw_blocks_choose(arena, packed, goal.decode_time))
        return (Compression){tile_chunk_bytes(arena, packed), tile_chunk_bytes(arena, packed)};
    Compressor compressor = {arena, packed, goal.threads, mean_weight(packed),
                             .lambda = USUAL_LAMBDA};
    Batch sample = batch_create(arena, packed, 1 + tile_bytes(packed, false) / SAMPLE_BYTES);
    Batch whole = batch_in_place(arena, packed);
    train(&compressor, &whole);
    float bytes = 0, wanted = AIM * (float)goal.room;
    for (int round = 0; round < TRAINING_ROUNDS; round++) bytes = foretell(&compressor, &sample);
    Compression result = {.usual_bytes = (int)bytes};
    for (int step = 0; step < SEARCH_STEPS && steer(&compressor, bytes, wanted); step++)
        bytes = foretell(&compressor, &sample);
    if (bytes > HOPELESS * (float)goal.room) return (Compression){(int)bytes, result.usual_bytes};
    do {
        quantise_batch(&compressor, &whole);
        train(&compressor, &whole);
        result.bytes = tile_chunk_bytes(arena, packed);
    } while (result.bytes > goal.room && steer(&compressor, (float)result.bytes, wanted));
    return result;
}
