#include <xcore/files/files.hpp>

#include "support/catch.hpp"

#include <sstream>

TEST_CASE("Each folder of xgfx includes only itself and those before it") {
    const std::vector<std::string> order{
        "assets",         "cooked",       "camera",           "lightmap",    "terrain",
        "particles",      "scene",        "render/occlusion", "render/plan", "render/gpu",
        "render/shading", "render/tiers", "render/passes",    "render",      "overlay"};
    const auto place_of = [&order](const std::string& file) {
        return std::ranges::find_if(order, [&](const auto& at) { return file.starts_with(at); }) -
               order.begin();
    };
    int includes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("xgfx/src")) {
        const std::string file = entry.path().lexically_relative("xgfx/src").generic_string();
        if (!entry.is_regular_file() || file == "access.hpp") {
            continue;
        }
        REQUIRE(place_of(file) < std::ssize(order));
        std::istringstream text(std::string(xcore::text_of(xcore::read_file(entry.path()))));
        for (std::string line; std::getline(text, line);) {
            CAPTURE(file, line);
            if (line.starts_with("#include \"") && line.find('/') != std::string::npos) {
                CHECK(place_of(line.substr(line.find('"') + 1)) <= place_of(file));
                ++includes;
            } else if (line == "#include <xgfx/scene.hpp>") {
                CHECK(place_of(file) >= place_of("scene"));
            }
        }
    }
    CHECK(includes > 100);
}
