#include <mingl/image_files.hpp>
#include <xcore/files/files.hpp>

#include "examples/shell.hpp"

#include <map>
#include <set>
#include <sstream>

using nlohmann::json;
using test::Shell;

namespace {

constexpr const char* driver_2_1 =
    "MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120 MESA_EXTENSION_MAX_YEAR=2005 "
    "XENGINE_MAX_VERTEX_UNIFORMS=128";
constexpr const char* driver_1_4 =
    "MESA_GL_VERSION_OVERRIDE=1.4 MESA_EXTENSION_MAX_YEAR=2001 "
    "MESA_EXTENSION_OVERRIDE='-GL_EXT_framebuffer_object -GL_EXT_texture_compression_s3tc'";

// On the real 2.1 and 1.4 drivers, against the machine's own. Their shading is Blinn-Phong and
// not GGX, so the error depends on the model's materials. Each has limits a little above its
// figures in docs/tiers.md.
void check_old_drivers(const Shell& shell, const std::string& model_and_pose, double gl2_limit,
                       double fixed_limit) {
    const auto picture_on = [&](const std::string& driver, const char* tier) {
        const std::string stats =
            shell.output_of(driver + " viewer " + model_and_pose +
                            " --bare --headless --size 400x400 --stats --screenshot shot.png");
        // Mesa prints a warning of its own before the line.
        CHECK(json::parse(stats.substr(stats.find('{')))["tier"] == tier);
        return mingl::load_image(shell.folder.path() / "shot.png");
    };
    const mingl::Image modern = picture_on("", "gl3");
    const test::Comparison gl2 = test::compare(modern, picture_on(driver_2_1, "gl2"));
    const test::Comparison fixed = test::compare(modern, picture_on(driver_1_4, "fixed"));
    CAPTURE(model_and_pose);
    CHECK(gl2.covered > 5000);
    CHECK(gl2.overlap >= 0.995);
    CHECK(gl2.mean_error <= gl2_limit);
    CHECK(fixed.overlap >= 0.995);
    CHECK(fixed.mean_error <= fixed_limit);
}

std::size_t distinct_colors(const mingl::Image& image) {
    std::set<std::string_view> colors;
    for (std::size_t first = 0; first < image.pixels().size(); first += 4) {
        colors.insert(xcore::text_of(image.pixels().subspan(first, 4)));
    }
    return colors.size();
}

}  // namespace

TEST_CASE_METHOD(Shell, "hello_model draws a character from any folder, in at most 20 lines") {
    CHECK(output_of("XENGINE_HEADLESS=1 XENGINE_FRAMES=3 XENGINE_SCREENSHOT=hello.png hello_model")
              .empty());
    CHECK(distinct_colors(mingl::load_image(folder.path() / "hello.png")) > 50);
    CHECK(std::ranges::count(xcore::read_file("examples/hello_model.cpp"), std::byte{'\n'}) <= 20);
}

TEST_CASE_METHOD(Shell, "level draws its level with no warning, in under 30 lines") {
    CHECK(output_of("XENGINE_HEADLESS=1 XENGINE_TIER=fixed XENGINE_FRAMES=2 "
                    "XENGINE_SCREENSHOT=level.png level 2>&1")
              .empty());
    CHECK(distinct_colors(mingl::load_image(folder.path() / "level.png")) > 500);
    CHECK(std::ranges::count(xcore::read_file("examples/level.cpp"), std::byte{'\n'}) < 30);
}

TEST_CASE_METHOD(Shell, "instancing draws all of its 32,768 cubes in at most 8 calls") {
    const json stats = stats_of("instancing");
    CHECK(stats["tier"] == "gl3");
    CHECK(stats["objects_drawn"] == 32768);
    CHECK(stats["triangles"] == 32768 * 12);
    CHECK(stats["draw_calls"] <= 8);
    CHECK(stats["frame_ms"] > 0.0);
}

TEST_CASE_METHOD(
    Shell, "crowd has all its characters in view, in draw calls that do not grow with the count") {
    const json stats = stats_of("crowd");
    CHECK(stats["objects_drawn"] == 4 * 1000 + 1);  // Four parts each, and the floor.
    CHECK(stats["draw_calls"] == stats_of("crowd --count 100")["draw_calls"]);
}

TEST_CASE_METHOD(Shell, "A crowd of 1,000 knights takes at most 40 draw calls", "[assets]") {
    const json stats =
        stats_of("crowd '" + (test::assets() / "models/Knight.glb").string() + "' --count 1000");
    CHECK(stats["objects_drawn"] == 10 * 1000 + 1);  // With one thing in each hand.
    CHECK(stats["draw_calls"] <= 40);
}

TEST_CASE_METHOD(Shell, "Each key of animux changes the picture, and another key does not") {
    const std::string standing = "animux --speed 0 --frames 12";
    const mingl::Image plain = picture_from(standing);
    for (const char* flags : {"--press a", "--press c", "--press n", "--press l", "--press f",
                              "--press 1", "--press 4"}) {
        CAPTURE(flags);
        CHECK_FALSE(
            std::ranges::equal(plain.pixels(), picture_from(standing + " " + flags).pixels()));
    }
    CHECK(std::ranges::equal(plain.pixels(), picture_from(standing + " --press z").pixels()));
    CHECK_FALSE(
        std::ranges::equal(plain.pixels(), picture_from("animux --speed 1 --frames 12").pixels()));
    CHECK(stats_of("animux --press 1234")["objects_drawn"] == stats_of("animux")["objects_drawn"]);
    CHECK(stats_of("animux --wear character.glb")["objects_drawn"] ==
          stats_of("animux")["objects_drawn"].get<int>() + 4);
}

TEST_CASE_METHOD(Shell, "animux refuses a model without clips, and keys that it cannot press") {
    folder.write("quad.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nf 1 2 3\n");
    check_failure("animux quad.obj --headless", 1, "no animated mesh");
    check_failure("animux --press A", 2, "--press");
}

TEST_CASE_METHOD(Shell, "animux takes artists' rigs, whatever they lack", "[assets]") {
    const std::string model =
        GENERATE("Knight.glb", "Fox.glb", "robot.glb", "character-soldier.glb", "CesiumMan.glb");
    const std::string path = (test::assets() / "models" / model).string();
    CHECK(stats_of("animux '" + path + "' --frames 3 --press acn1234")["objects_drawn"] >= 3);
}

TEST_CASE_METHOD(Shell, "Headless runs repeat exactly, and move from frame to frame") {
    const mingl::Image first = picture_from("crowd --count 9 --frames 6");
    CHECK(std::ranges::equal(first.pixels(), picture_from("crowd --count 9 --frames 6").pixels()));
    CHECK_FALSE(
        std::ranges::equal(first.pixels(), picture_from("crowd --count 9 --frames 12").pixels()));
}

TEST_CASE_METHOD(Shell, "viewer --bare frames a fixed pose on a transparent background") {
    const mingl::Image picture =
        picture_from("viewer character.glb --bare --clip Attack --time 0.36");
    for (int x = 0; x < 160; ++x) {
        REQUIRE(picture.pixel({x, 0}) + picture.pixel({x, 119}) == glm::vec4(0.0F));
    }
    CHECK(test::compare(picture, picture).covered > 1500);
    CHECK(test::compare(picture,
                        picture_from("viewer character.glb --bare --clip 3 --time 0.36 --frames 9"))
              .overlap == 1.0);
    CHECK(test::compare(picture, picture_from("viewer character.glb --bare")).overlap < 0.9);
}

TEST_CASE_METHOD(Shell, "viewer --report measures a known shape, with no GL driver") {
    folder.write("quad.obj", "o Quad\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n");
    const json report = json::parse(
        output_of("__EGL_VENDOR_LIBRARY_FILENAMES=none DISPLAY= viewer quad.obj --report"));
    CHECK(report["triangles"] == 2);
    CHECK(report["area"] == 6.0);
    CHECK(report["max"] == json{2, 3, 0});
    CHECK(report["centroid"] == json{1, 1.5, 0});
    CHECK(report["joints"]["Quad"] == json{0, 0, 0});
    CHECK((report["clips"] == 0 && report["duration"] == 0));
}

TEST_CASE_METHOD(Shell, "A failure is one line and exit code 1, and a wrong flag is exit code 2") {
    check_failure("viewer gone.glb --report", 1, "gone.glb");
    check_failure("viewer character.glb --report --clip Runn", 1, "'Run'");
    check_failure("viewer character.glb --report --clip 4", 1, "no clip 4");
    check_failure("instancing --headless --count 1 --screenshot gone/shot.png", 1, "gone/shot.png");
    check_failure("viewer", 2, "name a model");
    check_failure("crowd --cuont 5", 2, "--cuont");
    check_failure("crowd --count many", 2, "many");
    check_failure("instancing --size 640", 2, "WxH");
    check_failure("instancing --tier gl9", 2, "gl9");
    check_failure("instancing --frames", 2, "needs a value");
    CHECK_THAT(output_of("viewer --help"), CONTAINS_TEXT("--screenshot"));
}

TEST_CASE_METHOD(Shell, "With no driver or no display, the message says what to install or set") {
    check_failure("__EGL_VENDOR_LIBRARY_FILENAMES=none instancing --headless", 1,
                  "apt install libgl1-mesa-dri");
    // Without a name, Wayland looks for its usual socket in that folder.
    check_failure("env -u DISPLAY -u WAYLAND_DISPLAY XDG_RUNTIME_DIR=\"$PWD\" instancing", 1,
                  "XENGINE_HEADLESS=1");
}

TEST_CASE_METHOD(Shell, "Our character looks the same on old drivers") {
    check_old_drivers(*this, "character.glb --clip Run --time 0.2", 2.8, 5.1);
}

TEST_CASE_METHOD(Shell, "Artists' models look the same on old drivers", "[assets]") {
    const auto [pose, gl2_limit, fixed_limit] =
        GENERATE(table<std::string, double, double>({{"Knight.glb --clip Running_A", 2.4, 4.7},
                                                     {"Fox.glb --clip Run", 4.3, 9.7},
                                                     {"serpent_270.glb --clip 0", 0.25, 4.5}}));
    check_old_drivers(*this,
                      "'" + (test::assets() / "models").string() + "'/" + pose + " --time 0.45",
                      gl2_limit, fixed_limit);
}

TEST_CASE_METHOD(Shell, "triangle has a red top on every tier") {
    const std::string tier = GENERATE("gl3", "gl2", "fixed");
    CHECK(output_of("XENGINE_TIER=" + tier +
                    " XENGINE_HEADLESS=1 XENGINE_FRAMES=1 XENGINE_SCREENSHOT=shot.png triangle")
              .empty());
    const mingl::Image picture = mingl::load_image(folder.path() / "shot.png");
    CHECK(picture.pixel({636, 100}).r > 0.9F);
    CHECK_NEAR(picture.pixel({100, 100}) * 255.0F, glm::vec4(0x20, 0x28, 0x38, 255), 2.0F);
}

TEST_CASE_METHOD(Shell, "collision draws its shapes and its course, and both move") {
    const std::string program = GENERATE("collision", "collision --course");
    const mingl::Image first = picture_from(program);
    CHECK(distinct_colors(first) > 50);
    CHECK_FALSE(std::ranges::equal(first.pixels(), picture_from(program + " --frames 9").pixels()));
}

TEST_CASE_METHOD(Shell, "collision's character takes the ramp, the stairs and the lift") {
    std::istringstream report(output_of("__EGL_VENDOR_LIBRARY_FILENAMES=none collision --report"));
    std::map<std::string, float> heights;
    std::string stop;
    std::string skipped;
    while (report >> stop >> skipped >> skipped >> skipped >> skipped) {
        report >> heights[stop] >> skipped;
    }
    CHECK(heights.size() == 10);
    CHECK(heights.at("ramp") == 2.0F);
    CHECK(heights.at("stairs") == 0.0F);
    CHECK(heights.at("tower") == 3.5F);
    CHECK(heights.at("turntable") == 0.25F);
}

TEST_CASE_METHOD(Shell, "Headless, the keys are drawn only on request, and in one call") {
    CHECK(stats_of("instancing --count 8")["overlay_draw_calls"] == 0);
    const json stats = stats_of("instancing --count 8 --show-keys");
    CHECK((stats["overlay_draw_calls"] == 1 && stats["objects_drawn"] == 8));
}

TEST_CASE_METHOD(Shell, "viewer paints weights on the same pose, and draws a skeleton over it") {
    const std::string pose = "viewer character.glb --bare --clip Run --time 0.2";
    const mingl::Image plain = picture_from(pose);
    const test::Comparison weights = test::compare(plain, picture_from(pose + " --weights"));
    CHECK(weights.overlap > 0.99);
    CHECK(weights.mean_error > 20.0);
    const test::Comparison skeleton = test::compare(plain, picture_from(pose + " --skeleton"));
    CHECK(skeleton.overlap > 0.8);
    CHECK(skeleton.mean_error > 5.0);
}

TEST_CASE_METHOD(Shell, "terrain frames a heightmap of any scale, and refuses a broken one") {
    xcore::ByteWriter ramp(std::endian::little);
    for (int sample = 0; sample < 40 * 40; ++sample) {
        ramp.write(static_cast<std::uint16_t>(1000 + 30 * sample));
    }
    folder.write("ramp.raw", ramp.bytes());
    for (const char* scale : {"", "--cell 90 --height-scale 0.01", "--cell 0.05"}) {
        const mingl::Image picture = picture_from(std::string("terrain ramp.raw ") + scale);
        const auto is_sky = [&picture](glm::ivec2 pixel) {
            return glm::distance(picture.pixel(pixel), picture.pixel({0, 119})) < 0.05F;
        };
        CAPTURE(scale);
        CHECK(std::array{is_sky({80, 60}), is_sky({80, 0}), is_sky({80, 119})} ==
              std::array{false, true, true});
    }
    CHECK(stats_of("terrain")["objects_drawn"] > 500);
    folder.write("short.raw", "12345");
    check_failure("terrain short.raw --headless", 1, "short.raw");
    check_failure("terrain ramp.raw --cell 0", 2, "--cell");
}

TEST_CASE_METHOD(Shell,
                 "vector_field draws its 8,192 spheres in a few calls, in each of three ways") {
    for (const std::string mode : {"unsorted", "sorted", "order-independent"}) {
        const json stats = json::parse(
            output_of("vector_field --headless --size 64x48 --stats --transparency " + mode));
        CHECK(stats["objects_drawn"] == 8192);
        CHECK(stats["draw_calls"] <= 8);
    }
    check_failure("vector_field --transparency none", 2, "order-independent");
}

TEST_CASE_METHOD(Shell, "vector_field moves, and its modes differ unless the tier lacks them") {
    const auto differ = [&](const std::string& common, const std::string& flags) {
        const std::string command = "vector_field --count 1000 " + common;
        constexpr std::size_t label = 48 * 160 * 4;  // The rows that have the mode's name.
        return !std::ranges::equal(picture_from(command).pixels().subspan(label),
                                   picture_from(command + flags).pixels().subspan(label));
    };
    CHECK(differ("", "--frames 5"));
    CHECK(differ("", "--transparency unsorted"));
    CHECK(differ("", "--transparency order-independent"));
    CHECK_FALSE(differ("--tier gl2 ", "--transparency order-independent"));
    CHECK_FALSE(differ("--tier fixed ", "--transparency order-independent"));
}

TEST_CASE_METHOD(Shell,
                 "materials fills its panels on every tier, and fading changes only the last") {
    const std::string command =
        std::string("materials --frames 2 --tier ") + GENERATE("gl3", "gl2", "fixed");
    const mingl::Image ghost = picture_from(command);
    const mingl::Image faded = picture_from(command + " --fade");
    CHECK(distinct_colors(ghost) > 1000);
    std::array<int, 2> changes{};
    for (int index = 0; index < 160 * 120; ++index) {
        const glm::ivec2 pixel(index % 160, index / 160);
        changes.at(pixel.x > 96 && pixel.y > 58 ? 1 : 0) +=
            ghost.pixel(pixel) != faded.pixel(pixel) ? 1 : 0;
    }
    CHECK(changes[0] == 0);
    CHECK(changes[1] > 20);
}
