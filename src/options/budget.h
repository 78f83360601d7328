/* The limits that one character must keep on every tick. */
#ifndef OPTIONS_BUDGET_H
#define OPTIONS_BUDGET_H

#include "hardware/ds.h"
#include "options/options.h"

typedef struct {
    int objs, matrices, line_cycles;
    int boundary;
    int vram_bytes;
    int file_bytes;     /* 0 for no limit */
    int padding_bytes;  /* that the file has besides, before its first colour */
    int upload_bytes;   /* 0 unless streamed */
    int decode_percent; /* of a frame, for one tick; 0 unless compressed */
} Budget;

/* A file holds its palette from entry 0. This is what starting at a bank adds. */
static inline int budget_padding(int bank) {
    return bank * BANK_SIZE * (int)sizeof(uint16_t);
}

/* How many characters share the console. */
int budget_characters(const Options *options);

/* Fills in the defaults. `--characters` divides the console; a limit that was given stands. */
Budget budget_resolve(const Options *options, bool streamed);

/* What one tick of a streamed character may take. Holding every tick to the upload budget, not just
 * the change from the last, makes any jump between ticks, animations or skins safe. */
static inline int budget_slot_bytes(const Budget *budget) {
    return budget->upload_bytes < budget->vram_bytes ? budget->upload_bytes : budget->vram_bytes;
}

#endif
