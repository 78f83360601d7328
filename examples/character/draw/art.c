#include "art.h"

#include "marks.h"

static const Material fur = {0xD05A28, 0xF58A34, 0xFFB45C}, cream = {0xEBC3A0, 0xFFF3DC, 0xFFFDF4},
                      sock = {0x55303A, 0x784442, 0x96604E}, pink = {0xE08478, 0xFFB09A, 0xFFB09A},
                      tunic = {0x1C6E78, 0x2AA198, 0x62D0B0}, red = {0xA82440, 0xE8404A, 0xFF7C68},
                      cloth = {0x34386A, 0x4C5A9A, 0x6C80BE}, gold = {0xD08C28, 0xFFCC44, 0xFFF0A0},
                      hide = {0x70402C, 0xA4643A, 0xCC8C50}, wood = {0xC08C54, 0xEAC284, 0xFFE8B4},
                      glass = {0x48A0D8, 0x90E0F8, 0x90E0F8},
                      steel = {0x7482AC, 0xB8C6DE, 0xF4FAFF}, ink = {.base = 0x33202E},
                      white = {.base = 0xFFFFFF}, iris = {.base = 0x8A4A30};

/* A mark to a line, in the order of painting. */
/* clang-format off */
MARKS(head,
    SOLID(fur, 9, "4,104 40,97 61,76 68,53 84,43 89,31 78,14 54,2 18,-6 -20,-3 -46,5 -72,14! "
                  "-62,26! -82,38! -62,50! -57,74 -34,97"),
    PATCH(cream, "-90,40! -52,43 -26,37 -2,31 24,34 42,41 66,40 98,34! 98,-14! -90,-14!"),
    FLAT(pink, "o -14,28 11,6.5"),
    FLAT(ink, "73,44 84,47 94,42 92,33 84,30 76,35"),
    FLAT(white, "o 85,42 3.5,2"));
MARKS(open_eyes,
    FLAT(ink, "o 9,53 12,16.5"), FLAT(iris, "o 10,45 7,5"), FLAT(white, "o 12.5,59 5,6"),
    FLAT(ink, "o 51,56 8.5,15"), FLAT(iris, "o 52,49 4.5,4.5"), FLAT(white, "o 53,62 3.8,5"),
    LINE(ink, 4, "1,65 -7,67"));
MARKS(shut_eyes,
    LINE(ink, 5.5F, "-4,52 8,46 21,51"), LINE(ink, 5.5F, "43,54 51,49 59,54"));
MARKS(glad_eyes,
    LINE(ink, 6, "-4,48 9,61 21,49"), LINE(ink, 6, "43,52 51,63 59,53"));
MARKS(fierce_eyes,
    FLAT(ink, "-5,67! 21,56! 19,43 9,37 -2,45"), FLAT(white, "o 11,52 4.2,4.6"),
    FLAT(ink, "43,58! 60,68! 59,50 51,42 44,47"), FLAT(white, "o 53,55 3.2,4"));
MARKS(screwed_eyes,
    LINE(ink, 6, "-3,65! 19,53! -3,43!"), LINE(ink, 6, "58,67! 43,56! 58,48!"));
MARKS(smile, LINE(ink, 4, "32,24 42,16 56,15 67,19"));
MARKS(laugh,
    FLAT(ink, "28,27! 48,23 68,23! 60,9 46,5 34,12"), FLAT(red, "o 47,12 9,4.5"));
MARKS(shout,
    FLAT(ink, "30,16 40,25 58,24 67,18 58,9 42,7"), FLAT(white, "38,22! 60,22! 58,17! 40,17!"));
MARKS(gasp, FLAT(ink, "o 48,16 10,9"), FLAT(red, "o 48,12 5.5,3.5"));
MARKS(head_front,
    SOLID(fur, 9, "0,104 36,97 58,74 62,50! 82,38! 62,26! 72,14! 44,3 0,-7 -44,3 -72,14! -62,26! "
                  "-82,38! -62,50! -58,74 -36,97"),
    PATCH(cream, "-90,40! -52,42 -24,33 0,42 24,33 52,42 90,40! 90,-14! -90,-14!"),
    PAIR(FLAT, pink, 0, "o 42,28 10,6"),
    PAIR(FLAT, ink, 0, "o 27,54 11.5,16"), PAIR(FLAT, iris, 0, "o 27,46 7,5"),
    FLAT(white, "o 30,60 5,6"), FLAT(white, "o -24,60 5,6"),
    FLAT(ink, "-10,37 0,40 10,37 6,28 0,25 -6,28"),
    PAIR(LINE, ink, 4, "0,24 6,15 17,17"));

MARKS(goggles,
    SOLID(hide, 4, "-57,72! -24,82 20,87 56,83! 50,93! 18,98 -22,94 -50,84!"),
    SOLID(gold, 4, "o 46,96 12,15"), FLAT(glass, "o 47,96 7,10"),
    SOLID(gold, 4, "o 12,96 17,16"), FLAT(glass, "o 13,96 11.5,11"), FLAT(white, "o 16,100 4.5,4"));
MARKS(goggles_front,
    SOLID(hide, 4, "-57,76! 0,86 57,76! 50,88! 0,98 -50,88!"),
    PAIR(SOLID, gold, 4, "o 19,96 16,16"), PAIR(FLAT, glass, 0, "o 19,96 11,11"),
    FLAT(white, "o 22,100 4.5,4"), FLAT(white, "o -16,100 4.5,4"));
MARKS(ear,
    SOLID(fur, 7, "-24,-14 -29,16 -20,52 0,82! 20,52 28,16 23,-14 0,-22"),
    PATCH(sock, "-34,46! -12,54! -3,47! 8,56! 34,48! 0,104!"),
    FLAT(cream, "-12,-6! -13,18 1,44! 15,18 15,-6!"),
    FLAT(pink, "-5,-6! -5,12 2,28! 9,12 9,-6!"));
MARKS(body,
    SOLID(red, 6, "-24,80 -50,80 -80,68! -68,60! -74,46! -46,54 -24,64"),
    SOLID(tunic, 11, "0,88 -22,80 -32,56 -34,22 -42,-9! -22,-15 2,-17 24,-15 42,-8! 36,22 33,56 "
                     "23,80"),
    PATCH(cream, "-50,0! -22,-7 2,-9 24,-7 50,1! 50,-24! -50,-24!"),
    PATCH(sock, "-44,29! 4,24 44,29! 44,15! 4,10 -44,15!"),
    SOLID(gold, 3, "o 16,17 6.5,6.5"),
    SOLID(red, 7, "-32,84 -30,68 -6,60 14,46! 26,60 35,70 33,86 0,94"));
MARKS(tail,
    SOLID(fur, 13, "8,6 -16,13 -40,24 -56,48 -74,76 -108,98! -118,66 -116,44! -123,38! -106,10 "
                   "-78,-12 -40,-19 2,-11"),
    PATCH(cream, "-54,72! -76,60! -76,44! -93,48! -99,30! -132,36! -124,116!"));
MARKS(arm,
    SOLID(tunic, 6, "| 30,0 12,11.5"), PATCH(cream, "-20,-31! 20,-31! 20,-50! -20,-50!"));
MARKS(forearm,
    SOLID(fur, 5, "0,8 8,2 8,-18 13,-28 12,-41 0,-47 -12,-41 -13,-28 -8,-18 -8,2"),
    PATCH(sock, "-20,-19! -5,-23! 1,-17! 7,-23! 20,-19! 20,-54! -20,-54!"));
MARKS(thigh, SOLID(cloth, 7, "| 40,0 15,13"));
MARKS(shin, SOLID(fur, 5, "| 40,0 9,8"));
MARKS(foot,
    SOLID(hide, 5, "-13,10! -15,-6 -15,-16! 33,-16! 35,-7 27,1 14,3! 13,10!"),
    PATCH(sock, "-24,-11! 44,-11! 44,-24! -24,-24!"),
    SOLID(cream, 3, "-15,9 0,8 15,9 15,16 0,17 -15,16"));
MARKS(sword,
    SOLID(hide, 3, "-20,0 -16,5 20,4! 20,-4! -16,-5"),
    SOLID(wood, 8, "20,8! 88,10! 108,0! 88,-10! 20,-8!"),
    SOLID(hide, 4, "17,17 21,20 25,17 25,-17 21,-20 17,-17"));
MARKS(swoosh,
    FLAT(glass, "-26,128! 50,116 116,62 136,-6 118,-66! 102,-6 78,50 34,98"),
    FLAT(white, "-26,128! 50,116 116,62 136,-6 118,-66! 116,-6 93,56 42,106"));

MARKS(helmet,
    SOLID(red, 8, "12,116 18,140 0,160 -30,162 -54,146! -34,143! -42,128! -18,132 -6,116"),
    SOLID(steel, 10, "-63,52! -62,82 -38,110 4,120 42,110 63,88 67,78! 24,78 -18,72! -30,52!"),
    PATCH(gold, "-70,60! -36,60! -25,80! 24,87 74,86! 74,40! -70,40!"),
    SOLID(gold, 3, "o 4,120 9,6"));
MARKS(helmet_front,
    SOLID(red, 8, "10,116 16,142 0,162 -16,142 -10,116"),
    SOLID(steel, 10, "-64,54! -61,84 -38,110 0,120 38,110 61,84 64,54! 46,74! 0,78 -46,74!"),
    PATCH(gold, "-72,56! -50,82! 0,87 50,82! 72,56! 72,40! -72,40!"),
    SOLID(gold, 3, "o 0,120 9,6"));
MARKS(armour,
    SOLID(red, 12, "-14,84 -40,70 -58,30 -72,-22! -52,-16! -40,-30! -10,-10!"),
    SOLID(steel, 7, "-33,24! -45,-12! -22,-19 2,-21 24,-19 45,-11! 35,24!"),
    LINE(ink, 3.5F, "-12,14 -16,-18"), LINE(ink, 3.5F, "18,14 22,-18"),
    SOLID(steel, 12, "0,88 -24,80 -35,54 -31,16! 4,9 34,16! 41,50 27,80"),
    PATCH(gold, "-44,25! 4,19 44,25! 44,0! -44,0!"),
    FLAT(red, "16,62! 28,46! 16,29! 4,46!"),
    SOLID(gold, 4, "-28,82 -22,71 4,66 28,72 30,84 0,92"));
MARKS(pauldron,
    SOLID(cloth, 6, "| 30,0 10,10.5"),
    SOLID(steel, 7, "-19,-13! -18,6 0,18 18,6 19,-13! 0,-17"),
    PATCH(gold, "-26,-7! 0,-11 26,-7! 26,-24! -26,-24!"));
MARKS(sabaton,
    SOLID(steel, 6, "-14,22! -14,-4 -16,-16! 42,-16! 30,-2 13,4! 15,26! 0,21"),
    PATCH(gold, "-24,15! 0,14 24,19! 24,34! -24,34!"));
MARKS(longsword,
    SOLID(cloth, 3, "-18,4! 20,4! 20,-4! -18,-4!"), SOLID(gold, 3, "o -21,0 6,6"),
    SOLID(steel, 10, "20,9! 98,12! 124,0! 98,-12! 20,-9!"),
    SOLID(gold, 4, "17,14 28,27! 26,10 26,-10 28,-27! 17,-14"));

MARKS(acorn,
    SOLID(gold, 9, "-21,6! -19,-14 0,-30! 19,-14 21,6!"),
    SOLID(sock, 2, "-3,20! 1,33! 8,31! 4,20!"),
    SOLID(hide, 6, "-26,6 -17,19 0,23 17,19 26,6 16,1 0,0 -16,1"),
    FLAT(white, "o 9,-10 3,4.5"));
/* clang-format on */

const Drawing everyday_outfit[ART_COUNT] = {
    [ART_HEAD] = {"head", {head, open_eyes, smile}},
    [ART_HEAD_BLINK] = {"head_blink", {head, shut_eyes, smile}},
    [ART_HEAD_FIERCE] = {"head_fierce", {head, fierce_eyes, shout}},
    [ART_HEAD_HAPPY] = {"head_happy", {head, glad_eyes, laugh}},
    [ART_HEAD_HURT] = {"head_hurt", {head, screwed_eyes, gasp}},
    [ART_HEAD_FRONT] = {"head_front", {head_front}},
    [ART_HAT] = {"goggles", {goggles}},
    [ART_HAT_FRONT] = {"goggles_front", {goggles_front}},
    [ART_EAR] = {"ear", {ear}},
    [ART_BODY] = {"body", {body}},
    [ART_TAIL] = {"tail", {tail}},
    [ART_ARM] = {"arm", {arm}},
    [ART_FOREARM] = {"forearm", {forearm}},
    [ART_THIGH] = {"thigh", {thigh}},
    [ART_SHIN] = {"shin", {shin}},
    [ART_FOOT] = {"foot", {foot}},
    [ART_SWORD] = {"sword", {sword}},
    [ART_SWOOSH] = {"swoosh", {swoosh}},
};

const Drawing knight_outfit[ART_COUNT] = {
    [ART_HAT] = {"helmet", {helmet}},    [ART_HAT_FRONT] = {"helmet_front", {helmet_front}},
    [ART_BODY] = {"armour", {armour}},   [ART_ARM] = {"pauldron", {pauldron}},
    [ART_FOOT] = {"sabaton", {sabaton}}, [ART_SWORD] = {"longsword", {longsword}},
};

const Drawing acorn_drawing = {"acorn", {acorn}};

/* Each new channel is a weighted mean of the old ones, so nothing clips, and a blend of two colours
 * maps to the same blend of their new colours. */
Rgba frost_colour(Rgba colour) {
    return (Rgba){(colour.r + 4 * colour.g + 11 * colour.b) / 16,
                  (5 * colour.r + 10 * colour.g + colour.b) / 16,
                  (13 * colour.r + 3 * colour.b) / 16, colour.a};
}
