#include "boss.h"
#include "marks.h"

static const Material bark = {0x5E3A2C, 0x8C5A38, 0xB67E4A}, furrow = {.base = 0x4A2C28},
                      heartwood = {0xC08C54, 0xEAC284, 0xFFE8B4},
                      leaf = {0x23704A, 0x3E9E48, 0x86CC58},
                      old_leaf = {0x1A5444, 0x27784A, 0x46A050},
                      moss = {0x5C8A34, 0x8CB440, 0xBEDA68}, nut = {0xD08C28, 0xFFCC44, 0xFFF0A0},
                      cap = {0xA82440, 0xE8404A, 0xFF7C68}, ink = {.base = 0x33202E},
                      glow = {.base = 0xFFD84C}, ember = {.base = 0xE8603A},
                      white = {.base = 0xFFFFFF};

/* A mark to a line, in the order of painting. */
/* clang-format off */
MARKS(leg,
    SOLID(bark, 14, "0,26 30,12 31,-34 36,-68 56,-86 68,-106! 36,-106! 27,-96! 20,-106! -12,-106! "
                    "-18,-97! -26,-106! -48,-106! -36,-78 -29,-40 -30,12"),
    LINE(furrow, 4, "8,-26 10,-56 22,-82"), LINE(furrow, 4, "-12,-44 -13,-66 -18,-84"));
MARKS(trunk,
    SOLID(heartwood, 4, "-76,44! -100,46! -98,64! -76,62!"),
    SOLID(cap, 6, "-122,58! -114,80 -96,86 -78,78 -72,58! -96,54"),
    FLAT(white, "o -104,72 5,4"), FLAT(white, "o -88,75 3.5,3"),
    SOLID(bark, 26, "-84,200! -80,140 -76,70 -80,16 -90,-26! -60,-14! -42,-38! -16,-18! 8,-40! "
                    "32,-18! 56,-34! 66,-12! 90,-22! 82,20 80,76 86,140 90,200!"),
    PATCH(moss, "-100,34! -66,30 -52,14 -32,16 -22,-2 -14,-44! -100,-44!"),
    LINE(furrow, 4.5F, "-52,176 -46,136 -52,96 -46,52"), LINE(furrow, 4, "-26,66 -22,48 -25,30"),
    LINE(furrow, 4, "14,22 10,4 12,-14"), LINE(furrow, 4, "46,20 50,4 48,-10"));
MARKS(crown,
    SOLID(old_leaf, 14, "-96,-14! -130,-18 -150,6 -140,34! -150,60 -130,86 -104,88! -60,70! 60,70! "
                        "108,84! 136,80 152,54 140,30! 150,4 130,-16 98,-10!"),
    SOLID(leaf, 20, "-4,-4! -32,-18 -62,-4! -92,-10 -114,10 -110,36! -124,62 -110,90 -80,96! "
                    "-66,120 -36,128 -14,116! 10,134 44,130 62,108! 94,106 116,82 108,54! 122,28 "
                    "108,4 78,2! 56,-12 26,-14"),
    LINE(old_leaf, 5, "-78,56 -64,44 -46,48"), LINE(old_leaf, 5, "-24,84 -8,72 10,78"),
    LINE(old_leaf, 5, "48,70 64,60 80,66"), LINE(old_leaf, 5, "2,34 18,24 36,30"),
    SOLID(nut, 5, "-78,18! -76,2 -66,-8! -56,2 -54,18!"), SOLID(bark, 3, "-81,18 -66,28 -51,18 -66,14"),
    SOLID(nut, 5, "70,30! 72,14 82,4! 92,14 94,30!"), SOLID(bark, 3, "67,30 82,40 97,30 82,26"),
    SOLID(nut, 5, "20,98! 22,82 32,72! 42,82 44,98!"), SOLID(bark, 3, "17,98 32,108 47,98 32,94"));
MARKS(arm,
    SOLID(bark, 3, "-12,-34! -38,-20! -35,-13! -10,-22!"),
    SOLID(leaf, 5, "-34,-16! -52,-16 -62,4! -42,0"),
    SOLID(bark, 10, "| 66,0 25,19"),
    PATCH(moss, "-34,-2! -14,-8 0,-2 14,-10 34,-4! 34,34! -34,34!"));
MARKS(fist,
    SOLID(bark, 13, "0,19 19,4 23,-34 38,-56 40,-86 26,-102! 14,-98! 2,-106! -10,-99! -24,-102! "
                    "-37,-84 -34,-56 -21,-34 -19,4"),
    LINE(furrow, 4, "14,-97 15,-76"), LINE(furrow, 4, "-10,-98 -11,-76"),
    LINE(furrow, 4, "2,-8 -2,-28 1,-46"));

MARKS(brows_and_nose,
    SOLID(moss, 5, "-46,40! -24,40 2,22! -6,14! -28,24 -50,28!"),
    SOLID(moss, 5, "62,42! 44,38 24,22! 30,14! 48,24 66,30!"),
    SOLID(bark, 7, "8,12! 34,0 54,-8 52,-20 28,-22 6,-16!"));
MARKS(glare,
    FLAT(ink, "-42,24! -4,12! -8,-6 -24,-11 -39,0"), FLAT(glow, "o -19,4 8,8"), FLAT(ink, "o -17,4 3,5"),
    FLAT(ink, "28,14! 58,26! 57,4 44,-4 31,0"), FLAT(glow, "o 45,8 6.5,7.5"), FLAT(ink, "o 47,8 2.6,4.6"));
MARKS(wince,
    LINE(ink, 7, "-38,16! -10,4! -36,-8!"), LINE(ink, 7, "56,20! 34,8! 56,0!"));
MARKS(doze,
    LINE(ink, 6, "-38,6 -24,-4 -8,3"), LINE(ink, 6, "33,8 45,2 57,10"));
MARKS(scowl,
    FLAT(ink, "-34,-60! -20,-40! -6,-44! 6,-35! 20,-43! 34,-36! 52,-58! 32,-53! 20,-60! 6,-52! "
              "-8,-60! -18,-54!"));
MARKS(roar,
    FLAT(ink, "-32,-62 -22,-36 10,-30 42,-36 52,-60 40,-82 10,-86 -20,-82"), FLAT(ember, "o 10,-73 22,9"),
    FLAT(heartwood, "-20,-37! -4,-32! -11,-51!"), FLAT(heartwood, "22,-32! 38,-36! 31,-51!"));
MARKS(snore, FLAT(ink, "o 12,-50 12,10"));
/* clang-format on */

const Drawing boss_drawings[BOSS_ART_COUNT] = {
    [BOSS_LEG] = {"leg", {leg}},
    [BOSS_TRUNK] = {"trunk", {trunk}},
    [BOSS_CROWN] = {"crown", {crown}},
    [BOSS_ARM] = {"arm", {arm}},
    [BOSS_FIST] = {"fist", {fist}},
    [BOSS_FACE] = {"face", {glare, scowl, brows_and_nose}},
    [BOSS_FACE_ROAR] = {"face_roar", {glare, roar, brows_and_nose}},
    [BOSS_FACE_HURT] = {"face_hurt", {wince, roar, brows_and_nose}},
    [BOSS_FACE_ASLEEP] = {"face_asleep", {doze, snore, brows_and_nose}},
};
