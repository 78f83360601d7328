#include "options/table.h"

#include "base/maths.h"
#include "hardware/ds.h"

#include <string.h>

enum {
    CONVERSION =
        IN_CONVERT | IN_PREVIEW | IN_ROM | IN_BUILD | IN_MANIFEST | IN_LIBRARY | NEEDS_PROJECT,
    SAMPLING = CONVERSION | IN_SAMPLE,
    VIEWING = IN_PREVIEW | IN_LIBRARY,
    COMPANION = IN_CONVERT | IN_ASSET | IN_LIBRARY,
    EVERY_COMMAND = IN_CONVERT | IN_SAMPLE | IN_PREVIEW | IN_INFO | IN_ROM | IN_BUILD | IN_DUMP |
                    IN_SPLIT | IN_MERGE,
    LARGEST_CANVAS = 4096
};

#define FIELD(member) offsetof(Settings, member)

const OptionSpec option_table[] = {
    {"entity", "E", SECTION_READING, SAMPLING | IN_INFO, VALUE_TEXT, FIELD(options.entity),
     .help = "The entity to use, by name or by number from 0. Default: the first, or a DragonBones "
             "file's largest armature."},
    {"anim", "A", SECTION_READING, SAMPLING & ~NEEDS_PROJECT, VALUE_NAMES,
     FIELD(options.animations),
     .help = "An animation to use, by name or by number from 0. Default: all."},
    {"map", "M", SECTION_READING, SAMPLING, VALUE_NAMES, FIELD(options.maps),
     .help = "Bake in a character map."},
    {"skin", "NAME=MAP[+MAP]", SECTION_READING, CONVERSION, VALUE_SKIN, FIELD(options.skins),
     .help = "Keep character maps as a skin that the game can switch while playing."},
    {"texture-atlas", "FILE", SECTION_READING, SAMPLING | IN_INFO, VALUE_PATH,
     FIELD(options.texture_atlas), .help = "The atlas that holds the project's images."},

    {"angles", "[ANIM=]shortest|spin", SECTION_MOTION, SAMPLING, VALUE_SCOPED,
     FIELD(options.angles), .choices = "shortest|spin",
     .help = "Turn by the shortest arc (the default), or the way each key's spin says."},
    {"hide", "[ANIM=]LIMB", SECTION_MOTION, SAMPLING, VALUE_SCOPED_SET, FIELD(options.hide),
     .help = "Leave a limb out."},
    {"loop", "ANIM", SECTION_MOTION, SAMPLING, VALUE_ANIMATIONS, FIELD(options.loop),
     .help = "Loop this animation, whatever the project says."},
    {"once", "ANIM", SECTION_MOTION, SAMPLING, VALUE_ANIMATIONS, FIELD(options.once),
     .help = "Play this animation once and hold its last pose."},
    {"pop", "ANIM", SECTION_MOTION, SAMPLING, VALUE_ANIMATIONS, FIELD(options.pop),
     .help = "Play this animation once, as a transition to the state's own animation."},
    {"mirror", "ANIM", SECTION_MOTION, CONVERSION, VALUE_ANIMATIONS, FIELD(options.mirror),
     .help = "Add a mirrored copy, for engines that cannot mirror at run time."},
    {"keep", "LIMB", SECTION_MOTION, CONVERSION, VALUE_NAMES, FIELD(options.keep),
     .help = "Never merge this limb, so that the game can pull, flicker, hide or locate it."},
    {"aim", "BONE", SECTION_MOTION, CONVERSION, VALUE_NAMES, FIELD(options.aim),
     .help = "Let the game turn this bone, with all that hangs from it, in any animation."},
    {"sticky", "[ANIM=]LIMB", SECTION_MOTION, CONVERSION, VALUE_SCOPED_SET, FIELD(options.sticky),
     .help = "Keep this limb still while it is on the ground, and move the character instead."},
    {"root-motion", "[ANIM=]BONE", SECTION_MOTION, CONVERSION, VALUE_SCOPED,
     FIELD(options.root_motion), .help = "Turn this bone's travel into movement of the character."},
    {"free-axis", "[ANIM=]x|y", SECTION_MOTION, CONVERSION, VALUE_SCOPED_SET,
     FIELD(options.free_axis), .choices = "x|y",
     .help = "Leave one axis of that movement to the game, for slopes."},
    {"fps", "[ANIM=]N", SECTION_MOTION, CONVERSION, VALUE_SCOPED, FIELD(options.fps), .least = 1,
     .most = TICKS_PER_SECOND, .help = "Show at most N pictures a second. Default: 60."},

    {"scale", "F", SECTION_SIZE, CONVERSION, VALUE_REAL, FIELD(options.scale), .least = 0.0001,
     .most = 64,
     .help = "Screen pixels for each pixel of the art. Default: 1 for pixel art that fits the "
             "screen and for rigs up to 128 px tall, and otherwise as --height 96."},
    {"height", "PX", SECTION_SIZE, CONVERSION, VALUE_INTEGER, FIELD(options.height), .least = 1,
     .most = 1024, .help = "Scale the first pose of the entity's first animation to this height."},
    {"anchor", "feet|centre|X,Y", SECTION_SIZE, CONVERSION, VALUE_ANCHOR, FIELD(options.anchor),
     .help = "Move the origin. X,Y is in the rig's own units, with y up."},
    {"pixel-art", NULL, SECTION_SIZE, CONVERSION, VALUE_TRISTATE, FIELD(options.pixel_art),
     .help = "Never smooth, and use only the artist's colours. Default: when the project says so, "
             "or the art is at scale 1 and fits the palette."},

    {"auto", NULL, SECTION_PLANNING, CONVERSION, VALUE_FLAG, FIELD(options.automatic),
     .help = "Choose the bits a pixel, streaming and compression for the best picture in --size, "
             "which is then 512 by default."},
    {"target", "ds|geds", SECTION_PLANNING, CONVERSION, VALUE_ENUM, FIELD(options.target),
     .choices = "ds|geds", .help = "Write for this project's player (the default), or libgeds."},
    {"effort", "0|1|2", SECTION_PLANNING, CONVERSION, VALUE_INTEGER, FIELD(options.effort),
     .choices = "0|1|2", .help = "0 is a quick draft, 1 the default, and 2 may take seconds."},
    {"stream", NULL, SECTION_PLANNING, CONVERSION, VALUE_TRISTATE, FIELD(options.stream),
     .help = "Keep tiles in main RAM and copy them as they are needed. Default: when they cannot "
             "fit --vram, or fit only with much worse pictures."},
    {"compress", NULL, SECTION_PLANNING, CONVERSION, VALUE_TRISTATE, FIELD(options.compress),
     .help = "Stream, and store the tiles compressed. The game must call spr_enable_decoding. "
             "Default: only where --auto chooses it."},
    {"blend", "on|off|dither", SECTION_PLANNING, CONVERSION, VALUE_ENUM, FIELD(options.blend),
     .choices = "off|on|dither",
     .help = "Show translucent parts with the hardware's half blend (the default), as solid or "
             "hidden, or as a pattern of solid and clear pixels."},
    {"weight", "ANIM=N", SECTION_PLANNING, CONVERSION, VALUE_SCOPED_REAL, FIELD(options.weights),
     .least = 0.1, .most = 100,
     .help =
         "Count this animation's errors N times, so that it gets more of the budget. Default: 1."},
    {"limb-weight", "LIMB=N", SECTION_PLANNING, CONVERSION, VALUE_LIMB_WEIGHT,
     FIELD(options.limb_weights), .least = 0.1, .most = 100,
     .help = "The same for a limb, in every animation."},

    {"budget", "default|full", SECTION_BUDGET, CONVERSION, VALUE_SWITCH, FIELD(options.budget.full),
     .choices = "default|full",
     .help = "Start from half of the console (the default), or from all of it."},
    {"characters", "N", SECTION_BUDGET, CONVERSION, VALUE_INTEGER, FIELD(options.budget.characters),
     .least = 1, .most = CONSOLE_OBJS,
     .help = "Divide the OBJs, matrices and scanline time among N on screen. Default: 2."},
    {"vram", "KB", SECTION_BUDGET, CONVERSION, VALUE_INTEGER, FIELD(options.budget.vram_kb),
     .least = 1, .most = CONSOLE_VRAM_KB,
     .help = "Sprite memory, with padding. Default: 64; full: 256."},
    {"boundary", "32|64|128|256", SECTION_BUDGET, CONVERSION, VALUE_INTEGER,
     FIELD(options.budget.boundary), .choices = "32|64|128|256",
     .help = "The screen's tile boundary, in bytes. Default: 128; full: 256."},
    {"objs", "N", SECTION_BUDGET, CONVERSION, VALUE_INTEGER, FIELD(options.budget.objs), .least = 1,
     .most = CONSOLE_OBJS, .help = "OBJs on any tick. Default: 64; full: 128."},
    {"matrices", "N", SECTION_BUDGET, CONVERSION, VALUE_INTEGER, FIELD(options.budget.matrices),
     .most = CONSOLE_MATRICES, .help = "Affine matrices on any tick. Default: 16; full: 32."},
    {"line-cycles", "N", SECTION_BUDGET, CONVERSION, VALUE_INTEGER,
     FIELD(options.budget.line_cycles), .least = 8, .most = CONSOLE_LINE_CYCLES,
     .help = "Drawing time on any scanline. Default: 1062; full: 2124."},
    {"size", "KB", SECTION_BUDGET, CONVERSION, VALUE_INTEGER, FIELD(options.budget.size_kb),
     .least = 1, .most = 65536, .help = "The whole file. Default: no limit, or 512 when streamed."},
    {"upload", "KB", SECTION_BUDGET, CONVERSION, VALUE_INTEGER, FIELD(options.budget.upload_kb),
     .least = 1, .most = CONSOLE_VRAM_KB,
     .help = "All the tiles of one tick, when streamed. Default: 16; full: 32; or more, with a "
             "warning, if streaming was not asked for."},
    {"decode", "PERCENT", SECTION_BUDGET, CONVERSION, VALUE_INTEGER,
     FIELD(options.budget.decode_percent), .least = 1, .most = 100,
     .help = "The most of a frame that decoding one tick may take, when compressed. Default: 15."},

    {"bpp", "4|8|auto", SECTION_COLOUR, CONVERSION, VALUE_INTEGER, FIELD(options.bpp),
     .choices = "4|8|auto",
     .help = "Bits a pixel. 4 halves the tiles and uses banks of 16 colours, and auto takes the "
             "better picture. Default: 8, or auto with --auto."},
    {"colors", "N", SECTION_COLOUR, CONVERSION, VALUE_INTEGER, FIELD(options.colors), .least = 1,
     .most = PALETTE_ENTRIES, .help = "The most palette entries to use."},
    {"first-color", "I", SECTION_COLOUR, CONVERSION, VALUE_INTEGER, FIELD(options.first_color),
     .least = 1, .most = PALETTE_ENTRIES - 1,
     .help = "The first palette index to use, so that characters can share a palette."},
    {"palette", "FILE", SECTION_COLOUR, CONVERSION, VALUE_PATH, FIELD(options.palette_file),
     .help = "Use the game's own colours, from a palette file (.gpl, .hex, .act, .pal and others), "
             "raw RGB555, a PNG or another .spr."},
    {"shared-palette", NULL, SECTION_COLOUR, IN_BUILD | IN_MANIFEST | IN_LIBRARY, VALUE_FLAG,
     FIELD(shared_palette), .help = "Make one palette for a folder, or for each group of assets."},

    {"group", "NAME", SECTION_VIEW, IN_PREVIEW | IN_ROM, VALUE_TEXT, FIELD(view.group),
     .help = "The group of a manifest to show. Default: the first."},
    {"show", "ANIM", SECTION_VIEW, IN_PREVIEW | IN_ROM, VALUE_NAMES, FIELD(view.show),
     .help = "Show this animation as it ships, sharing the budget with the others."},
    {"canvas", "WxH", SECTION_VIEW, VIEWING, VALUE_SIZE, FIELD(view.canvas), .least = 1,
     .most = LARGEST_CANVAS, .help = "The size of a frame. Default: it fits the whole animation."},
    {"origin", "X,Y", SECTION_VIEW, VIEWING | IN_ROM, VALUE_POSITION, FIELD(view.origin),
     .least = -LARGEST_CANVAS, .most = LARGEST_CANVAS,
     .help = "Where the character's origin goes. Default: so that it is centred."},
    {"zoom", "N", SECTION_VIEW, VIEWING, VALUE_INTEGER, FIELD(view.zoom), .least = 1, .most = 16,
     .help = "Show each pixel N times as large."},
    {"background", "RRGGBB|none|FILE.png", SECTION_VIEW, VIEWING | IN_ROM, VALUE_BACKGROUND,
     FIELD(view.background),
     .help = "The colour or the picture behind. Default: none for frames, and grey for a sheet or "
             "a GIF."},
    {"cells", "N", SECTION_VIEW, IN_PREVIEW, VALUE_INTEGER, FIELD(view.cells), .least = 1,
     .most = 1000, .help = "The most ticks of each animation on a contact sheet. Default: 8."},
    {"wear", "SKIN", SECTION_VIEW, VIEWING, VALUE_NAMES, FIELD(view.wear),
     .help = "Show the character in this skin."},
    {"flip", NULL, SECTION_VIEW, VIEWING, VALUE_FLAG, FIELD(view.flip),
     .help = "Show the character mirrored, as the player mirrors it."},
    {"follow", NULL, SECTION_VIEW, VIEWING, VALUE_FLAG, FIELD(view.follow),
     .help = "Let move commands carry the character across the frame."},
    {"tint", "RRGGBB[,N]", SECTION_VIEW, VIEWING, VALUE_TINT, FIELD(view.tint),
     .help = "Mix the character N sixteenths of the way to a colour. Default N: 8."},
    {"translucent", NULL, SECTION_VIEW, VIEWING, VALUE_FLAG, FIELD(view.translucent),
     .help = "Show the character half transparent."},
    {"drop", "LIMB", SECTION_VIEW, VIEWING, VALUE_NAMES, FIELD(view.drop),
     .help = "Hide a kept limb, as the player hides it."},
    {"turn", "BONE=DEGREES", SECTION_VIEW, VIEWING, VALUE_TURN, FIELD(view.turns),
     .help = "Turn an --aim bone anticlockwise, as the player turns it."},
    {"seek", "TICK", SECTION_VIEW, IN_PREVIEW, VALUE_INTEGER, FIELD(view.seek), .most = 1000000,
     .help = "Start from this tick."},
    {"speed", "F", SECTION_VIEW, IN_PREVIEW, VALUE_SPEED, FIELD(view.speed),
     .help = "Play this many ticks a frame; below 0 is backwards. Default: 1."},
    {"sort-by-y", NULL, SECTION_VIEW, IN_PREVIEW, VALUE_FLAG, FIELD(view.sort_by_y),
     .help = "In a manifest's group, put those that stand lower on the screen in front."},
    {"overlay", "bones|objs|onion|boxes", SECTION_VIEW, VIEWING, VALUE_BITS, FIELD(view.overlays),
     .choices = "bones|objs|onion|boxes",
     .help = "Also draw the bones; the OBJs' boxes; the previous and next poses; or the hit "
             "boxes, points and events."},
    {"ideal", NULL, SECTION_VIEW, VIEWING | NEEDS_PROJECT, VALUE_FLAG, FIELD(view.ideal),
     .help = "Show the rig with none of the console's limits."},
    {"compare", NULL, SECTION_VIEW, VIEWING | NEEDS_PROJECT, VALUE_FLAG, FIELD(view.compare),
     .help = "Show the ideal on the left and the console's picture on the right."},
    {"limbs", NULL, SECTION_VIEW, IN_PREVIEW | NEEDS_PROJECT, VALUE_FLAG, FIELD(view.limbs),
     .help = "Write each sampled limb as a PNG of its own, in a folder."},
    {"atlas", NULL, SECTION_VIEW, IN_PREVIEW, VALUE_FLAG, FIELD(view.atlas),
     .help = "Show the packed tiles, as one PNG."},
    {"plain", NULL, SECTION_VIEW, IN_ROM, VALUE_FLAG, FIELD(plain),
     .help = "Show only the character or the group, over grey, with no viewer."},

    {"output", "PATH", SECTION_OUTPUT, EVERY_COMMAND | IN_ASSET | IN_LIBRARY, VALUE_PATH,
     FIELD(outputs.main), .letter = 'o', .help = "Where the result goes."},
    {"header", "FILE.h", SECTION_OUTPUT, COMPANION, VALUE_PATH, FIELD(outputs.header),
     .help = "Also write a C header of ids and sizes."},
    {"headers", NULL, SECTION_OUTPUT, IN_BUILD | IN_MANIFEST | IN_LIBRARY, VALUE_FLAG,
     FIELD(headers), .help = "Also write a C header beside each .spr."},
    {"divide", NULL, SECTION_OUTPUT, IN_BUILD | IN_LIBRARY, VALUE_FLAG, FIELD(divide),
     .help = "Divide each group's total again, and replace the manifest's lock file."},
    {"c-array", "FILE.c", SECTION_OUTPUT, COMPANION, VALUE_PATH, FIELD(outputs.c_array),
     .help = "Also write the .spr as a C array."},
    {"c-name", "NAME", SECTION_OUTPUT, COMPANION, VALUE_TEXT, FIELD(outputs.c_name),
     .help = "What the names in those C files start with. Default: the name of the .spr."},
    {"script", "FILE.cmd", SECTION_OUTPUT, COMPANION, VALUE_PATH, FIELD(outputs.script),
     .help = "Also write the animations as a libgeds script. Needs --target geds."},
    {"depfile", "FILE.d", SECTION_OUTPUT, COMPANION, VALUE_PATH, FIELD(outputs.depfile),
     .help = "Also write the files that were read, for Make, Ninja or Meson."},
    {"time", "MS", SECTION_OUTPUT, IN_SAMPLE, VALUE_REAL, FIELD(time), .most = 1e9,
     .help = "Sample this one moment instead of every tick."},
    {"score", NULL, SECTION_OUTPUT, IN_CONVERT | IN_BUILD | IN_MANIFEST | IN_LIBRARY, VALUE_FLAG,
     FIELD(options.score),
     .help = "Play the result against the ideal, and say how near each animation comes, in dB."},
    {"json", NULL, SECTION_OUTPUT, IN_CONVERT | IN_SAMPLE | IN_INFO | IN_BUILD | IN_DUMP,
     VALUE_FLAG, FIELD(json), .help = "Print the result as JSON."},

    {"watch", NULL, SECTION_GENERAL, IN_CONVERT | IN_PREVIEW | IN_ROM | IN_BUILD, VALUE_FLAG,
     FIELD(watch),
     .help = "Do it again whenever an input changes, until Ctrl+C. An open preview page follows."},
    {"jobs", "N", SECTION_GENERAL, IN_CONVERT | IN_PREVIEW | IN_ROM | IN_BUILD | IN_LIBRARY,
     VALUE_INTEGER, FIELD(options.threads), .least = 1, .most = 1024, .letter = 'j',
     .help = "Threads to use; the output is the same. Default: one for each processor."},
    {"quiet", NULL, SECTION_GENERAL, EVERY_COMMAND, VALUE_FLAG, FIELD(quiet), .letter = 'q',
     .help = "Leave out notes, progress and the summary."},
    {"help", NULL, SECTION_GENERAL, EVERY_COMMAND, VALUE_FLAG, FIELD(help), .letter = 'h',
     .help = "Describe the command."},
};
const int option_count = COUNT_OF(option_table);

const char *option_section_title(OptionSection section) {
    static const char *const titles[SECTION_COUNT] = {
        "What to read", "Motion",  "Size and origin", "Planning", "Budget for one character",
        "Colour",       "Viewing", "Output",          "General"};
    return titles[section];
}

bool option_repeats(const OptionSpec *spec) {
    return spec->type == VALUE_NAMES || spec->type == VALUE_ANIMATIONS ||
           spec->type == VALUE_SCOPED_SET || spec->type == VALUE_SKIN || spec->type == VALUE_TURN ||
           spec->type == VALUE_LIMB_WEIGHT || spec->type == VALUE_BITS;
}

bool option_is_scoped(const OptionSpec *spec) {
    return spec->type == VALUE_SCOPED || spec->type == VALUE_SCOPED_REAL ||
           spec->type == VALUE_SCOPED_SET;
}

const OptionSpec *option_named(const char *name) {
    for (int i = 0; i < option_count; i++)
        if (!strcmp(option_table[i].name, name)) return &option_table[i];
    return NULL;
}

const OptionSpec *option_lettered(char letter) {
    for (int i = 0; i < option_count && letter; i++)
        if (option_table[i].letter == letter) return &option_table[i];
    return NULL;
}

const OptionSpec *option_negated_by(const char *name) {
    static const char prefix[] = "no-";
    if (strncmp(name, prefix, sizeof prefix - 1) != 0) return NULL;
    const OptionSpec *spec = option_named(name + sizeof prefix - 1);
    return spec && spec->type == VALUE_TRISTATE ? spec : NULL;
}

void option_list_names(Arena *arena, unsigned uses, Names *names) {
    for (int i = 0; i < option_count; i++) {
        const OptionSpec *spec = &option_table[i];
        if (!(spec->uses & uses)) continue;
        *PUSH(arena, names) = spec->name;
        if (spec->type == VALUE_TRISTATE)
            *PUSH(arena, names) = arena_printf(arena, "no-%s", spec->name);
    }
}
