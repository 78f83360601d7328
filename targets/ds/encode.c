#include "targets/ds/encode.h"

#include "base/parallel.h"
#include "exporters/spr/spr.h"
#include "format/tile_chunk.h"
#include "pack/compress.h"

#include <limits.h>

/* A plan that takes this share of its room, at its own prices, could have used more. */
#define FULL 0.9
/* Tiles shrink more slowly than the pictures' prices, so more must go than the excess. */
#define COMPRESSED_MARGIN 1.15

static bool encode(Attempt *attempt) {
    return attempt_encode_quietly(encode_spr, attempt->arena, &attempt->packed, &attempt->spr);
}

static int counted_bytes(const Attempt *attempt) {
    return (int)attempt->spr.size - attempt->budget.padding_bytes;
}

/* Returns how many bytes of pictures, as the plan priced them, should go for the usual trade of
 * error for bits. */
static int compress(const Search *search, Attempt *attempt) {
    Packed *packed = &attempt->packed;
    packed->has_triples = true;
    encode(attempt);
    int others = counted_bytes(attempt) - tile_chunk_bytes(attempt->arena, packed);
    CompressionGoal goal = {attempt->budget.file_bytes - others,
                            frame_percent_ticks(attempt->budget.decode_percent),
                            parallel_threads(search->problem.options->threads)};
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++)
        work_add(search->problem.work, WORK_COMPRESSING, (int64_t)block->width * block->height);
    int usual = packed_compress(attempt->arena, packed, goal).usual_bytes;
    packed->has_triples = packed->code;
    encode(attempt);
    if (packed->code && usual < goal.room &&
        attempt->picture_bytes > FULL * (goal.room - tile_chunk_overhead(0)))
        attempt->spare_share = (float)(goal.room - usual) / (float)goal.room;
    return (int)(COMPRESSED_MARGIN * attempt->picture_bytes * max_int(usual - goal.room, 0) /
                 usual);
}

/* Left to choose, it compresses only what does not fit raw, which any player plays. */
bool ds_encode(const Search *search, Attempt *attempt) {
    int limit = attempt->budget.file_bytes;
    attempt_pack(attempt);
    bool encoded = encode(attempt);
    /* The encoder refuses only what passes a limit of the format, which a smaller plan will not. */
    int excess = encoded ? counted_bytes(attempt) - limit : attempt->picture_bytes / 2;
    bool compresses = encoded && attempt->budget.decode_percent &&
                      (excess > 0 || search->problem.options->compress == CHOICE_YES);
    excess = compresses ? compress(search, attempt) : excess + excess / 4;
    if (encoded && (!limit || counted_bytes(attempt) <= limit)) return true;
    /* A second miss is met more boldly, though compression has a margin already, in its lambda. */
    int boldness = attempt->request.picture_bytes && !attempt->packed.code ? 4 : 1;
    /* A large scene has time for few plans. */
    if (search->is_large) excess += attempt->picture_bytes / 16 / boldness;
    attempt->request.picture_bytes =
        max_int(1, attempt->picture_bytes - boldness * (excess + limit / 500));
    attempt->violation =
        (Violation){LIMIT_SIZE, encoded ? (int)attempt->spr.size : INT_MAX, -1, -1};
    return false;
}
