#include "cli/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Page faults are a fifth of a quick conversion. So all threads share one heap, which keeps what is
 * freed and asks for huge pages. Only the pages that are touched take any memory. */
void heap_prepare(void) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    enum { MB = 1024 * 1024, HUGE_PAGE = 2 * MB, RESERVE = 64 * MB };
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 16 * MB);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
    mallopt(M_TOP_PAD, RESERVE);
    /* The start of the heap is not on a huge page, so that part is taken and left unused. */
    static void *volatile skipped;
    uintptr_t before = (uintptr_t)sbrk(0), start = (before / HUGE_PAGE + 2) * HUGE_PAGE;
    skipped = malloc(start - before);
    uintptr_t end = (uintptr_t)sbrk(0);
    if (skipped && end > start) madvise((void *)start, end - start, MADV_HUGEPAGE);
#endif
}
