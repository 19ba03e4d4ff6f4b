// The examples on OpenGL ES, and their traces.

#include <xcore/files/files.hpp>

#include "examples/shell.hpp"

#include <map>

using nlohmann::json;
using test::Shell;

TEST_CASE_METHOD(Shell, "On OpenGL ES 3.0 each example draws the desktop's picture") {
    const std::string example =
        GENERATE("adventure --skip 2", "animux", "collision", "collision --course",
                 "crowd --count 20", "instancing --count 512", "materials", "terrain",
                 "vector_field --count 512 --transparency order-independent",
                 "viewer character.glb --skeleton");
    const auto picture_on = [&](const std::string& driver, const char* api) {
        const json stats = stats_of(driver + example + " --screenshot shot.png");
        CHECK((stats["tier"] == "gl3" && stats["api"] == api));
        return mingl::load_image(folder.path() / "shot.png");
    };
    const test::Comparison es = test::compare(
        picture_on("", "gl"), picture_on("XENGINE_API=gles MESA_GLES_VERSION_OVERRIDE=3.0 "
                                         "XENGINE_MAX_FRAGMENT_TEXTURES=16 ",
                                         "gles"));
    CAPTURE(example);
    CHECK(es.covered == 160 * 120);
    // The two resolve a window's samples in different colour spaces, which shows in thin lines.
    CHECK(es.mean_error <= 0.5);
}

TEST_CASE_METHOD(Shell, "XENGINE_TRACE gives a trace with each pass inside each frame's drawing") {
    static_cast<void>(stats_of("XENGINE_TRACE=trace.json instancing --count 8 --frames 3"));
    std::map<std::string, std::vector<json>> events;
    for (const json& event :
         json::parse(xcore::text_of(xcore::read_file(folder.path() / "trace.json")))) {
        events[event["name"]].push_back(event);
    }
    REQUIRE(events["Render"].size() == 3);
    REQUIRE(events["Opaque"].size() == 3);
    const json& whole = events["Render"].back();
    const json& part = events["Opaque"].back();
    CHECK((part["ph"] == "X" && part["tid"] == whole["tid"] && part["ts"] >= whole["ts"]));
    CHECK(part["ts"].get<double>() + part["dur"].get<double>() <=
          whole["ts"].get<double>() + whole["dur"].get<double>());
    CHECK(events["Scene update"].size() == 3);
    REQUIRE_FALSE(events["GPU: Opaque"].empty());
    CHECK(events["GPU: Opaque"].back()["args"]["ms"] >= 0.0);
}

TEST_CASE_METHOD(Shell, "A trace that cannot be written is reported, and the program goes on") {
    check_failure("XENGINE_TRACE=no/such.json instancing --count 1 --headless --size 8x8", 0,
                  "no/such.json");
}
