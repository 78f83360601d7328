/* The .nds container: a header, an ARM9 program with its data, and an ARM7 that sleeps. */
#ifndef EXPORTERS_NDS_H
#define EXPORTERS_NDS_H

#include "base/bytes.h"
#include "base/report.h"

/* The most that a DS loads for the ARM9. src/rom/arm9.ld keeps the memory above it for itself. */
enum { NDS_MAX_ARM9_BYTES = 0x3BFE00 };

/* `program` was linked with src/rom/arm9.ld, and finds the parts as src/rom/payload.h says. The
 * title is cut to 12 characters. */
bool encode_nds(Arena *arena, const char *title, Bytes program, const Bytes *parts, int part_count,
                Bytes *rom, Report *report);

#endif
