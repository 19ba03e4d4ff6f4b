#include "import/sample_files.hpp"

#include <numbers>

using namespace test;
using nlohmann::json;
using xgfx::LightDesc;
using xgfx::LightKind;

namespace {

constexpr float pi = std::numbers::pi_v<float>;

struct Placed {
    LightDesc light;
    glm::vec3 position;
    glm::vec3 direction;
};

std::vector<Placed> lights_of(const xgfx::Model& model) {
    std::vector<Placed> lights;
    for (std::size_t node = 0; node < model.nodes().size(); ++node) {
        if (const auto& light = model.nodes()[node].light) {
            const xcore::Affine& matrix = model.rest_matrix(node);
            lights.push_back({*light, matrix.position(), -glm::normalize(matrix.column(2))});
        }
    }
    return lights;
}

tools::GltfWriter gltf_with(const char* lights) {
    tools::GltfWriter file = gltf_triangle();
    const json list = json::parse(lights);
    file.document["extensions"]["KHR_lights_punctual"]["lights"] = list;
    file.document["extensionsRequired"] = {"KHR_lights_punctual"};
    for (std::size_t index = 0; index < list.size(); ++index) {
        file.add("nodes", {{"extensions", {{"KHR_lights_punctual", {{"light", index}}}}}});
    }
    return file;
}

// A lamp 3 m up, in a file that counts centimetres with Z up.
std::string fbx_with(const std::map<std::string, int>& kinds,
                     const std::map<std::string, double>& numbers) {
    std::string objects = R"(Model: 30, "Model::Lamp", "Light" {
        Properties70: {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,0,300
        }
    }
    NodeAttribute: 31, "NodeAttribute::Lamp", "Light" {
        Properties70: {
            P: "Color", "Color", "", "A",1,0.5,0
    )";
    for (const auto& [name, kind] : kinds) {
        objects += xcore::concat("P: \"", name, R"(", "enum", "", "",)", kind, "\n");
    }
    for (const auto& [name, number] : numbers) {
        objects += xcore::concat("P: \"", name, R"(", "Number", "", "A",)", number, "\n");
    }
    return fbx_cube(objects + "}\n}", "C: \"OO\",30,0\nC: \"OO\",31,30");
}

std::string collada_with_light(const std::string& light) {
    const std::string text = replaced(collada_cube(), R"(name="Marker"/>)",
                                      R"(name="Lamp"><instance_light url="#lamp"/></node>)");
    return replaced(text, "<library_geometries>",
                    R"(<library_lights><light id="lamp"><technique_common>)" + light +
                        "</technique_common></light></library_lights><library_geometries>");
}

Placed only_light(const std::string& text) {
    const auto lights =
        lights_of(import_text(text, text.starts_with("; FBX") ? "lamp.fbx" : "lamp.dae"));
    REQUIRE(lights.size() == 1);
    return lights.front();
}

}  // namespace

TEST_CASE("A glTF light has its kind, colour, range and cone, or their defaults") {
    const auto lights = lights_of(import_glb(gltf_with(R"([
        {"type": "point", "color": [1, 0.5, 0], "intensity": 20, "range": 4},
        {"type": "spot", "spot": {}},
        {"type": "spot", "spot": {"innerConeAngle": 2, "outerConeAngle": 1.5708}},
        {"type": "directional", "intensity": 3}])")));
    REQUIRE(lights.size() == 4);
    CHECK(lights[0].light.kind == LightKind::point);
    CHECK(lights[0].light.color == glm::vec3(1, 0.5F, 0));
    CHECK(lights[0].light.intensity == Approx(20.0F / pi));
    CHECK(lights[0].light.range == 4.0F);
    CHECK(lights[1].light.kind == LightKind::spot);
    CHECK(lights[1].light.inner_angle == 0.0F);
    CHECK(lights[1].light.outer_angle == Approx(pi / 4.0F));
    CHECK(lights[2].light.inner_angle == pi / 2.0F);
    CHECK(lights[3].light.kind == LightKind::directional);
    CHECK(lights[3].light.intensity == Approx(3.0F / pi));
}

TEST_CASE("Blender's 1000 W lamp is as bright as in Blender, in each of its exports") {
    // The watts spread over a sphere, and a white surface sends 1 / pi of them each way.
    const float expected = 1000.0F / (4.0F * pi) / pi;
    for (const Placed& lamp :
         {lights_of(import_glb(gltf_with(R"([{"type": "point", "intensity": 54351.41}])"))).at(0),
          lights_of(import_glb(gltf_with(R"([{"type": "point", "intensity": 79.57747}])"))).at(0),
          only_light(signed_by_blender(fbx_with({{"DecayType", 2}}, {{"Intensity", 100000}}))),
          only_light(signed_by_blender(
              collada_with_light("<point><color>1000 1000 1000</color></point>")))}) {
        CHECK(lamp.light.intensity == Approx(expected));
        CHECK(lamp.light.intensity / (lamp.light.range * lamp.light.range) == Approx(0.01F));
    }
}

TEST_CASE("A glTF lamp has the unit of the program that wrote it, whatever its size") {
    const auto intensity_of = [](const char* generator, const char* type, double stated) {
        tools::GltfWriter file =
            gltf_with(json::array({{{"type", type}, {"intensity", stated}}}).dump().c_str());
        file.document["asset"]["generator"] = generator;
        return lights_of(import_glb(file)).at(0).light.intensity;
    };
    constexpr double sphere = 4.0 * std::numbers::pi;
    const char* blender = "Khronos glTF Blender I/O v3.4.50";
    const char* old_blender = "Khronos glTF Blender I/O v1.6.16";
    CHECK(intensity_of(blender, "point", 217.4) == Approx(0.101F).margin(0.0005));
    for (const double watts : {0.01, 0.05, 1.0, 4.0, 5.0, 137.5, 1000.0, 250'000.0}) {
        CAPTURE(watts);
        const Approx lamp(watts / sphere / pi);
        const Approx sun(watts / pi);
        for (const char* generator : {blender, "glTF-Transform v4.5.1"}) {
            for (const double lumens : {683.0, 1.0}) {
                CHECK(intensity_of(generator, "point", watts * lumens / sphere) == lamp);
                CHECK(intensity_of(generator, "directional", watts * lumens) == sun);
            }
        }
        CHECK(intensity_of(old_blender, "point", watts) == lamp);
        CHECK(intensity_of(old_blender, "directional", watts) == sun);
        CHECK(intensity_of("THREE.GLTFExporter", "point", watts) == Approx(watts / pi));
        // A power that was dragged, not typed.
        CHECK(intensity_of(blender, "point", 1.234567 * watts * 683.0 / sphere) / 1.234567 == lamp);
    }
}

TEST_CASE("All lights of a glTF file share one unit, and one that is off is no fault") {
    const auto lights =
        lights_of(import_glb(gltf_with(R"([{"type": "directional", "intensity": 683},
        {"type": "point", "intensity": 6.83}, {"type": "point", "intensity": 0}])")));
    CHECK(lights.at(0).light.intensity == Approx(1.0F / pi));
    CHECK(lights.at(1).light.intensity == Approx(0.01F / pi));
    CHECK(lights.at(2).light.intensity == 0.0F);
}

TEST_CASE("A model that is imported larger is lit as it was") {
    const tools::GltfWriter file =
        gltf_with(R"([{"type": "point", "range": 2}, {"type": "directional"}])");
    const auto lights = lights_of(import_glb(file, {.scale = 3.0F}));
    CHECK(lights.at(0).light.range == 6.0F);
    CHECK(lights.at(0).light.intensity == Approx(9.0F / pi));
    CHECK(lights.at(1).light.intensity == Approx(1.0F / pi));
}

TEST_CASE("A light in another scene is off, and a bad light is named") {
    tools::GltfWriter file = gltf_with(R"([{"type": "point"}])");
    file.document["scenes"] = json::parse(R"([{"nodes": [0]}, {"nodes": [1]}])");
    CHECK(lights_of(import_glb(file)).empty());
    file.document["nodes"][1]["extensions"]["KHR_lights_punctual"]["light"] = 5;
    CHECK_ERROR(import_glb(file), bad_data, "light 5");
    CHECK_ERROR(import_glb(gltf_with(R"([{"type": "area"}])")), bad_data, "'area' is unknown");
    CHECK_ERROR(import_glb(gltf_with(R"([{"type": "point", "intensity": 1e300}])")), bad_data,
                "not finite");
}

TEST_CASE("An FBX spot light shines down its node's -Y, and a Collada one down -Z") {
    const Placed fbx =
        only_light(fbx_with({{"LightType", 2}}, {{"InnerAngle", 30}, {"OuterAngle", 60}}));
    CHECK(fbx.light.kind == LightKind::spot);
    CHECK(fbx.light.color == glm::vec3(1, 0.5F, 0));
    CHECK(fbx.light.inner_angle == Approx(glm::radians(15.0F)));
    CHECK(fbx.light.outer_angle == Approx(glm::radians(30.0F)));
    CHECK_NEAR(fbx.position, glm::vec3(0, 3, 0), 1e-5F);
    CHECK_NEAR(fbx.direction, glm::vec3(0, 0, 1), 1e-5F);

    const Placed collada = only_light(
        collada_with_light("<spot><color>1 1 1</color><falloff_angle>60</falloff_angle></spot>"));
    CHECK(collada.light.outer_angle == Approx(glm::radians(30.0F)));
    CHECK_NEAR(collada.direction, glm::vec3(0, -1, 0), 1e-5F);
}

TEST_CASE("FBX and Collada lamps are as bright at 3 m as their own decay makes them") {
    const auto at_three_metres = [](const std::string& text) {
        return only_light(text).light.intensity / 9.0F;
    };
    CHECK(at_three_metres(fbx_with({{"DecayType", 0}}, {{"Intensity", 50}})) == Approx(0.5F));
    CHECK(at_three_metres(fbx_with({{"DecayType", 1}}, {{"DecayStart", 150}})) == Approx(0.5F));
    CHECK(at_three_metres(fbx_with({{"DecayType", 2}}, {{"DecayStart", 150}})) == Approx(0.25F));
    CHECK(at_three_metres(fbx_with({{"DecayType", 2}},
                                   {{"DecayStart", 0}, {"Intensity", 900000}})) == Approx(0.1F));
    CHECK(
        at_three_metres(collada_with_light(
            "<point><color>2 2 2</color><linear_attenuation>0.01</linear_attenuation></point>")) ==
        Approx(0.5F));
    CHECK(only_light(fbx_with({{"LightType", 1}}, {})).light.intensity == 1.0F);
}

TEST_CASE("An ambient light is left out with a warning") {
    const LogCapture log;
    CHECK(lights_of(
              import_text(collada_with_light("<ambient><color>1 1 1</color></ambient>"), "dim.dae"))
              .empty());
    CHECK_THAT(log.text(), CONTAINS_TEXT("ambient and area lights"));
}

TEST_CASE("A lamp whose name another node has too is on its own node") {
    const Placed fbx = only_light(replaced(fbx_with({}, {}), "Model::Lamp", "Model::Thing"));
    CHECK_NEAR(fbx.position, glm::vec3(0, 3, 0), 1e-5F);
    const std::string collada = collada_with_light("<point><color>1 1 1</color></point>");
    CHECK(only_light(replaced(collada, "Lamp", "Thing")).light.kind == LightKind::point);
}

TEST_CASE("Lamps of one name each keep their own light") {
    const std::string second = R"(<node id="group" name="Group"><node id="other" name="Lamp">
        <translate>100 0 0</translate><instance_light url="#sun"/></node></node><node id="node-6")";
    std::string text = replaced(collada_with_light("<point><color>1 1 1</color></point>"),
                                R"(<node id="node-6")", second);
    text = replaced(text, "</library_lights>", R"(<light id="sun"><technique_common>
        <directional><color>1 1 1</color></directional></technique_common></light></library_lights>)");
    std::string fbx = fbx_with({}, {});
    fbx = replaced(fbx, "Model: 30,", R"(Model: 40, "Model::Group", "Null" {
        }
        Model: 41, "Model::Lamp", "Light" {
            Properties70: {
                P: "Lcl Translation", "Lcl Translation", "", "A",100,0,0
            }
        }
        NodeAttribute: 42, "NodeAttribute::Sun", "Light" {
            Properties70: {
                P: "LightType", "enum", "", "",1
            }
        }
        Model: 30,)");
    fbx = replaced(fbx, R"(C: "OO",30,0)",
                   "C: \"OO\",40,0\nC: \"OO\",41,40\nC: \"OO\",42,41\nC: \"OO\",30,0");
    for (const xgfx::Model& model : {import_text(text, "two.dae"), import_text(fbx, "two.fbx")}) {
        const auto lights = lights_of(model);
        REQUIRE(lights.size() == 2);
        for (const Placed& lamp : lights) {
            CHECK(lamp.position.x ==
                  Approx(lamp.light.kind == LightKind::directional ? 1.0F : 0.0F));
        }
    }
}
