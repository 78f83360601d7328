/* The header that tells a game how to set up a stage for one group. */
#ifndef EXPORTERS_C_GROUP_HEADER_H
#define EXPORTERS_C_GROUP_HEADER_H

#include "options/group.h"
#include "playback/ensemble.h"

typedef struct {
    const Group *group;
    const char *identifier; /* that its C names are made from */
    StageRoom room;
    Amounts used;
    int characters;
} GroupHeader;

Bytes encode_group_header(Arena *arena, const GroupHeader *header);

#endif
