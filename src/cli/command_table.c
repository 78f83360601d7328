#include "cli/command.h"

#include "base/maths.h"

const Command command_table[] = {
    {"convert", IN_CONVERT, "PROJECT", .needed_output = "OUT.spr", .run = run_convert,
     .summary = "Turn a Spriter or DragonBones project into a .spr",
     .description =
         "Reads a .scml, a .scon or a DragonBones _ske.json and its images, and writes the "
         "best-looking .spr that "
         "fits the budget. It ends with a summary of what the character uses. A failure leaves "
         "every old file as it was.",
     .examples = {{"convert hero.scml --auto -o hero.spr --header hero.h",
                   "The best picture in 512 KB"},
                  {"convert hero.scml -o hero.spr",
                   "One that stays in VRAM if it can, and is never compressed"},
                  {"convert bat.scml -o bat.spr --height 32 --characters 8",
                   "Small enough for eight on screen"},
                  {"convert boss.scml -o boss.spr --budget full --stream",
                   "One large character that has the console to itself"},
                  {"convert hero.scml -o hero.spr --sticky walk=foot --pop turn",
                   "A walk that moves the character, and a turn that plays once"}}},
    {"sample", IN_SAMPLE, "PROJECT", .run = run_sample,
     .summary = "Print a project's poses as JSON",
     .description = "Prints every limb's place on every tick, back to front, in the rig's own "
                    "units, with y up. A Spriter project needs no images for this.",
     .examples = {{"sample hero.scml --anim walk --time 250", "One pose"}}},
    {"preview", IN_PREVIEW, "PROJECT|FILE.spr...|MANIFEST.json",
     .needed_output = "PAGE.html|DIR/|SHEET.png|OUT.gif", .run = run_preview,
     .summary = "Draw what the console will show",
     .description =
         "Plays a .spr with the game's own player and draws it as the hardware would: in a page "
         "for a browser, as a PNG a tick in a folder, as a labelled contact sheet, or as a looping "
         "GIF. A project is converted first. A manifest is built, and one of its groups is shown "
         "on one screen. A page can show several files side by side.",
     .examples = {{"preview hero.scml -o hero.html --watch",
                   "A page to play and inspect, which follows every save"},
                  {"preview small.spr large.spr -o both.html", "Two budgets side by side"},
                  {"preview hero.spr -o sheet.png", "Every animation at a glance"},
                  {"preview hero.spr --show walk -o frames/", "0000.png, 0001.png and so on"},
                  {"preview hero.scml --show walk --compare --zoom 3 -o walk.gif",
                   "The ideal beside the console's picture"}}},
    {"info", IN_INFO, "PROJECT|FILE.spr", .run = run_info,
     .summary = "List what a project holds, or what a .spr costs",
     .description = "For a project: its entities, animations, maps, sizes and missing images. For "
                    "a .spr: its memory, and each animation's worst tick, found by playing it.",
     .examples = {{"info hero.scml", "The names to give to --entity, --anim and --map"},
                  {"info hero.spr --json", "Figures for a script"}}},
    {"rom", IN_ROM, "PROJECT|FILE.spr...|MANIFEST.json", .needed_output = "OUT.nds", .run = run_rom,
     .summary = "Make a DS ROM that shows characters",
     .description =
         "Writes a ROM with a viewer, whose buttons choose the character and the "
         "animation. Projects are converted first. It needs no DS toolchain. --show "
         "names the animation that the first character starts in. A manifest is built, and "
         "one of its groups is shown on one screen.",
     .examples = {{"rom hero.scml bat.spr -o viewer.nds", "Two characters to look through"},
                  {"rom assets.json --group cave --background cave.png -o cave.nds",
                   "A level's whole cast"}}},
    {"build", IN_BUILD, "[MANIFEST.json|FOLDER]", .run = run_build,
     .summary = "Convert many projects, redoing only what changed",
     .description =
         "Converts every project under a folder at one scale, or the assets of a manifest. With "
         "neither, it reads scml2spr.json, or else the current folder. -o names the output "
         "folder. Options given here overrule the manifest. One failure does not stop the rest.",
     .examples = {{"build art/ -o data/ --headers", "An art pack"},
                  {"build assets.json --effort 0", "A quick draft of a whole game"}}},
    {"dump", IN_DUMP, "FILE.spr", .run = run_dump, .summary = "List a .spr's chunks and commands",
     .description = "Prints the chunks, and each animation as commands in libgeds' notation. It "
                    "also reads libgeds' own files.",
     .examples = {{"dump hero.spr", "Look inside a file"}}},
    {"split", IN_SPLIT, "FILE.spr", .needed_output = "DIR/", .run = run_split,
     .summary = "Take a .spr apart, a file a chunk",
     .description = "Writes each chunk as a file, so that one can be swapped without touching "
                    "the rest.",
     .examples = {{"split hero.spr -o parts/", "Take it apart"}}},
    {"merge", IN_MERGE, "DIR/", .needed_output = "FILE.spr", .run = run_merge,
     .summary = "Put a split .spr together again",
     .description = "Joins the files that split wrote, byte for byte. It refuses a result whose "
                    "commands point at something that is not there.",
     .examples = {{"merge parts/ -o hero.spr", "Put it back"}}},
};
const int command_count = COUNT_OF(command_table);
