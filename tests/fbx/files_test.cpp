// The two syntaxes, their versions, and damage.

#include <xcore/files/files.hpp>

#include "fbx/fbx_checks.hpp"

using namespace test;
using namespace test::fbx;
using xgfx::Model;

namespace {

void check_like_showcase(const std::string& bytes, const char* name = "test.fbx") {
    const LogCapture log;
    const Model expected = load(showcase());
    const Model model = import_text(bytes, name);
    CHECK(log.text().empty());
    for (const float time : {0.1F, 0.8F}) {
        CHECK_NEAR(posed_box(model, time).lower, posed_box(expected, time).lower, 1e-6F);
        CHECK_NEAR(posed_box(model, time).upper, posed_box(expected, time).upper, 1e-6F);
    }
    CHECK(model.nodes()[model.index_of("Hip")].extras == xgfx::Extras{{"team", "red"}});
    CHECK(model.materials()[1].color_map.image.size() == glm::ivec2(1));
}

}  // namespace

TEST_CASE("A binary file is read as its text, in either width and byte order, deflated or not") {
    const BinaryOptions options{.version = GENERATE(7400U, 7500U),
                                .deflate = GENERATE(false, true),
                                .order = GENERATE(std::endian::little, std::endian::big)};
    check_like_showcase(showcase().binary(options));
}

TEST_CASE("An FBX file is known by its content under any name") {
    check_like_showcase(showcase().binary(), "model.bin");
    check_like_showcase(showcase().text(), "model.txt");
}

TEST_CASE("A record without an end offset, and objects that we have no use for, do no harm") {
    File file = showcase();
    file.add_to(file.add("AudioLayer", "", "Track"), "Audio", "Clip", "Ping",
                "Content: ,\"UklGRg==\"\nLevels: *0 {\na:\n}\n");
    std::string bytes = file.binary({.version = 7500});
    constexpr std::size_t header_size = 25;
    bytes.replace(bytes.find("FBXVersion") - header_size, 8, std::string(8, '\0'));
    check_like_showcase(bytes);
    check_like_showcase(file.text());
}

TEST_CASE("Numbers in a text file may have any usual form, and ids may take 64 bits") {
    const Model model = import_text(R"(Objects: {
        Model: -9007199254740993, "Model::First", "Null" { }
        Model: -9007199254740992, "Model::a::b", "Null" {
            Properties70: {
                P: "Lcl Translation", "", "", "", +1.5E+002, -.25e3, ; A comment: {
                    100.00000000000000000000000001
            }
        }
    }
    Connections: { C: "OO", -9007199254740992, -9007199254740993 })",
                                    "odd.fbx");
    CHECK_NEAR(at_rest(model, "a::b").position(), glm::vec3(1.5F, -2.5F, 1.0F), 1e-6F);
    CHECK(std::cmp_equal(model.nodes()[model.index_of("a::b")].parent, model.index_of("First")));
}

TEST_CASE("FBX 6 is unsupported, by name and with the way to convert it") {
    File old = showcase();
    old.header = "FBXVersion: 6100\n";
    for (const std::string& bytes : {showcase().binary({.version = 6100}), old.text(),
                                     std::string("; FBX 6.1.0 project file\nWhat ever {")}) {
        CHECK_ERROR(import_text(bytes, "old.fbx"), unsupported, "it is FBX 6.1,");
        CHECK_ERROR(import_text(bytes, "old.fbx"), unsupported, "convert it with");
    }
}

TEST_CASE("An FBX file cut short at any length is refused") {
    for (const std::string& bytes : {showcase().text(), showcase().binary({.deflate = true})}) {
        constexpr std::size_t closing_record = 13;
        for (std::size_t length = 1; length + closing_record < bytes.size(); length += 37) {
            CAPTURE(length);
            CHECK_ERROR(import_text(bytes.substr(0, length), "cut.fbx"), bad_data, "cut.fbx");
        }
    }
}

TEST_CASE("Damage to an FBX file is named") {
    const std::string text = showcase().text();
    CHECK_ERROR(import_text(replaced(text, "Vertices: *15", "Vertices: *16"), "a.fbx"), bad_data,
                "promises 16 values, but has 15");
    CHECK_ERROR(import_text("Objects: {\n}\n}", "a.fbx"), bad_data, "should come in line 3");
    CHECK_ERROR(import_text(File().text(), "a.fbx"), bad_data, "no mesh and no node");

    std::string bytes = showcase().binary({.deflate = true});
    const std::size_t type = bytes.find("Vertices") + 8;
    bytes[type + 16] = static_cast<char>(~bytes[type + 16]);
    CHECK_ERROR(import_text(bytes, "a.fbx"), bad_data, "does not unpack");
    bytes[type] = '?';
    CHECK_ERROR(import_text(bytes, "a.fbx"), bad_data, "unknown type 63");
}

TEST_CASE("Files from Maya, 3ds Max and Blender have the poses that those programs gave them",
          "[assets]") {
    const std::filesystem::path folder = assets() / "exports";
    int count = 0;
    for (const auto& entry :
         nlohmann::json::parse(xcore::text_of(xcore::read_file(folder / "cases.json")))) {
        const std::string name = entry["model"];
        if (!name.ends_with(".fbx")) {
            continue;
        }
        INFO(entry.dump());
        const Model model = xgfx::import_model(folder / name);
        if (entry.contains("min")) {
            const auto point = [&entry](const char* key) {
                const std::array<float, 3> numbers = entry[key];
                return glm::vec3(numbers[0], numbers[1], numbers[2]);
            };
            const xcore::Aabb box = entry.contains("time")
                                        ? posed_box(model, entry["time"].get<float>())
                                        : posed_box(model);
            const float tolerance = 2e-3F * glm::distance(point("min"), point("max"));
            CHECK_NEAR(box.lower, point("min"), tolerance);
            CHECK_NEAR(box.upper, point("max"), tolerance);
            ++count;
        }
    }
    CHECK(count > 0);
}
