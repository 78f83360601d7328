/* The .nds container: a header, an ARM9 program with its data, an ARM7 that sleeps, and a banner.
 */
#ifndef EXPORTERS_NDS_NDS_H
#define EXPORTERS_NDS_NDS_H

#include "base/bytes.h"
#include "base/report.h"
#include "exporters/nds/nds_icon.h"

/* The most that a DS loads for the ARM9. src/rom/arm9.ld keeps the memory above it for itself. */
enum { NDS_MAX_ARM9_BYTES = 0x3BFE00 };

/* What a menu shows for the ROM. */
typedef struct {
    const char *title; /* one line of UTF-8, which is cut to fit */
    NdsIcon icon;
} NdsBanner;

/* `program` was linked with src/rom/arm9.ld, and finds the parts as src/rom/payload.h says. */
bool encode_nds(Arena *arena, const NdsBanner *banner, Bytes program, const Bytes *parts,
                int part_count, Bytes *rom, Report *report);

#endif
