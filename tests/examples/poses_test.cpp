// Compares `viewer --report` with poses that other programs worked out from the same files.

#include <xcore/files/files.hpp>

#include "support/catch.hpp"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace {

glm::dvec3 to_point(const json& numbers, double unit = 1.0) {
    return glm::dvec3(numbers.at(0).get<double>(), numbers.at(1).get<double>(),
                      numbers.at(2).get<double>()) *
           unit;
}

json report_on(const std::filesystem::path& model, const json& pose) {
    const std::string moment =
        pose["index"] < 0 ? ""
                          : " --clip " + pose["index"].dump() + " --time " + pose["time"].dump();
    const test::Outcome outcome = test::run("viewer '" + model.string() + "' --report" + moment);
    INFO(outcome.errors);
    REQUIRE(outcome.exit_code == 0);
    return json::parse(outcome.output);
}

// Programs blend between FBX keys and split quads in different ways, and glTF leaves no such room.
void check_pose(const std::filesystem::path& model, const json& expected, const json& pose) {
    INFO(model.filename() << ", clip " << pose["index"] << " at " << pose["time"]);
    const json report = report_on(model, pose);
    const bool is_gltf = model.extension() == ".glb" || model.extension() == ".gltf";
    const double unit = expected["unit"];
    const json& rest = expected["poses"][0];
    const double slack = (is_gltf ? 0.001 : 0.015) *
                         glm::distance(to_point(rest["min"], unit), to_point(rest["max"], unit));

    CHECK(report["clips"] == expected["clips"]);
    CHECK(report["triangles"] == expected["triangles"]);
    CHECK(report["duration"].get<double>() == Approx(pose["duration"].get<double>()).margin(0.002));
    CHECK(report["area"].get<double>() ==
          Approx(pose["area"].get<double>() * unit * unit).epsilon(is_gltf ? 0.005 : 0.04));
    for (const char* key : {"min", "max", "centroid"}) {
        CHECK_NEAR(to_point(report[key]), to_point(pose[key], unit), slack);
    }
    for (const auto& [name, place] : pose["joints"].items()) {
        CHECK_NEAR(to_point(report["joints"].at(name)), to_point(place, unit), slack);
    }
}

}  // namespace

TEST_CASE("Artists' files are posed as other programs pose them", "[assets]") {
    int files = 0;
    for (const std::filesystem::path& path : xcore::list_folder(test::assets() / "models")) {
        if (!path.string().ends_with(".poses.json")) {
            continue;
        }
        const json expected = json::parse(xcore::text_of(xcore::read_file(path)));
        const std::filesystem::path model =
            path.parent_path() / expected["model"].get<std::string>();
        const std::filesystem::path collada =
            std::filesystem::path(model).replace_extension(".dae");
        for (const json& pose : expected["poses"]) {
            check_pose(model, expected, pose);
            if (exists(collada)) {
                check_pose(collada, expected, pose);
            }
        }
        ++files;
    }
    CHECK(files > 0);
}
