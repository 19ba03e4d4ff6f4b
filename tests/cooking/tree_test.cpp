// Importing and cooking through a reader of files.

#include <xgfx/cooked_model.hpp>
#include <xgfx/import.hpp>

#include <mingl/image_files.hpp>
#include <xcore/thread_pool.hpp>

#include "support/catch.hpp"
#include "support/drawing.hpp"

#include <map>

namespace {

using Tree = std::map<std::string, std::string, std::less<>>;

Tree ship_with_texture_at(const std::string& reference) {
    return {{"models/ship.obj",
             "mtllib ship.mtl\nusemtl Sail\nv 0 0 0\nv 2 0 0\nv 0 3 0\n"
             "vt 0 0\nf 1/1 2/1 3/1\n"},
            {"models/ship.mtl", "newmtl Sail\nmap_Kd " + reference + "\n"},
            {"textures/sail.png",
             std::string(xcore::text_of(mingl::encode_png(test::image_of({1, 1}, {0x00FF00FF}))))}};
}

xcore::FileReader reader_of(Tree files, std::vector<std::string>* asked = nullptr) {
    return [tree = std::move(files), asked](std::string_view path) -> std::optional<xcore::Bytes> {
        if (asked != nullptr) {
            asked->emplace_back(path);
        }
        const auto found = tree.find(path);
        if (found == tree.end()) {
            return std::nullopt;
        }
        const xcore::ByteView bytes = xcore::bytes_of(found->second);
        return xcore::Bytes(bytes.begin(), bytes.end());
    };
}

bool is_green(const xcore::Bytes& cooked) {
    const xgfx::Model model = xgfx::load_model(cooked, "ship");
    return model.materials()[0].color_map.image.pixel({0, 0}) == glm::vec4(0, 1, 0, 1);
}

}  // namespace

TEST_CASE("A model is cooked with the files that it refers to anywhere in the tree") {
    for (const char* reference : {"../textures/sail.png", "..\\Textures\\SAIL.PNG"}) {
        CAPTURE(reference);
        CHECK(is_green(
            xgfx::cook_asset("models/ship.obj", reader_of(ship_with_texture_at(reference)))));
    }
}

TEST_CASE("A reference never leads out of the tree, or to the disk") {
    test::TempFolder folder;
    const auto on_disk = folder.write("sail.png", ship_with_texture_at("").at("textures/sail.png"));
    for (const std::string& reference :
         {on_disk.string(), std::string("../../sail.png"), std::string("C:\\art\\sail.png")}) {
        const test::LogCapture log;
        std::vector<std::string> asked;
        CHECK_FALSE(is_green(xgfx::cook_asset("models/ship.obj",
                                              reader_of(ship_with_texture_at(reference), &asked))));
        CHECK(log.text().find("cannot find the texture") != std::string::npos);
        CHECK(std::ranges::none_of(asked, [](const std::string& path) {
            return path.starts_with('/') || path.find("..") != std::string::npos ||
                   path.find(':') != std::string::npos;
        }));
    }
}

TEST_CASE("Several threads cook at once, and get the same bytes") {
    const xcore::FileReader files = reader_of(ship_with_texture_at("../textures/sail.png"));
    std::vector<xcore::Bytes> results(16);
    xcore::ThreadPool(4).parallel_for(results.size(), 1, [&](std::size_t job, std::size_t /*end*/) {
        results[job] = xgfx::cook_asset("models/ship.obj", files);
    });
    CHECK(std::ranges::count(results, xgfx::cook_asset("models/ship.obj", files)) == 16);
}

TEST_CASE("The importer knows a cooked model under any name, and names a missing one") {
    const xcore::Bytes cooked = xgfx::cook_asset(
        "models/ship.obj", reader_of(ship_with_texture_at("../textures/sail.png")));
    const xcore::FileReader files = reader_of({{"ship.glb", std::string(xcore::text_of(cooked))}});
    CHECK(xgfx::cook_asset("ship.glb", files) == cooked);
    CHECK(xgfx::import_model(cooked, "ship.glb").bounds().upper == glm::vec3(2, 3, 0));
    CHECK(xgfx::import_model(cooked, "ship.glb", {.scale = 2}).bounds().upper.y == 6.0F);
    CHECK(test::error_from([&] {
              static_cast<void>(xgfx::cook_asset("boat.glb", files));
          }).message == "cannot import 'boat.glb': there is no such file");
}
