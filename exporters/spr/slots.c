/* Slots are in depth order, but need not all be in use. Parts are lined up with the slots that
 * are cheapest to change, so one that appears or vanishes leaves its neighbours alone. */
#include "exporters/spr/slots.h"

#include "exporters/spr/triples.h"
#include "format/commands.h"

#include <limits.h>
#include <stdlib.h>

enum {
    SHORT_SLOTS = 64, /* the limits of the packed commands */
    SHORT_INDICES = 4096,
    STEP_BITS = 6,
    PLACE_BITS = 11,
    HIDE_GROUP = 16,
    MOST_GAPS = 8, /* the player pays a little for each, on every frame */

    /* A word outweighs all else. Next comes keeping a picture in its slot, which saves a streaming
     * player an upload, and last spreading the gaps evenly. */
    WORD_COST = 1024,
    HIDDEN_COST = 384,
    PICTURE_COST = 256
};

typedef enum { HIDDEN, PLAIN, TURNED } Mode;

/* What the player holds. */
typedef struct {
    Mode mode;
    int picture, turned_picture, matrix, style, x, y, kept;
} Slot;

struct SlotWriter {
    Slot slots[SPR_MAX_SLOTS];
    int slot_count;
    int chosen[SPR_MAX_SLOTS], chosen_count; /* the slot of each part of the last frame */
    bool takes[SPR_MAX_SLOTS][SPR_MAX_SLOTS + 1];
    PlainSteps *steps; /* those of the frame in hand, held back to make triples; or NULL */
};

/* Changing one slot. With no `out`, the words are only counted. */
typedef struct {
    Buffer *out;
    PlainSteps *steps;
    int index, words;
    Slot slot;
} Change;

static inline void emit(Change *change, SprOpcode opcode, int a, int b, int c) {
    change->words++;
    if (change->out) COMMAND(change->out, opcode, change->index, a, b, c);
}

static inline bool is_short(const Change *change, int index) {
    return change->index < SHORT_SLOTS && index < SHORT_INDICES;
}

static inline void place(Change *change, int x, int y) {
    if (x == change->slot.x && y == change->slot.y) return;
    if ((x | y) % SUBPIXELS == 0 && operand_fits(x / SUBPIXELS, 8) &&
        operand_fits(y / SUBPIXELS, 8)) {
        emit(change, SPR_OP_COORDS, x / SUBPIXELS, y / SUBPIXELS, 0);
    } else if (is_short(change, 0) && operand_fits(x, PLACE_BITS) && operand_fits(y, PLACE_BITS)) {
        emit(change, SPR_OP_PLACE, x, y, 0);
    } else {
        if (x != change->slot.x) emit(change, SPR_OP_X, x, 0, 0);
        if (y != change->slot.y) emit(change, SPR_OP_Y, y, 0, 0);
    }
}

static inline int shared_style(const PackedPart *part) {
    return part->flip_x * SPR_STYLE_FLIP_X | part->half * SPR_STYLE_HALF;
}

static inline void show_plain(Change *change, const PackedPart *part) {
    Slot *slot = &change->slot;
    int style = shared_style(part) | part->flip_y * SPR_STYLE_FLIP_Y | (slot->style & UINT8_MAX);
    if (style != slot->style) emit(change, SPR_OP_STYLE, style, 0, 0);
    bool showing = slot->mode == PLAIN && slot->picture == part->picture;
    int dx = (part->x >> 2) - (slot->x >> 2), dy = (part->y >> 2) - (slot->y >> 2);
    if ((!showing || dx || dy) && is_short(change, part->picture) && operand_fits(dx, STEP_BITS) &&
        operand_fits(dy, STEP_BITS)) {
        if (change->steps)
            change->steps->items[change->steps->count++] =
                (PlainStep){change->index, slot->picture, part->picture, dx, dy};
        else
            emit(change, SPR_OP_SHOW_STEP, part->picture, dx, dy);
    } else {
        place(change, part->x, part->y);
        if (!showing) emit(change, SPR_OP_SHOW, part->picture, 0, 0);
    }
    slot->mode = PLAIN;
    slot->picture = part->picture;
    slot->style = style;
}

static inline void dress(Change *change, const PackedPart *part) {
    Slot *slot = &change->slot;
    int style = shared_style(part) | part->doubled;
    bool restyled = style != (slot->style & ~SPR_STYLE_FLIP_Y);
    if (!restyled && part->picture == slot->turned_picture) return;
    if (is_short(change, part->picture)) {
        emit(change, SPR_OP_DRESS, part->picture, style, 0);
        slot->style = style;
    } else {
        if (part->picture != slot->turned_picture) emit(change, SPR_OP_TURNED, part->picture, 0, 0);
        if (restyled) emit(change, SPR_OP_STYLE, slot->style = style, 0, 0);
    }
    slot->turned_picture = part->picture;
}

static inline void show_turned(Change *change, const PackedPart *part) {
    Slot *slot = &change->slot;
    dress(change, part);
    bool showing = slot->mode == TURNED && slot->matrix == part->matrix;
    int dx = part->x - slot->x, dy = part->y - slot->y;
    if ((!showing || dx || dy) && is_short(change, part->matrix) && operand_fits(dx, STEP_BITS) &&
        operand_fits(dy, STEP_BITS)) {
        emit(change, SPR_OP_TURN_STEP, part->matrix, dx, dy);
    } else {
        place(change, part->x, part->y);
        if (!showing) emit(change, SPR_OP_TURN, part->matrix, 0, 0);
    }
    slot->mode = TURNED;
    slot->matrix = part->matrix;
}

static inline Change change_slot(const SlotWriter *writer, int index, const PackedPart *part,
                                 Buffer *out) {
    Change change = {out, out ? writer->steps : NULL, .index = index, .slot = writer->slots[index]};
    if (part->kept != change.slot.kept) emit(&change, SPR_OP_KEEP, part->kept, 0, 0);
    if (part->matrix == NO_MATRIX)
        show_plain(&change, part);
    else
        show_turned(&change, part);
    change.slot.kept = part->kept;
    change.slot.x = part->x;
    change.slot.y = part->y;
    return change;
}

/* `flatten` leaves only the counting, in the function that the search spends its time in. */
__attribute__((flatten)) static int cost_of(const SlotWriter *writer, int index,
                                            const PackedPart *part) {
    const Slot *slot = &writer->slots[index];
    int shown = slot->mode == TURNED ? slot->turned_picture : slot->picture;
    return change_slot(writer, index, part, NULL).words * WORD_COST +
           (slot->mode == HIDDEN) * HIDDEN_COST + (shown != part->picture) * PICTURE_COST;
}

/* With as many parts as before, the search pays only when they have moved along the slots, which
 * makes many of them dear. */
static bool last_choice_serves(const SlotWriter *writer, PackedFrame frame) {
    if (frame.count != writer->chosen_count) return false;
    int cost = 0;
    for (int i = 0; i < frame.count; i++)
        cost += cost_of(writer, writer->chosen[i], &frame.parts[i]);
    return cost <= frame.count * (WORD_COST + WORD_COST / 2);
}

/* Part i goes in slot i + skipped, and `skipped` never falls from one part to the next. */
static void choose_slots(SlotWriter *writer, PackedFrame frame) {
    int gaps = writer->slot_count - frame.count;
    int least[SPR_MAX_SLOTS + 1] = {0}; /* for the parts so far, with at most that many skipped */
    for (int i = 0; i < frame.count; i++) {
        int even = (i + 1) * (gaps + 1) / (frame.count + 1), best = INT_MAX;
        for (int skipped = 0; skipped <= gaps; skipped++) {
            int cost = least[skipped] + abs(skipped - even);
            if (cost < best) cost += cost_of(writer, i + skipped, &frame.parts[i]);
            writer->takes[i][skipped] = cost < best;
            least[skipped] = best = min_int(best, cost);
        }
    }
    for (int i = frame.count - 1, skipped = gaps; i >= 0; i--) {
        while (!writer->takes[i][skipped]) skipped--;
        writer->chosen[i] = i + skipped;
    }
    writer->chosen_count = frame.count;
}

static void hide_the_rest(SlotWriter *writer, Buffer *out) {
    bool used[SPR_MAX_SLOTS] = {0};
    for (int i = 0; i < writer->chosen_count; i++) used[writer->chosen[i]] = true;
    int first = 0, mask = 0;
    for (int index = 0; index < writer->slot_count; index++) {
        if (used[index] || writer->slots[index].mode == HIDDEN) continue;
        writer->slots[index].mode = HIDDEN;
        if (mask && index >= first + HIDE_GROUP) {
            COMMAND(out, SPR_OP_HIDE, first, mask);
            mask = 0;
        }
        if (!mask) first = index;
        mask |= 1 << (index - first);
    }
    if (mask) COMMAND(out, SPR_OP_HIDE, first, mask);
}

SlotWriter *slot_writer_create(Arena *arena, const PackedAnimation *animation, bool has_triples) {
    SlotWriter *writer = NEW(arena, SlotWriter);
    if (has_triples) writer->steps = NEW(arena, PlainSteps);
    int most = 0, fewest = SPR_MAX_SLOTS;
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        most = max_int(most, animation->frames[tick].count);
        fewest = min_int(fewest, animation->frames[tick].count);
    }
    writer->slot_count = min_int(most + min_int(most - fewest, MOST_GAPS),
                                 most <= SHORT_SLOTS ? SHORT_SLOTS : SPR_MAX_SLOTS);
    for (int i = 0; i < writer->slot_count; i++) writer->slots[i] = (Slot){.kept = -1};
    return writer;
}

void slot_writer_frame(SlotWriter *writer, PackedFrame frame, Buffer *out) {
    if (!last_choice_serves(writer, frame)) {
        choose_slots(writer, frame);
        hide_the_rest(writer, out);
    }
    for (int i = 0; i < frame.count; i++) {
        int index = writer->chosen[i];
        writer->slots[index] = change_slot(writer, index, &frame.parts[i], out).slot;
    }
    if (writer->steps) plain_steps_flush(writer->steps, out);
}
