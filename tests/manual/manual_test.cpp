#include <xcore/files/files.hpp>

#include "support/catch.hpp"

#include <algorithm>
#include <set>
#include <sstream>

// The tutorial, less its `main`.
// clang-format off
#include "tutorial/the-ground.inc"
#include "tutorial/a-character.inc"
#include "tutorial/the-game.inc"
// clang-format on

namespace {

namespace fs = std::filesystem;

void hold(Game& game, mingl::Key key, int frames) {
    mingl::Input input;
    input.send_button(key, true);
    for (int frame = 0; frame < frames; ++frame) {
        game.update(input, 1.0F / 60);
        input.begin_frame();
    }
}

// How far the tip of any joint's Y axis strays in the next quarter of a second.
float joint_motion(Game& game, mingl::Key key) {
    const auto first = game.scene.animux(game.hero).model_matrices();
    const std::vector<xcore::Affine> before(first.begin(), first.end());
    float most = 0.0F;
    for (int frame = 0; frame < 15; ++frame) {
        hold(game, key, 1);
        const auto now = game.scene.animux(game.hero).model_matrices();
        for (std::size_t joint = 0; joint < before.size(); ++joint) {
            most = std::max(most, glm::distance(before[joint].column(1), now[joint].column(1)));
        }
    }
    return most;
}

std::string text_of(const fs::path& file) {
    return std::string(xcore::text_of(xcore::read_file(file)));
}

std::vector<fs::path> pages_in_docs() {
    std::vector<fs::path> pages = xcore::list_folder("docs");
    std::erase_if(pages, [](const fs::path& file) { return file.extension() != ".md"; });
    return pages;
}

std::vector<std::string> prose_lines(const fs::path& page) {
    std::istringstream text(text_of(page));
    std::vector<std::string> lines;
    bool in_code = false;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("```")) {
            in_code = !in_code;
        } else if (!in_code) {
            lines.push_back(line);
        }
    }
    return lines;
}

// As GitHub makes them from the headings.
std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    for (const std::string& line : prose_lines(page)) {
        if (!line.starts_with('#')) {
            continue;
        }
        std::string anchor;
        for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
            if (letter == ' ') {
                anchor += '-';
            } else if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') {
                anchor += static_cast<char>(std::tolower(letter));
            }
        }
        anchors.insert(anchor);
    }
    return anchors;
}

std::vector<std::string> local_links_of(const fs::path& page) {
    std::vector<std::string> links;
    for (const std::string& line : prose_lines(page)) {
        for (auto at = line.find("]("); at != std::string::npos; at = line.find("](", at + 1)) {
            links.push_back(line.substr(at + 2, line.find(')', at) - at - 2));
        }
    }
    std::erase_if(links, [](const std::string& link) { return link.starts_with("http"); });
    return links;
}

}  // namespace

TEST_CASE("the tutorial's character walks to a coin and stops at the wall") {
    const bool from_file = GENERATE(false, true);
    Game game(from_file ? xgfx::import_model("character.glb") : make_figure());
    hold(game, mingl::Key::w, 45);
    CHECK(joint_motion(game, mingl::Key::w) > 0.3F);
    CHECK_NEAR(game.scene.transform(game.hero).position, glm::vec3(0, 0, -walk_speed), 0.1F);
    CHECK_NEAR(game.scene.world_matrix(game.hero).column(2), glm::vec3(0, 0, -1), 0.01F);
    CHECK(game.score == 0);

    hold(game, mingl::Key::w, 240);
    CHECK(game.score == 1);
    CHECK_FALSE(game.scene.contains(game.coins[0]));
    // The wall's face is at -7.5, and the capsule's radius is 0.3.
    CHECK(game.body.position().z == Approx(-7.2).margin(0.01));
    CHECK(joint_motion(game, mingl::Key::w) < 0.1F);

    hold(game, mingl::Key::space, 20);
    CHECK_FALSE(game.body.grounded());
}

TEST_CASE("the tutorial's program draws its figure or a model, and reports a missing one") {
    const test::TempFolder folder;
    const auto run = [&](const std::string& model) {
        return test::run("cd '" + folder.path().string() + "' && XENGINE_HEADLESS=1 " +
                         "XENGINE_FRAMES=2 XENGINE_SCREENSHOT=game.png tutorial " + model);
    };
    const auto middle_of_picture = [&] {
        const mingl::Image picture = mingl::load_image(folder.path() / "game.png");
        const glm::ivec2 middle = picture.size() / 2;
        const auto pixel = picture.pixels().subspan(4 * (middle.y * picture.size().x + middle.x));
        return glm::ivec3(pixel[0], pixel[1], pixel[2]);
    };

    // The camera looks at the chest, where the figure is red and the knight blue.
    REQUIRE(run("").exit_code == 0);
    CHECK(middle_of_picture().r > 2 * middle_of_picture().b);
    REQUIRE(run("character.glb").exit_code == 0);
    CHECK(middle_of_picture().r < 2 * middle_of_picture().b);

    const test::Outcome missing = run("nobody.glb");
    CHECK(missing.exit_code == 1);
    CHECK_THAT(missing.errors, CONTAINS_TEXT("nobody.glb"));
}

TEST_CASE("C++ in a page that nothing compiles fails the build") {
    test::TempFolder root;
    root.write("examples/hello_model.cpp", "int main() {}\n");
    root.write("examples/level.cpp", "int main() { return 0; }\n");
    root.write("tests/manual/snippets.cpp", "\n#include \"README/known-part.inc\"\n");
    root.write("tests/manual/pass_test.cpp", "");
    const auto extract = [&](const std::string& readme) {
        root.write("README.md", readme);
        const std::string folder = root.path().string();
        return test::run("'" CMAKE_PROGRAM "' '-DROOT=" + folder + "' '-DOUT=" + folder +
                         "/out' -P tests/manual/extract.cmake");
    };

    const std::string covered =
        "# Title\n```cpp\nint main() {}\n```\n## Known part\n```cpp\nf(a[0], \"\\n${b}\");\n```\n";
    REQUIRE(extract(covered).exit_code == 0);
    CHECK(text_of(root.path() / "out/README/known-part.inc") ==
          "#line 7 \"README.md\"\nf(a[0], \"\\n${b}\");\n");

    for (const char* more : {"```cpp\ng();\n```\n", "## Other\n```cpp\nint main() { }\n```\n",
                             "```\ng();\n```\n", "```c++\ng();\n```\n", "\n    g();\n"}) {
        CAPTURE(more);
        const test::Outcome outcome = extract(covered + more);
        CHECK(outcome.exit_code != 0);
        CHECK_THAT(outcome.errors, CONTAINS_TEXT("README.md:"));
    }
}

TEST_CASE("every link in the manual leads to a file and a heading") {
    std::vector<fs::path> pages = pages_in_docs();
    pages.emplace_back("README.md");
    for (const fs::path& page : pages) {
        for (const std::string& link : local_links_of(page)) {
            CAPTURE(page, link);
            const std::size_t hash = link.find('#');
            const fs::path file = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            CHECK(fs::exists(file));
            if (hash != std::string::npos && fs::exists(file)) {
                CHECK(anchors_of(file).contains(link.substr(hash + 1)));
            }
        }
    }
}

TEST_CASE("the README lists every page") {
    const std::string readme = text_of("README.md");
    for (const fs::path& page : pages_in_docs()) {
        const std::string cell = "](docs/" + page.filename().string() + ") |";
        CAPTURE(cell);
        CHECK(readme.find(cell) != std::string::npos);
    }
}
