// Transforms, custom properties, visibility and lights.

#include "fbx/fbx_checks.hpp"

using namespace test;
using namespace test::fbx;
using xgfx::Model;

TEST_CASE("A node's transform is the whole chain, in each rotation order") {
    const int order = GENERATE(0, 1, 2, 3, 4, 5);
    const std::array<std::string_view, 6> orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    CAPTURE(order);
    File file;
    file.add_node(
        "Arm",
        property("RotationActive", {1}) + property("RotationOrder", {static_cast<double>(order)}) +
            property("Lcl Translation", {1, 2, 3}) + property("RotationOffset", {0.5, 0, -1}) +
            property("RotationPivot", {2, -1, 1}) + property("PreRotation", {10, 20, 30}) +
            property("Lcl Rotation", {40, -50, 60}) + property("PostRotation", {25, -35, -60}) +
            property("ScalingOffset", {0, 1, 0.5}) + property("ScalingPivot", {-1, 3, 2}) +
            property("Lcl Scaling", {2, -1, 0.5}));
    const Model model = load(file);
    CHECK(model.nodes().size() == 2);
    // The rotation order holds for the middle rotation alone.
    check_same(at_rest(model, "Arm"),
               moved({1, 2, 3}) * moved({0.5F, 0, -1}) * moved({2, -1, 1}) * turned({10, 20, 30}) *
                   turned({40, -50, 60}, orders.at(order)) *
                   xcore::inverse(turned({25, -35, -60})) * moved({-2, 1, -1}) *
                   moved({0, 1, 0.5F}) * moved({-1, 3, 2}) * scaled({2, -1, 0.5F}) *
                   moved({1, -3, -2}));
}

TEST_CASE("A template gives a node what it does not state, and can switch its pre-rotation off") {
    File file;
    file.add_template("Model", "FbxNode",
                      property("RotationActive", {0}) + property("Lcl Translation", {0, 7, 0}));
    file.add_node("Off", property("PreRotation", {0, 0, 90}));
    file.add_node("On", property("PreRotation", {0, 0, 90}) + property("RotationActive", {1}) +
                            property("Lcl Translation", {0, 0, 0}));
    const Model model = load(file);
    check_same(at_rest(model, "Off"), moved({0, 7, 0}));
    check_same(at_rest(model, "On"), turned({0, 0, 90}));
}

TEST_CASE("A node that turns about a pivot follows its arc between keys") {
    File file;
    const int door = file.add_node("Door", property("RotationPivot", {1, 0, 0}));
    file.animate(file.add_layer(file.add_take("Open", 0, 1)), door, "Lcl Rotation",
                 {{"Y", curve({{0, 0}, {1, 160}})}});
    check_same(at_time(load(file), "Door", 0.3),
               moved({1, 0, 0}) * turned({0, 48, 0}) * moved({-1, 0, 0}), 1e-3F);
}

TEST_CASE("A child takes its parent's scale as a matrix, along its own axes, or not at all") {
    const int type = GENERATE(0, 1, 2);
    const glm::vec3 scale = GENERATE(glm::vec3(2, 3, 4), glm::vec3(2));
    CAPTURE(type, scale.y);
    File file;
    const std::string own = property("InheritType", {static_cast<double>(type)}) +
                            property("Lcl Translation", {1, 1, 0}) +
                            property("Lcl Rotation", {0, 20, 40});
    const int upper = file.add_node("Upper", property("Lcl Scaling", {scale.x, scale.y, scale.z}));
    const int lower = file.add_node("Lower", own + property("Lcl Scaling", {1.5, 1.5, 1.5}), upper);
    const int layer = file.add_layer(file.add_take("Grow", 0, 1));
    file.animate(layer, file.add_node("Hand", own, lower), "Lcl Translation",
                 {{"Z", curve({{0, 0}})}});
    file.animate(layer, lower, "Lcl Scaling",
                 {{"X", curve({{0, 1}, {1, 3}})},
                  {"Y", curve({{0, 1}, {1, 3}})},
                  {"Z", curve({{0, 1}, {1, 3}})}});
    const auto expected = [&](float size) {
        const glm::vec3 place(1, 1, 0);
        const xcore::Affine turn = turned({0, 20, 40});
        if (type == 1) {
            return scaled(scale) * moved(place) * turn * scaled(glm::vec3(size)) * moved(place) *
                   turn;
        }
        const glm::vec3 whole = type == 0 ? scale * size : glm::vec3(size);
        return moved(scale * place) * turn * moved(whole * place) * turn *
               scaled(type == 0 ? whole : glm::vec3(1));
    };
    const Model model = load(file);
    check_same(at_rest(model, "Hand"), expected(1.5F));
    check_same(at_time(model, "Hand", 0.37), expected(1.74F), 5e-3F);
    // Only an uneven scale that is not passed on as it is needs helpers.
    CHECK((model.nodes().size() == 4) == (type == 1 || scale.x == scale.y));
}

TEST_CASE("Each of a file's axes and its unit become ours") {
    File file;
    file.settings = property("UpAxis", {0}) + property("UpAxisSign", {-1}) +
                    property("CoordAxis", {2}) + property("FrontAxis", {1}) +
                    property("UnitScaleFactor", {2.54});
    file.add_node("Mark", property("Lcl Translation", {100, 200, 300}));
    CHECK_NEAR(at_rest(load(file), "Mark").position(), glm::vec3(3, -1, 2) * 2.54F, 1e-4F);
    file.settings = property("UpAxis", {0});
    CHECK_ERROR(load(file), bad_data, "axes");
}

TEST_CASE("Custom properties of every type are extras, and the exporter's own are not") {
    File file;
    file.add_node("Door", R"(P: "delay", "KTime", "Time", "A+U",92372316000
        P: "locked", "Bool", "", "A+U",1
        P: "keys", "Integer", "", "A+U",3,0,9
        P: "mask", "ULongLong", "", "U",5000000000
        P: "tint", "Color", "", "A+U",1,0.5,0
        P: "sign", "KString", "", "U", "&quot;Hi&quot;&lf;"
        P: "UDP3DSMAX", "KString", "", "U", "speed=2"
        P: "group", "Compound", "", "U"
        P: "MaxHandle", "int", "Integer", "UH",2
        P: "currentUVSet", "KString", "", "U", "map1"
        P: "DefaultAttributeIndex", "int", "Integer", "",0
    )");
    const Model model = load(file);
    CHECK(model.nodes()[model.index_of("Door")].extras ==
          xgfx::Extras{{"delay", 2.0},
                       {"locked", true},
                       {"keys", 3.0},
                       {"mask", 5e9},
                       {"tint.0", 1.0},
                       {"tint.1", 0.5},
                       {"tint.2", 0.0},
                       {"sign", "\"Hi\"\n"},
                       {"UserProperties", "speed=2"}});
}

TEST_CASE("A node that is not visible is hidden, unless a take would show it") {
    File file;
    file.add_node("Plain");
    file.add_node("Hidden", property("Visibility", {0}));
    file.animate(file.add_layer(file.add_take("Appear", 0, 1)),
                 file.add_node("Late", property("Visibility", {0})), "Visibility",
                 {{"Visibility", curve({{0, 0, stepped}, {0.5, 1}})}});
    const LogCapture log;
    const Model model = load(file);
    for (const std::string name : {"Plain", "Hidden", "Late"}) {
        CHECK(model.nodes()[model.index_of(name)].visible == (name != "Hidden"));
    }
    CHECK_THAT(log.text(), CONTAINS_TEXT("the animation of 'Visibility' is left out"));
}

TEST_CASE("A hidden node hides its children only where they inherit that") {
    // Whether a square 5 m up shows, below a hidden square. Nothing else may.
    const auto child_shows = [](const char* hidden_by, const std::string& child_properties,
                                const std::string& header = "") {
        File file;
        file.header += header;
        const int parent = file.add_node("Parent", property(hidden_by, {0}));
        file.add_square(parent);
        file.add_square(file.add_node("Off", property("Visibility", {0}), parent));
        file.add_square(file.add_node(
            "Child", property("Lcl Translation", {0, 5, 0}) + child_properties, parent));
        const xcore::Aabb box = load(file).bounds();
        CHECK((box.empty() || box.lower.y == 5.0F));
        return !box.empty();
    };
    CHECK(!child_shows("Visibility", ""));
    CHECK(child_shows("Visibility", property("Visibility Inheritance", {0})));
    CHECK(child_shows("Visibility", "", "Creator: \"Blender\"\n"));
    CHECK(child_shows("Show", ""));
}

TEST_CASE("A light takes no defaults from a camera's template, and an area light is left out") {
    const std::string class_name = GENERATE("FbxCamera", "FbxLight");
    File file;
    file.add_template("NodeAttribute", class_name, property("Color", {1, 0, 0}));
    file.add_to(file.add_node("Lamp"), "NodeAttribute", "Light", "");
    file.add_to(file.add_node("Panel"), "NodeAttribute", "Light", "",
                properties(property("LightType", {3})));
    const LogCapture log;
    const Model model = load(file);
    CHECK(
        model.nodes()[model.index_of("Lamp")].light.value_or(xgfx::LightDesc{.color = {}}).color ==
        (class_name == "FbxLight" ? glm::vec3(1, 0, 0) : glm::vec3(1)));
    CHECK(!model.nodes()[model.index_of("Panel")].light);
    CHECK_THAT(log.text(), CONTAINS_TEXT("area lights"));
}

TEST_CASE("An FBX node's custom properties are its extras") {
    const Model model = import_text(fbx_cube(), "cube.fbx");
    CHECK(model.nodes()[model.index_of("Thing")].extras == xgfx::Extras{{"team", "red"}});
}

TEST_CASE("An FBX node with a pivot keeps its clip, and its mesh's offset stays its own") {
    const auto with_property = [](const std::string& property, const std::string& objects = "",
                                  const std::string& links = "") {
        return import_text(
            replaced(fbx_cube(objects, links), R"(P: "team")", property + "\nP: \"team\""),
            "door.fbx");
    };
    const Model door = with_property(R"(P: "RotationPivot", "Vector3D", "Vector", "",50,0,0)");
    CHECK_NEAR(posed_box(door, 4.0F).center(), glm::vec3(0, 2.5F, 0), 1e-4F);

    const Model offset =
        with_property(R"(P: "GeometricTranslation", "Vector3D", "Vector", "",500,0,0)",
                      "Model: 9, \"Model::Child\", \"Null\" {\n}", R"(C: "OO",9,2)");
    CHECK(offset.bounds().center().x == Approx(5.0F));
    CHECK_NEAR(offset.rest_matrix(offset.index_of("Child")).position(), glm::vec3(0.0F), 1e-5F);
    CHECK(with_property(R"(P: "Show", "bool", "", "",0)").bounds().empty());
}

TEST_CASE("An FBX node that ignores its parent's scale is moved by it, but keeps its size") {
    const int mode = GENERATE(1, 2);
    std::string text = fbx_cube(R"(
    Model: 9, "Model::Parent", "Null" {
        Properties70: {
            P: "Lcl Scaling", "Lcl Scaling", "", "A",2,1,1
        }
    }
    AnimationCurveNode: 13, "AnimCurveNode::S", "" {
    }
    AnimationCurve: 14, "AnimCurve::", "" {
        KeyTime: *2 {
            a: 46186158000,230930790000
        }
        KeyValueFloat: *2 {
            a: 1,3
        }
    })",
                                R"(
    C: "OO",9,0
    C: "OO",13,4
    C: "OP",13,9, "Lcl Scaling"
    C: "OP",14,13, "d|Z")");
    text = replaced(text, R"(C: "OO",2,0)", R"(C: "OO",2,9)");
    const Model model = import_text(
        replaced(text, R"(P: "team")",
                 xcore::concat(R"(P: "InheritType", "enum", "", "",)", mode, "\nP: \"team\"")),
        "joint.fbx");
    CHECK(model.bounds().upper.x == Approx(mode == 2 ? 0.5F : 1.0F));
    // Half way the parent is twice as tall, and the cube has risen 1 m within it.
    const xcore::Aabb box = posed_box(model, 2.0F);
    CHECK(box.lower.y == Approx(2.0F).epsilon(1e-3));
    CHECK(box.upper.y == Approx(mode == 2 ? 3.0F : 4.0F).epsilon(1e-3));
}
