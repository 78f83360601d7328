/* Command words: writing, reading and printing them, all from SPR_COMMANDS in spr_player.h.
 *
 * How the player takes the stock words:
 * - `delay N` ends a pose and holds it for N + 1 ticks. Tick 0 sets everything: at `loop` the
 *   player forgets the pose and starts again from the first word.
 * - A limb shows from its first SPRNO, which needs the limb's page before it. Lower limbs are in
 *   front, after the pull mask. Flips turn the block in place.
 * - A block's top-left corner is drawn at its coordinates minus `origin`. The body box has the size
 *   `box`, and its corner at coordinates 0,0.
 * - Move-to words add up, and are taken on arriving at their pose. Only a stock file takes those of
 *   tick 0 when an animation starts.
 * - Other stock words are skipped. */
#ifndef FORMAT_COMMANDS_H
#define FORMAT_COMMANDS_H

#include "base/bytes.h"

#define SPR_WITH_FORMAT
#include <scml2spr/spr_player.h>

enum { COMMAND_MAX_OPERANDS = 12 };

typedef enum {
    OPERAND_UINT,
    OPERAND_INT,
    OPERAND_HEX,
    OPERAND_MOVE, /* signed, or `*` for an axis that is left free */
    OPERAND_SLOT,
    OPERAND_LIMB,
    OPERAND_ID,
    OPERAND_PICTURE,
    OPERAND_MATRIX
} OperandKind;

typedef struct {
    const char *name; /* NULL after the last */
    int shift, bits;
    OperandKind kind;
} OperandInfo;

typedef struct {
    const char *name; /* such as "MOVE_TO" */
    SprOpcode opcode;
    int span; /* it owns the top bytes from `opcode` to `opcode + span - 1` */
    const char *notation;
    OperandInfo operands[COMMAND_MAX_OPERANDS + 1];
} CommandInfo;

typedef struct {
    const CommandInfo *info; /* NULL for a word that this version does not know */
    uint32_t word;           /* the first */
    int word_count;
    int operand_count;
    int32_t operands[COMMAND_MAX_OPERANDS];
} AnimCommand;

/* The row for a command's first word, or NULL. */
const CommandInfo *command_info(uint32_t word);

static inline bool operand_fits(int value, int signed_bits) {
    return value >= -(1 << (signed_bits - 1)) && value < 1 << (signed_bits - 1);
}

/* Appends one command, with its operands in the table's order, each cut to its width:
 * `COMMAND(&out, SPR_OP_COORDS, limb, x, y)`. Give a command with none a 0. */
#define COMMAND(out, opcode, ...)                                                                  \
    command_write((out), (opcode), (const int32_t[COMMAND_MAX_OPERANDS]){__VA_ARGS__})
void command_write(Buffer *out, SprOpcode opcode, const int32_t operands[COMMAND_MAX_OPERANDS]);

/* Reads the command at the start of `bytes`. False if it is cut short. */
bool command_read(Bytes bytes, AnimCommand *command);
/* Appends it in libgeds' notation, or ours for the extensions, with no newline. */
void command_print(Buffer *out, const AnimCommand *command);

#endif
