#include "targets/geds/words.h"

#include "exporters/spr/spr.h"
#include "format/commands.h"

#include <string.h>

enum {
    SHORTEST_HOLD = 2, /* `delay 0` does not pause the engine */
    LONGEST_HOLD = 256,
    /* Moving only when the picture changes keeps a planted foot still. A picture that lasts longer
     * than this is being carried along, so it moves as often as the engine can. */
    LONGEST_STRIDE = 16
};

/* Everything that the update words set. */
typedef struct {
    int sprite[STOCK_MAX_LIMBS], x[STOCK_MAX_LIMBS], y[STOCK_MAX_LIMBS];
    int pull_mask;
} LimbStates;

typedef struct {
    Buffer *out;
    const Packed *packed;
    const StockTiles *tiles;
    const PackedAnimation *animation;
    const GedsPages *pages;
    int page_of[STOCK_MAX_LIMBS];
    StockOrigin origin;
} Writer;

/* The engine draws lower limbs in front, except that the limbs in this mask go before all others.
 */
static int pull_mask_of(PackedFrame frame) {
    int mask = 0;
    for (int i = 0; i + 1 < frame.count; i++) {
        mask |= 1 << frame.parts[i].stock_limb;
        if (frame.parts[i + 1].stock_limb < frame.parts[i].stock_limb) return mask;
    }
    return 0;
}

/* An absent limb stays where it was in `before`, which saves a word. */
static LimbStates states_at(const Writer *writer, int tick, const LimbStates *before) {
    PackedFrame frame = writer->animation->frames[tick];
    LimbStates states = *before;
    states.pull_mask = pull_mask_of(frame);
    for (int limb = 0; limb < writer->packed->stock.count; limb++) {
        const PackedPart *part = stock_part(frame, limb);
        int first_tile = stock_first_tile(writer->packed, writer->tiles, part);
        states.sprite[limb] =
            geds_page_find(&writer->pages->items[writer->page_of[limb]], first_tile);
        if (!part) continue;
        Rect place = stock_part_place(writer->packed, part);
        states.sprite[limb] |=
            (part->flip_x ? SPR_SPRNO_FLIP_X : 0) | (part->flip_y ? SPR_SPRNO_FLIP_Y : 0);
        states.x[limb] = place.left + writer->origin.x;
        states.y[limb] = place.top + writer->origin.y;
    }
    return states;
}

/* The first tick after `tick` that looks different, or the tick count. */
static int end_of_hold(const Writer *writer, int tick, const LimbStates *states) {
    while (++tick < writer->animation->track.tick_count) {
        LimbStates next = states_at(writer, tick, states);
        if (memcmp(&next, states, sizeof next) != 0) break;
    }
    return tick;
}

/* The engine keeps its state at `loop`, so with no `before` everything is set. */
static void write_states(const Writer *writer, const LimbStates *states, const LimbStates *before) {
    int limbs = writer->packed->stock.count;
    if (limbs > 1 && (!before || before->pull_mask != states->pull_mask))
        COMMAND(writer->out, SPR_OP_PULL, states->pull_mask);
    for (int limb = 0; limb < limbs; limb++) {
        if (!before || before->sprite[limb] != states->sprite[limb])
            COMMAND(writer->out, SPR_OP_SPRNO, limb, states->sprite[limb]);
        if (!before || before->x[limb] != states->x[limb] || before->y[limb] != states->y[limb])
            COMMAND(writer->out, SPR_OP_COORDS, limb, states->x[limb], states->y[limb]);
    }
}

typedef struct {
    int x, y;
} Move;

static Move sum_moves(const Track *track, int first, int end) {
    Move sum = {0, 0};
    for (int tick = first; track->moves && tick < end; tick++) {
        sum.x += track->free_x ? 0 : track->ticks[tick].move_x;
        sum.y += track->free_y ? 0 : track->ticks[tick].move_y;
    }
    return sum;
}

/* The engine applies the game's own step for each word that leaves an axis free. So where a move
 * needs several words, only the first leaves it free. */
static void write_move(const Writer *writer, Move move) {
    const Track *track = &writer->animation->track;
    const int both = SPR_AXES | SPR_AXIS_X | SPR_AXIS_Y;
    int axes = SPR_AXES | (track->free_x ? 0 : SPR_AXIS_X) | (track->free_y ? 0 : SPR_AXIS_Y);
    if (!track->moves || axes == SPR_AXES) return;
    for (; move.x || move.y || axes != both; axes = both) {
        Move step = {clamp_int(move.x, INT8_MIN, INT8_MAX), clamp_int(move.y, INT8_MIN, INT8_MAX)};
        COMMAND(writer->out, SPR_OP_MOVE_TO, step.x, step.y, axes);
        move = (Move){move.x - step.x, move.y - step.y};
    }
}

static bool moves_within(const Track *track, int first, int end) {
    for (int tick = first + 1; tick < end; tick++) {
        Move move = sum_moves(track, tick, tick + 1);
        if (move.x || move.y) return true;
    }
    return false;
}

/* Each delay starts with the moves of all its ticks, so a lap moves exactly as far as it should. */
static void write_hold(const Writer *writer, int first, int end) {
    const Track *track = &writer->animation->track;
    bool carried = end - first > LONGEST_STRIDE && moves_within(track, first, end);
    while (first < end) {
        int ticks = min_int(end - first, carried ? SHORTEST_HOLD : LONGEST_HOLD);
        if (end - first - ticks == 1) ticks += carried ? 1 : -1;
        write_move(writer, sum_moves(track, first, first + ticks));
        COMMAND(writer->out, SPR_OP_DELAY, max_int(ticks, SHORTEST_HOLD) - 1);
        first += ticks;
    }
}

static bool write_ticks(const Writer *writer, Place place, Report *report) {
    int tick_count = writer->animation->track.tick_count;
    LimbStates before = {0};
    for (int tick = 0, end; tick < tick_count; tick = end) {
        LimbStates states = states_at(writer, tick, &before);
        end = end_of_hold(writer, tick, &states);
        if (end - tick < SHORTEST_HOLD && tick_count > 1)
            return report_error(
                report, S2S_KIND_LIMIT, &place,
                "tick %d is shown once, and libgeds holds a picture for at least two", tick);
        write_states(writer, &states, tick ? &before : NULL);
        write_hold(writer, tick, end);
        before = states;
    }
    return true;
}

static void write_definitions(const Writer *writer, Place place, Report *report) {
    Rect body = writer->animation->track.body;
    int width = clamp_int(rect_width(body), 0, UINT8_MAX);
    int height = clamp_int(rect_height(body), 0, UINT8_MAX);
    COMMAND(writer->out, SPR_OP_LIMBS, writer->packed->stock.count);
    for (int limb = 0; limb < writer->packed->stock.count; limb++)
        COMMAND(writer->out, SPR_OP_PAGE, limb, writer->page_of[limb]);
    COMMAND(writer->out, SPR_OP_BOX, width, height);
    COMMAND(writer->out, SPR_OP_ORIGIN, writer->origin.x, writer->origin.y);
    if (width < rect_width(body) || height < rect_height(body) || writer->origin.x != -body.left ||
        writer->origin.y != -body.top)
        report_warning(report, &place,
                       "the collision box does not fit libgeds' words, and becomes %dx%d at %d,%d",
                       width, height, -writer->origin.x, -writer->origin.y);
}

bool geds_write_words(Buffer *out, GedsPages *pages, const Packed *packed, const StockTiles *tiles,
                      const PackedAnimation *animation, Report *report) {
    const Place place = {.entity = packed->vocabulary.entity, .animation = animation->track.name};
    Writer writer = {out, packed, tiles, animation, pages, {0}, stock_origin(packed, animation)};
    if (writer.origin.ratio > 1)
        return report_error(report, S2S_KIND_LIMIT, &place,
                            "tick %d is too far from the origin for libgeds' coordinates",
                            writer.origin.tick);
    for (int limb = 0; limb < packed->stock.count; limb++) {
        writer.page_of[limb] = geds_page_for(out->arena, pages, packed, tiles, animation, limb);
        if (writer.page_of[limb] < 0)
            return report_error(report, S2S_KIND_LIMIT, &place,
                                "limb %d shows more blocks than a libgeds page holds", limb);
    }
    write_definitions(&writer, place, report);
    if (!write_ticks(&writer, place, report)) return false;
    spr_write_ending(out, animation->track.ending);
    return true;
}
