/* Tuning the C library's heap for a short run that takes and frees large blocks. */
#ifndef CLI_HEAP_H
#define CLI_HEAP_H

/* Call before anything is allocated. Does nothing where the heap cannot be tuned. */
void heap_prepare(void);

#endif
