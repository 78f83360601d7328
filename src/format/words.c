#include "format/words.h"

bool words_at(const WordWalk *walk, SprOpcode opcode) {
    return walk->command.info && walk->command.info->opcode == opcode;
}

Bytes words_unread(const WordWalk *walk) {
    Bytes payload = walk->chunk->payload;
    size_t read = (size_t)(walk->chunk->items.data - payload.data) + (size_t)walk->word * 4;
    return (Bytes){payload.data + read, payload.size - read};
}

bool words_next(WordWalk *walk) {
    if (words_at(walk, SPR_OP_DELAY)) walk->tick += walk->command.operands[0] + 1;
    walk->word += walk->command.word_count;
    if (command_read(words_unread(walk), &walk->command)) return true;
    walk->command = (AnimCommand){0};
    return false;
}

bool words_are_ours(const ChunkFile *file, const Chunk *animation) {
    if (file->named) return true;
    WordWalk walk = {.chunk = animation};
    bool paged = false, ended = false;
    while (words_next(&walk)) {
        if (!walk.command.info || ended) return false;
        paged |= words_at(&walk, SPR_OP_PAGE);
        ended = words_at(&walk, SPR_OP_DONE) || words_at(&walk, SPR_OP_LOOP) ||
                words_at(&walk, SPR_OP_POP);
    }
    return paged && ended && !words_unread(&walk).size;
}
