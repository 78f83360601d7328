/* What can be learnt of a page's characters only by drawing every tick. That takes longer than most
 * conversions, so it is shared among threads. */
#ifndef PAGE_REVIEW_H
#define PAGE_REVIEW_H

#include "page/page.h"
#include "playback/scorecard.h"

typedef LIST(uint32_t) Outfits;

typedef struct {
    Rect bounds;          /* of both sides, in every outfit */
    AnimationScore score; /* if its clip is posed */
} ClipReview;

typedef struct {
    Outfits outfits;   /* the masks of the skins that the page can show */
    ClipReview *clips; /* as in its stage */
    Score score;       /* of all its Scene's animations */
} Review;

/* Returns one for each of the page's characters. */
const Review *page_review(Arena *arena, const Page *page);

#endif
