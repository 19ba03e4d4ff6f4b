// The program `cook`.

#include <xgfx/cooked_model.hpp>

#include <mingl/image_files.hpp>
#include <xcore/files/archive.hpp>
#include <xcore/files/files.hpp>

#include "support/catch.hpp"
#include "support/drawing.hpp"

namespace {

namespace fs = std::filesystem;

/// A game's folder `assets`, with two models of which one has a texture.
class Kitchen {
public:
    Kitchen() {
        write("models/ship.obj",
              "mtllib ship.mtl\nusemtl Sail\nv 0 0 0\nv 2 0 0\nv 0 3 0\n"
              "vt 0 0\nf 1/1 2/1 3/1\n");
        write("models/ship.mtl", "newmtl Sail\nmap_Kd ../textures/sail.png\n");
        write("models/rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        write("level.json", "{}");
        paint_sail(0x00FF00FF);
    }

    void write(const std::string& name, std::string_view text) {
        folder_.write("assets/" + name, text);
    }
    void paint_sail(std::uint32_t color) {
        write("textures/Sail.png",
              xcore::text_of(mingl::encode_png(test::image_of({1, 1}, {color}))));
    }

    [[nodiscard]] fs::path path(const char* name) const { return folder_.path() / name; }
    [[nodiscard]] test::Outcome cook(const std::string& words = "assets game.zip") const {
        return test::run("cd '" + folder_.path().string() + "' && cook " + words);
    }

    [[nodiscard]] std::vector<std::string> packed() const {
        const xcore::Archive archive(path("game.zip"));
        std::vector<std::string> paths;
        for (const xcore::ArchiveEntry& entry : archive.entries()) {
            paths.push_back(entry.path);
        }
        return paths;
    }

    [[nodiscard]] mingl::Image sail() const {
        const xcore::Bytes bytes = xcore::Archive(path("game.zip")).read("models/ship.obj");
        return xgfx::load_model(bytes, "ship").materials()[0].color_map.image;
    }

private:
    test::TempFolder folder_;
};

bool says(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("A folder is packed with its models cooked under their names, and without its clutter") {
    Kitchen kitchen;
    for (const char* name : {".git/config", "ship.blend", "ship.blend1", "a.PSD", "level.json~"}) {
        kitchen.write(name, "clutter");
    }
    kitchen.write("heights.bin", "no model reads this");
    const test::Outcome outcome = kitchen.cook();
    CHECK((outcome.exit_code == 0 && outcome.errors.empty()));
    CHECK(kitchen.packed() == std::vector<std::string>{"heights.bin", "level.json",
                                                       "models/rock.obj", "models/ship.obj",
                                                       "textures/Sail.png"});
    CHECK(kitchen.sail().pixel({0, 0}) == glm::vec4(0, 1, 0, 1));
    CHECK(says(outcome.output, "left out ship.blend1: it is an editor's source or backup\n"));
    CHECK(says(outcome.output, "left out models/ship.mtl: it is part of a cooked model\n"));
    CHECK(outcome.output.ends_with("game.zip: 5 packed, 2 cooked, 6 left out\n"));
}

TEST_CASE("Only what has changed is cooked again, and the result is that of a fresh start") {
    Kitchen kitchen;
    REQUIRE(kitchen.cook().exit_code == 0);
    const auto written = fs::last_write_time(kitchen.path("game.zip")) - std::chrono::hours(1);
    fs::last_write_time(kitchen.path("game.zip"), written);
    kitchen.paint_sail(0x00FF00FF);
    CHECK(kitchen.cook().output == "game.zip is up to date: 4 packed, 0 cooked, 1 left out\n");
    CHECK((fs::last_write_time(kitchen.path("game.zip")) == written));

    kitchen.paint_sail(0xFF0000FF);
    const std::string output = kitchen.cook().output;
    CHECK((says(output, "cooked models/ship.obj") && !says(output, "rock")));
    CHECK(kitchen.sail().pixel({0, 0}) == glm::vec4(1, 0, 0, 1));

    fs::remove(kitchen.path("assets/level.json"));
    CHECK(says(kitchen.cook().output, "game.zip: 3 packed, 0 cooked"));
    REQUIRE(kitchen.cook("assets fresh.zip").exit_code == 0);
    CHECK(xcore::read_file(kitchen.path("game.zip")) ==
          xcore::read_file(kitchen.path("fresh.zip")));

    CHECK(says(kitchen.cook("assets game.zip --compress-textures").output, "2 cooked"));
    CHECK(kitchen.sail().format() == mingl::PixelFormat::dxt1_srgb);
}

TEST_CASE("A missing texture is warned of each time, and is cooked in when it appears") {
    Kitchen kitchen;
    fs::remove(kitchen.path("assets/textures/Sail.png"));
    for (int run = 0; run < 2; ++run) {
        CHECK(says(kitchen.cook().errors, "cannot find the texture '../textures/sail.png'"));
    }
    kitchen.paint_sail(0x0000FFFF);
    CHECK(kitchen.cook().errors.empty());
    CHECK(kitchen.sail().pixel({0, 0}) == glm::vec4(0, 0, 1, 1));
}

TEST_CASE("A bad file is named and leaves the archive whole, and a damaged archive is made anew") {
    Kitchen kitchen;
    REQUIRE(kitchen.cook().exit_code == 0);
    const xcore::Bytes good = xcore::read_file(kitchen.path("game.zip"));
    kitchen.write("level.json", "[]");
    kitchen.write("models/wreck.glb", "glTF");
    const test::Outcome outcome = kitchen.cook();
    CHECK((outcome.exit_code == 1 && says(outcome.errors, "models/wreck.glb")));
    CHECK(xcore::read_file(kitchen.path("game.zip")) == good);

    fs::remove(kitchen.path("assets/models/wreck.glb"));
    kitchen.write("level.json", "{}");
    xcore::Bytes damaged = good;
    damaged[damaged.size() / 2] ^= std::byte{0x55};
    xcore::write_file(kitchen.path("game.zip"), damaged);
    CHECK(kitchen.cook().exit_code == 0);
    CHECK(xcore::read_file(kitchen.path("game.zip")) == good);
}

TEST_CASE("An archive inside the folder is not packed into itself") {
    const Kitchen kitchen;
    REQUIRE(kitchen.cook("assets assets/game.zip").exit_code == 0);
    CHECK(says(kitchen.cook("assets assets/game.zip").output, "is up to date: 4 packed"));
}

TEST_CASE("One model is cooked into a file, and a wrong command line exits with 2") {
    const Kitchen kitchen;
    const test::Outcome outcome =
        kitchen.cook("assets/models/ship.obj ship.xmodel --scale 2 --allow-outside-folder");
    CHECK((outcome.exit_code == 0 && outcome.errors.empty()));
    CHECK(xgfx::load_model(kitchen.path("ship.xmodel")).bounds().upper == glm::vec3(4, 6, 0));

    CHECK(kitchen.cook("--help").output.starts_with("usage: cook"));
    for (const char* words : {"assets", "assets game.xmodel", "ship.xmodel ship.glb",
                              "assets game.zip --fast", "assets game.zip --scale 2"}) {
        CHECK(kitchen.cook(words).exit_code == 2);
    }
    CHECK(kitchen.cook("boat.glb boat.xmodel").exit_code == 1);
}
