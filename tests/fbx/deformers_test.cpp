// Skins and blend shapes.

#include "fbx/fbx_checks.hpp"

using namespace test;
using namespace test::fbx;
using xgfx::Model;

namespace {

// A cluster whose bone stood at `bone_place`, seen from the mesh's node, when it was bound.
std::string cluster(const std::vector<double>& points, const std::vector<double>& weights,
                    const glm::dvec3& bone_place = {}) {
    return array("Indexes", points) + array("Weights", weights) +
           array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -bone_place.x, -bone_place.y,
                               -bone_place.z, 1});
}

void bind_bone(File& file, int skin, int bone, const std::string& records) {
    file.connect(bone, file.add_to(skin, "Deformer", "Cluster", "", records));
}

/// A square with a slider whose shapes each lift all of it to a height. `stops` gives each height
/// by its percentage.
struct Lift {
    File file;
    int slider;

    Lift(const std::string& records, const std::map<double, double>& stops) {
        const int shapes =
            file.add_to(file.add_square(file.add_node("Sheet")), "Deformer", "BlendShape", "");
        std::vector<double> percents;
        percents.reserve(stops.size());
        for (const auto& stop : stops) {
            percents.push_back(stop.first);
        }
        slider = file.add_to(shapes, "Deformer", "BlendShapeChannel", "Lift",
                             records + array("FullWeights", percents));
        for (const auto& [percent, z] : stops) {
            file.add_to(slider, "Geometry", "Shape", xcore::concat("Lift", percent),
                        array("Indexes", {0, 1, 2, 3}) +
                            array("Vertices", {0, 0, z, 0, 0, z, 0, 0, z, 0, 0, z}));
        }
    }
};

}  // namespace

TEST_CASE("A skin follows its bones from where it was bound, wherever its node has gone since") {
    File file;
    const int node = file.add_node("Sheet", property("Lcl Translation", {50, 0, 0}) +
                                                property("GeometricTranslation", {0, 0, 2}));
    const int skin = file.add_to(file.add_square(node), "Deformer", "Skin", "");
    // Both were bound at (1, 0, 0). The second has risen by 4 since.
    bind_bone(file, skin, file.add_node("Bone", property("Lcl Translation", {1, 0, 0})),
              cluster({0, 1, 2, 3}, {1, 1, 0.75, 0.75}, {1, 0, 0}));
    bind_bone(file, skin, file.add_node("Bone", property("Lcl Translation", {1, 4, 0})),
              cluster({2, 3}, {0.25, 0.25}, {1, 0, 0}));
    const xcore::Aabb box = posed_box(load(file));
    CHECK_NEAR(box.lower, glm::vec3(0, 0, 2), 1e-5F);
    CHECK_NEAR(box.upper, glm::vec3(1, 2, 2), 1e-5F);
}

TEST_CASE("A vertex without weights stays with its node, as does a mesh whose bones are missing") {
    File file;
    const int node = file.add_node("Sheet", property("Lcl Translation", {0, 0, 3}));
    const int skin = file.add_to(file.add_square(node), "Deformer", "Skin", "");
    file.add_to(skin, "Deformer", "Cluster", "", cluster({0}, {1}));
    CHECK(posed_box(load(file)).lower.z == Approx(3.0F));
    bind_bone(file, skin, file.add_node("Bone"), cluster({0}, {1}));
    CHECK(posed_box(load(file)).lower.z == Approx(0.0F).margin(1e-6));
    CHECK(posed_box(load(file)).upper.z == Approx(3.0F));
}

TEST_CASE("Dual quaternions and weights for missing vertices get warnings that name them") {
    File file;
    const int skin = file.add_to(file.add_square(file.add_node("Sheet")), "Deformer", "Skin", "",
                                 "SkinningType: \"DualQuaternion\"\n");
    bind_bone(file, skin, file.add_node("Bone"), cluster({0, 4}, {1, 1}));
    const LogCapture log;
    CHECK(first_tile(load(file)).influences.size() >= 4);
    CHECK_THAT(log.text(), CONTAINS_TEXT("dual quaternion") && CONTAINS_TEXT("its mesh lacks"));
    bind_bone(file, skin, file.add_node("Other"), cluster({0, 1}, {1}));
    CHECK_ERROR(load(file), bad_data, "the mesh of 'Sheet': a bone has 2 vertices but 1 weights");
}

TEST_CASE("A blend shape is at its saved weight at rest") {
    for (const std::string& saved :
         {std::string("DeformPercent: -40\n"), properties(property("DeformPercent", {-40}))}) {
        const Model model = load(Lift(saved, {{100, 2}}).file);
        CHECK(posed_box(model).upper.z == Approx(-0.8F));
        CHECK(first_tile(model).morph_targets.at(0).name == "Lift100");
    }
}

TEST_CASE("A slider goes through its in-betweens, at rest and in a clip") {
    const std::map<double, double> stops{{-50, 1}, {25, 4}, {100, 1}};
    const std::map<double, double> heights{{-100, 2}, {-25, 0.5}, {0, 0},   {10, 1.6},
                                           {25, 4},   {50, 3},    {100, 1}, {150, -1}};
    Lift lift("", stops);
    lift.file.animate(lift.file.add_layer(lift.file.add_take("Sweep", 0, 5)), lift.slider,
                      "DeformPercent",
                      {{"DeformPercent", curve({{0, -100}, {2.5, 150}, {5, -100}})}});
    const Model swept = load(lift.file);
    for (const auto& [percent, height] : heights) {
        CAPTURE(percent);
        const Approx expected = Approx(height).margin(1e-3);
        const auto time = static_cast<float>(percent / 100.0 + 1.0);
        CHECK(posed_box(swept, time).upper.z == expected);
        CHECK(posed_box(swept, 5.0F - time).upper.z == expected);
        const Lift saved(properties(property("DeformPercent", {percent})), stops);
        CHECK(posed_box(load(saved.file)).upper.z == expected);
    }
}

TEST_CASE("A shape key from Blender is masked by its vertex group") {
    Lift lift("DeformPercent: 100\n" + array("FullWeights", {100, 100, 25, 25}), {{100, 2}});
    lift.file.header += "Creator: \"Blender (stable FBX IO) - 4.0.2 - 5.8.13\"\n";
    CHECK(posed_box(load(lift.file)).lower.z == Approx(0.5F));
    CHECK(posed_box(load(lift.file)).upper.z == Approx(2.0F));
}

TEST_CASE("An FBX blend shape and its curve become a morph target and its channel") {
    const Model model = import_text(fbx_cube(R"(
    Deformer: 10, "Deformer::Shapes", "BlendShape" {
    }
    Deformer: 11, "SubDeformer::Spike", "BlendShapeChannel" {
        DeformPercent: 0
    }
    Geometry: 12, "Geometry::Spike", "Shape" {
        Indexes: *1 {
            a: 6
        }
        Vertices: *3 {
            a: 300,0,0
        }
        Normals: *3 {
            a: 0,0,0
        }
    }
    AnimationCurveNode: 13, "AnimCurveNode::DeformPercent", "" {
    }
    AnimationCurve: 14, "AnimCurve::", "" {
        KeyTime: *2 {
            a: 46186158000,230930790000
        }
        KeyValueFloat: *2 {
            a: 0,100
        }
    })",
                                             R"(
    C: "OO",10,1
    C: "OO",11,10
    C: "OO",12,11
    C: "OO",13,4
    C: "OP",13,11, "DeformPercent"
    C: "OP",14,13, "d|DeformPercent")"),
                                    "spike.fbx");
    CHECK(posed_box(model).upper.x == Approx(0.5F));
    CHECK(posed_box(model, 2.0F).upper.x == Approx(2.0F).epsilon(1e-4));
}
