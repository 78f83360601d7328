#include "robot.h"

#include "exporters/png/png.h"

#include <string.h>

const Rgba red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255},
           yellow = {255, 255, 0, 255};

static const char animations[] =
    "<animation id='0' name='wave' length='200'><mainline><key id='0'>"
    " <bone_ref id='0' timeline='0' key='0'/>"
    " <object_ref id='0' parent='0' timeline='1' key='0' z_index='0'/>"
    " <object_ref id='1' parent='0' timeline='2' key='0' z_index='1'/>"
    " <object_ref id='2' timeline='3' key='0' z_index='2'/>"
    " <object_ref id='3' timeline='4' key='0' z_index='3'/></key></mainline>\n"
    " <timeline id='0' name='root' object_type='bone' obj='0'><key id='0'><bone/></key></timeline>"
    " <timeline id='1' name='body'><key id='0'><object folder='0' file='0'/></key></timeline>\n"
    " <timeline id='2' name='arm'>"
    "  <key id='0'><object folder='0' file='1' x='8' y='16' angle='0'/></key>"
    "  <key id='1' time='100' spin='-1'><object folder='0' file='1' x='8' y='16' angle='60'/></key>"
    " </timeline>\n"
    " <timeline id='3' name='fist' object_type='box' obj='1'>"
    "  <key id='0'><object x='30' y='10'/></key></timeline>"
    " <timeline id='4' name='tip' object_type='point'>"
    "  <key id='0'><object x='-20' y='20'/></key></timeline>"
    " <eventline id='0' name='beep'><key id='0' time='50'/></eventline>"
    "</animation>\n"
    "<animation id='1' name='slide' length='100' looping='false'><mainline><key id='0'>"
    " <bone_ref id='0' timeline='0' key='0'/>"
    " <object_ref id='0' parent='0' timeline='1' key='0' z_index='0'/></key></mainline>\n"
    " <timeline id='0' name='root' object_type='bone' obj='0'>"
    "  <key id='0'><bone/></key><key id='1' time='100'><bone x='12'/></key></timeline>"
    " <timeline id='1' name='body'><key id='0'><object folder='0' file='0'/></key></timeline>"
    "</animation>\n";

void write_block(const char *path, int width, int height, Rgba colour) {
    Image image = image_create(test_arena, width, height);
    for (int i = 0; i < width * height; i++) image.pixels[i] = colour;
    write_bytes(path, encode_png(test_arena, image));
}

void write_robot(const char *folder, const char *name, int height, Rgba colour) {
    write_block(FORMAT("%s/%s-body.png", folder, name), ROBOT_WIDTH, height, colour);
    write_block(FORMAT("%s/%s-blue.png", folder, name), ROBOT_WIDTH, height, blue);
    write_block(FORMAT("%s/%s-arm.png", folder, name), 12, 4, green);
    write_text(FORMAT("%s/%s.scml", folder, name),
               FORMAT("<spriter_data scml_version='1.0'><folder id='0'>\n"
                      "<file id='0' name='%s-body.png' pivot_x='0.5' pivot_y='0'/>\n"
                      "<file id='1' name='%s-arm.png' pivot_x='0' pivot_y='0.5'/>\n"
                      "<file id='2' name='%s-blue.png' pivot_x='0.5' pivot_y='0'/>\n"
                      "</folder><entity id='0' name='robot'>\n"
                      "<obj_info name='root' type='bone' w='6' h='2'/>\n"
                      "<obj_info name='fist' type='box' w='10' h='6' pivot_x='0' pivot_y='0'/>\n"
                      "<character_map id='0' name='blue'>"
                      "<map folder='0' file='0' target_folder='0' target_file='2'/>"
                      "</character_map>\n%s</entity></spriter_data>\n",
                      name, name, name, animations));
}

void write_usual_robot(void) {
    write_robot(".", "robot", ROBOT_HEIGHT, red);
}

bool same_colour(Rgba a, Rgba b) {
    return !memcmp(&a, &b, sizeof a);
}

int count_pixels(Image image, Rgba colour) {
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += same_colour(image.pixels[i], colour);
    return count;
}
