/* What an animation says besides its poses: events, sounds, tags and variables. */
#ifndef SAMPLE_META_H
#define SAMPLE_META_H

#include "sample/sampler.h"

enum { CLIP_MAX_CUES = 100000 };

typedef LIST(const RigCue *) Cues;

/* The first tick that shows `time` or later; the last tick for a time beyond them all. */
int clip_tick_at(const Clip *clip, double time);
/* The events and sounds of each tick, those of sub-entities too. Returns NULL with an error. */
Cues *clip_cues(Arena *arena, Sampler *sampler, const Clip *clip, Report *report);

/* The key in force. Before the first, a loop still has its last, and a one-playhead has none. */
const RigMetaKey *meta_key_at(const Clip *clip, const RigMetaLine *line, double time);
/* The value of a line's variable. Numbers tween, and an integer is rounded to the nearest. */
RigValue variable_at(const RigEntity *entity, const Clip *clip, const RigMetaLine *line,
                     double time);

#endif
