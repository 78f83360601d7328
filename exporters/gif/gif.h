/* An animation as a looping GIF. */
#ifndef EXPORTERS_GIF_GIF_H
#define EXPORTERS_GIF_GIF_H

#include "base/bytes.h"
#include "base/image.h"

/* Pictures of one size, one for each tick. They are asked for as needed, some more than once, so
 * that a long animation never has to be in memory. */
typedef struct {
    int tick_count; /* at least 1 */
    Image (*draw)(Arena *arena, void *context, int tick);
    void *context;
} GifSource;

/* The GIF lasts as long as the ticks do. Browsers slow any delay under 2/100 s to 1/10 s, so where
 * every tick differs, one in six is left out. A frame of up to 256 colours keeps them exactly. */
Bytes encode_gif(Arena *arena, const GifSource *source);

#endif
