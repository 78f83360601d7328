#include "format/commands.h"

#include "base/maths.h"

#include <assert.h>

#define OPERAND_ROW(name, shift, bits, kind) {#name, (shift), (bits), OPERAND_##kind},
/* NOLINTBEGIN(bugprone-macro-parentheses): `operands` is a list of initialisers */
#define COMMAND_ROW(name, first, span, text, operands)                                             \
    {#name, (first), (span), text, {operands{0}}},
/* NOLINTEND(bugprone-macro-parentheses) */

static const CommandInfo commands[] = {SPR_COMMANDS(COMMAND_ROW, OPERAND_ROW)};

enum { LONGEST_COMMAND = 3 };

const CommandInfo *command_info(uint32_t word) {
    for (int i = 0; i < COUNT_OF(commands); i++)
        if ((word >> 24) - commands[i].opcode < (unsigned)commands[i].span) return &commands[i];
    return NULL;
}

static uint32_t operand_mask(const OperandInfo *operand) {
    return UINT32_MAX >> (32 - operand->bits);
}

void command_write(Buffer *out, SprOpcode opcode, const int32_t operands[COMMAND_MAX_OPERANDS]) {
    uint32_t words[LONGEST_COMMAND] = {(uint32_t)opcode << 24};
    const CommandInfo *info = command_info(words[0]);
    assert(info);
    for (int i = 0; info->operands[i].name; i++) {
        const OperandInfo *operand = &info->operands[i];
        uint32_t value = (uint32_t)operands[i] & operand_mask(operand);
        words[operand->shift / 32] |= value << operand->shift % 32;
    }
    for (unsigned i = 0; i < spr_command_words(words[0]); i++) buffer_u32(out, words[i]);
}

static int32_t read_operand(const uint8_t *words, const OperandInfo *operand) {
    uint32_t word = load_u32(words + operand->shift / 32 * 4);
    uint32_t value = word >> operand->shift % 32 & operand_mask(operand);
    if (operand->kind != OPERAND_INT && operand->kind != OPERAND_MOVE) return (int32_t)value;
    uint32_t sign = 1U << (operand->bits - 1);
    return (int32_t)((value ^ sign) - sign);
}

bool command_read(Bytes bytes, AnimCommand *command) {
    if (bytes.size < 4) return false;
    uint32_t word = load_u32(bytes.data);
    *command = (AnimCommand){
        .info = command_info(word), .word = word, .word_count = (int)spr_command_words(word)};
    if (bytes.size < (size_t)command->word_count * 4) return false;
    if (!command->info) return true;
    for (const OperandInfo *operand = command->info->operands; operand->name; operand++)
        command->operands[command->operand_count++] = read_operand(bytes.data, operand);
    return true;
}

static bool axis_is_free(int axes, int axis) {
    return (axes & SPR_AXES) == SPR_AXES && !(axes & SPR_AXIS_X << axis);
}

static void print_operand(Buffer *out, const AnimCommand *command, int index) {
    OperandKind kind = command->info->operands[index].kind;
    int32_t value = command->operands[index];
    if (kind == OPERAND_HEX)
        buffer_printf(out, "%04x", (unsigned)value);
    else if (kind == OPERAND_MOVE && axis_is_free(command->operands[2], index))
        buffer_u8(out, '*');
    else
        buffer_printf(out, "%d", (int)value);
}

void command_print(Buffer *out, const AnimCommand *command) {
    if (!command->info) {
        buffer_printf(out, "// unknown %08x", (unsigned)command->word);
        return;
    }
    for (const char *at = command->info->notation; *at; at++) {
        if (*at != '$') {
            buffer_u8(out, (unsigned char)*at);
            continue;
        }
        at++;
        print_operand(out, command, *at < 'a' ? *at - '0' : *at - 'a' + 10);
    }
}
