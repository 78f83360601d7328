/* C source for a game: a header of ids and sizes (`--header`), and the file as an array
 * (`--c-array`). Neither holds a timestamp or a path. */
#ifndef EXPORTERS_C_C_HEADER_H
#define EXPORTERS_C_C_HEADER_H

#include "base/bytes.h"
#include "format/packed.h"
#include "playback/playback.h"

/* `spr_path` names everything, as bin2c would: for "out/hero.spr" the array is `hero_spr`, its size
 * `hero_spr_size`, and the ids are HERO_ANIM_WALK, HERO_LIMB_x, HERO_SKIN_x, HERO_BOX_x,
 * HERO_POINT_x, HERO_EVENT_x, HERO_SOUND_x, HERO_TAG_x, HERO_VAR_x and HERO_STRING_x. Each kind has
 * a count, such as HERO_ANIMS. With `declare_array` the header also declares the array. */
Bytes encode_c_header(Arena *arena, const Packed *packed, const PlaybackInfo *info,
                      const Measurement *cost, const char *spr_path, bool declare_array);
Bytes encode_c_array(Arena *arena, Bytes spr, const char *spr_path);

#endif
