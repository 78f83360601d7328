/* One character's part of a page's data: `CharacterData` in web/types.js. */
#ifndef PAGE_CHARACTER_H
#define PAGE_CHARACTER_H

#include "page/payload.h"
#include "page/review.h"

void page_write_character(Payload *payload, const PageCharacter *character, const Review *review);

#endif
