/* A whole group doing whatever it is allowed to, at random. This is compiled for the console and
 * for this machine. */
#ifndef TESTS_CONSOLE_CROWD_H
#define TESTS_CONSOLE_CROWD_H

#include "playback/stage_room.h"

/* The payload's parts. */
enum { CROWD_PART_PLAN, CROWD_PART_DECODED, CROWD_PART_FILES };
enum { CROWD_FILES = 8, CROWD_SIZE = 24, CROWD_BACKDROP = 0x2D49 };

typedef struct {
    int32_t copies, tints, skin_count;
    int32_t is_pooled;
} CrowdMember;

/* What a game knows from the manifest and the group's header. The group has one pool at most. */
typedef struct {
    StageRoom room;
    int32_t file_count, pool_size;
    CrowdMember members[CROWD_FILES];
} CrowdPlan;

typedef struct {
    SprCharacter character;
    int file;
    bool is_tinted;
} Extra;

typedef struct {
    const CrowdPlan *plan;
    uint32_t random;
    SprError error; /* the first */
    SprStage stage;
    SprFile files[CROWD_FILES];
    SprSheet sheets[CROWD_FILES];
    Extra extras[CROWD_SIZE];
    int count;
    int replaced; /* how often one of the pool has made way for another */
} Crowd;

/* `crowd` starts as zeros, and `decoded` has the room's `decoding_bytes`. Every file is loaded
 * before it enters. */
void crowd_start(Crowd *crowd, const CrowdPlan *plan, SprConfig config, void *decoded);
void crowd_load(Crowd *crowd, int file, const void *data, size_t size);
void crowd_enter(Crowd *crowd);
/* Leaves the next frame ready for `spr_commit`. */
void crowd_frame(Crowd *crowd);

#endif
