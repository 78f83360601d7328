/* What a picture will take in a compressed file, foretold before there is a palette. */
#ifndef PLAN_PICTURE_CODED_SIZE_H
#define PLAN_PICTURE_CODED_SIZE_H

#include "plan/plan.h"

/* The bytes of the piece's block and its directory entry, at the usual trade of error for bits. A
 * file's total is usually within a fifth, which compression makes up by trading more or less. */
int piece_coded_bytes(const Look *look, const Piece *piece, int bpp);

#endif
