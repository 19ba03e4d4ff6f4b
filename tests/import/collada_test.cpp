// Collada's curves, clips, controllers and materials. The cube counts in centimetres with Z up.

#include "import/refusal.hpp"
#include "import/sample_files.hpp"

using namespace test;
using xcore::concat;

namespace {

// A source whose rows have `width` numbers, or are names if that is 0.
std::string dae_source(const std::string& id, const std::string& words, int width = 1) {
    const char* kind = width == 0 ? "Name_array" : "float_array";
    const int stride = std::max(width, 1);
    return concat("<source id=\"", id, "\"><", kind, " id=\"", id, "-array\">", words, "</", kind,
                  "><technique_common><accessor source=\"#", id, "-array\" stride=\"", stride,
                  "\" count=\"", (std::ranges::count(words, ' ') + 1) / stride, "\">",
                  repeated(stride, R"(<param name="N" type="float"/>)"),
                  "</accessor></technique_common></source>");
}

struct DaeKeys {
    std::string target = "node-7/place.Z";
    std::string times = "0 4";
    std::string values = "0 200";
    std::string kinds = "LINEAR";
    std::string in{};
    std::string out{};
    int tangent_width = 2;
    int width = 1;
    std::string id = "keys";
};

// All use the same ids for their sources, as some exporters do.
std::string dae_animation(const DaeKeys& keys) {
    std::string sources = dae_source("INPUT", keys.times) +
                          dae_source("INTERPOLATION", keys.kinds, 0) +
                          dae_source("OUTPUT", keys.values, keys.width);
    std::vector<std::string> inputs{"INPUT", "OUTPUT", "INTERPOLATION"};
    if (!keys.in.empty()) {
        sources += dae_source("IN_TANGENT", keys.in, keys.tangent_width) +
                   dae_source("OUT_TANGENT", keys.out, keys.tangent_width);
        inputs.insert(inputs.end(), {"IN_TANGENT", "OUT_TANGENT"});
    }
    std::string text = concat("<animation id=\"", keys.id, "\">", sources, "<sampler id=\"s\">");
    for (const std::string& input : inputs) {
        text += concat("<input semantic=\"", input, "\" source=\"#", input, "\"/>");
    }
    return concat(text, R"(</sampler><channel source="#s" target=")", keys.target,
                  "\"/></animation>");
}

std::string cube_with_keys(const std::vector<DaeKeys>& channels, const std::string& more = "") {
    std::string text = collada_cube();
    const std::size_t first = text.find("<animation ");
    std::string animations;
    for (const DaeKeys& keys : channels) {
        animations += dae_animation(keys);
    }
    text.replace(first, text.find("</library_animations>") - first, animations);
    return replaced(text, "<library_visual_scenes>", more + "<library_visual_scenes>");
}

xgfx::Model keyed_cube(const std::vector<DaeKeys>& channels) {
    return import_text(cube_with_keys(channels), "keys.dae");
}

const std::string dae_identity = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";

}  // namespace

TEST_CASE("Collada's Bézier keys follow their curve, with handles at any time") {
    const xgfx::Model model =
        keyed_cube({{.kinds = "BEZIER BEZIER", .in = "-1 0 3.5 300", .out = "3 0 5 200"}});
    for (int step = 1; step < 20; ++step) {
        const float s = static_cast<float>(step) / 20.0F;
        const glm::vec2 point = 3 * (1 - s) * (1 - s) * s * glm::vec2(3, 0) +
                                3 * (1 - s) * s * s * glm::vec2(3.5F, 3) +
                                s * s * s * glm::vec2(4, 2);
        CHECK(posed_box(model, point.x).lower.y == Approx(point.y).margin(2e-3));
    }
}

TEST_CASE("Collada's Hermite keys, and Bézier keys with handles of one number, ease in and out") {
    for (const DaeKeys& keys :
         {DaeKeys{.kinds = "BEZIER BEZIER", .in = "0 200", .out = "0 200", .tangent_width = 1},
          DaeKeys{.kinds = "HERMITE HERMITE", .in = "4 0 4 0", .out = "4 0 4 0"}}) {
        // 2 m times 3s² - 2s³, at s = 1/4.
        CHECK(posed_box(keyed_cube({keys}), 1.0F).lower.y == Approx(0.3125F).margin(2e-3));
    }
}

TEST_CASE("Each Collada channel and key keeps its own times and its own kind") {
    const xgfx::Model model =
        keyed_cube({{.times = "0 2 4", .values = "0 100 300", .kinds = "STEP LINEAR LINEAR"},
                    {.target = "node-7/place.X", .times = "1 3", .values = "0 400"}});
    REQUIRE(model.clips().size() == 1);
    CHECK_NEAR(posed_box(model, 1.9F).center(), glm::vec3(1.8F, 0.5F, 0), 2e-3F);
    CHECK_NEAR(posed_box(model, 2.5F).center(), glm::vec3(3.0F, 2.0F, 0), 2e-3F);
}

TEST_CASE("Collada keys before time 0 are part of the clip") {
    const xgfx::Model model = keyed_cube({{.times = "-1 3"}});
    CHECK(model.clips()[0].duration() == 4.0F);
    CHECK(posed_box(model, 0.5F).lower.y == Approx(0.25F).margin(1e-3));
}

TEST_CASE("A Collada node turns about its pivot through whole turns between two keys") {
    const xgfx::Model model = import_text(
        replaced(
            cube_with_keys({{.target = "node-7/spin.ANGLE", .values = "0 1440"}}),
            "<instance_geometry",
            R"(<rotate sid="spin">0 0 1 0</rotate><translate>300 0 0</translate><instance_geometry)"),
        "spin.dae");
    for (const float time : {0.1F, 0.25F, 1.6F, 3.9F}) {
        const float angle = glm::radians(360.0F * time);
        CHECK_NEAR(posed_box(model, time).center(),
                   glm::vec3(3 * std::cos(angle), 0.5F, -3 * std::sin(angle)), 3e-3F);
    }
}

TEST_CASE("A Collada channel may move a whole matrix, one number of it, or a whole vector") {
    for (const DaeKeys& keys :
         {DaeKeys{.target = "node-7/m",
                  .values = dae_identity + " 1 0 0 0 0 1 0 0 0 0 1 200 0 0 0 1",
                  .width = 16},
          DaeKeys{.target = "node-7/m(3)(2)"}, DaeKeys{.target = "node-7/place(2)"},
          DaeKeys{.target = "node-7/place", .values = "0 0 0 0 0 200", .width = 3}}) {
        INFO(keys.target);
        const std::string text =
            replaced(cube_with_keys({keys}), "<instance_geometry",
                     "<matrix sid=\"m\">" + dae_identity + "</matrix><instance_geometry");
        CHECK_NEAR(posed_box(import_text(text, "a.dae"), 1.0F).center(), glm::vec3(0, 1, 0), 1e-3F);
    }
}

TEST_CASE("Collada's clips have their names, and their part of the animations") {
    const xgfx::Model model =
        import_text(cube_with_keys({{}, {.values = "0 -400", .id = "down"}}, R"(
        <library_animation_clips>
          <animation_clip name="Top" start="3" end="4"><instance_animation url="#keys"/></animation_clip>
          <animation_clip id="Sink"><instance_animation url="#down"/></animation_clip>
        </library_animation_clips>)"),
                    "clips.dae");
    REQUIRE(model.clips().size() == 2);
    CHECK(model.clips()[0].name() == "Top");
    CHECK(model.clips()[0].duration() == 1.0F);
    CHECK(posed_box(model, 0.5F).lower.y == Approx(1.75F).margin(1e-3));
    CHECK(model.clips()[1].name() == "Sink");
    CHECK(keyed_cube({{}, {.values = "0 -400"}}).clips().size() == 2);

    const LogCapture log;
    CHECK(keyed_cube({{.target = "node-7/visibility"}}).clips().size() == 0);
    CHECK_THAT(log.text(), CONTAINS_TEXT("'node-7/visibility' is left out"));
    CHECK_ERROR(keyed_cube({{.times = "4 0"}}), bad_data, "times are out of order");
}

TEST_CASE("Blanks, line ends and comments may stand before any number or name in Collada") {
    std::string text = replaced(collada_with_texture("gone.png"), "</diffuse>",
                                "</diffuse><emission><color>0.5 0.25 0 1</color></emission>"
                                "<transparency><float>0.75</float></transparency>");
    text = replaced(replaced(text, ">", ">\n  \t"), "<p>", "<p>  <!-- faces -->");
    const LogCapture log;
    const xgfx::Model model = import_text(replaced(text, "\"0.01\"", "\" 0.01\""), "blanks.dae");
    CHECK_NEAR(posed_box(model, 1.0F).upper, glm::vec3(0.5F, 1.5F, 0.5F), 1e-4F);
    CHECK(model.materials().front().emissive == glm::vec3(0.5F, 0.25F, 0));
    CHECK(model.materials().front().color.a == 0.75F);
    CHECK_THAT(log.text(), CONTAINS_TEXT("'gone.png'"));
}

TEST_CASE("A Collada skin follows the joints of its own skeleton, from its bind shape") {
    const std::string controller = concat(
        R"(<library_controllers><controller id="skin"><skin source="#cube">)",
        "<bind_shape_matrix>2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>",
        dae_source("joints", "bone", 0), dae_source("binds", dae_identity, 16),
        dae_source("ones", "1"),
        R"(<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>)",
        R"(<vertex_weights count="8"><input semantic="JOINT" source="#joints" offset="0"/>)",
        R"(<input semantic="WEIGHT" source="#ones" offset="1"/><vcount>0 0 1 1 1 1 1 1</vcount>)",
        "<v>-1 0 -1 0 0 0 0 0 0 0 0 "
        "0</v></vertex_weights></skin></controller></library_controllers>");
    std::string text =
        replaced(cube_with_keys({{}}, controller), R"(<instance_geometry url="#cube"/>)", "");
    text = replaced(text, R"(name="Thing")", R"(sid="bone")");
    text =
        replaced(text, R"(name="Marker"/>)", R"(sid="bone"/><node><instance_controller url="#skin">
        <skeleton>#node-7</skeleton></instance_controller></node>)");
    const xcore::Aabb box = posed_box(import_text(text, "skin.dae"), 2.0F);
    CHECK_NEAR(box.lower, glm::vec3(-1, 0, -0.5F), 1e-3F);
    CHECK_NEAR(box.upper, glm::vec3(1, 2, 0.5F), 1e-3F);
    CHECK_ERROR(import_text(replaced(text, "<v>-1", "<v>5"), "a.dae"), bad_data, "uses joint 5");
    CHECK_ERROR(import_text(replaced(text, "<vcount>0 0", "<vcount>0"), "a.dae"), bad_data,
                "weights for only 7 vertices");
}

TEST_CASE("A Collada morph has its saved weight and its keys, however it is instanced") {
    const std::string libraries = concat(
        R"(<library_geometries><geometry id="tall" name="Tall"><mesh>)",
        dae_source(
            "high",
            "-50 -50 0 50 -50 0 50 50 0 -50 50 0 -50 -50 500 50 -50 100 50 50 100 -50 50 100", 3),
        R"(<vertices><input semantic="POSITION" source="#high"/></vertices></mesh></geometry>)",
        R"(</library_geometries><library_controllers><controller id="morph"><morph source="#cube">)",
        dae_source("shapes", "tall", 0), dae_source("weights", "0.25"),
        R"(<targets><input semantic="MORPH_TARGET" source="#shapes"/><input semantic="MORPH_WEIGHT" source="#weights"/>)",
        "</targets></morph></controller></library_controllers>");
    const std::string text = cube_with_keys({{.target = "weights(0)", .values = "0 1"}}, libraries);
    for (const std::string& file : {text, replaced(text, R"(instance_geometry url="#cube")",
                                                   R"(instance_controller url="#morph")")}) {
        const xgfx::Model model = import_text(file, "morph.dae");
        CHECK(model.meshes().front().tiles().front().morph_targets.at(0).name == "Tall");
        CHECK(posed_box(model).upper.y == Approx(2.0F));
        CHECK(posed_box(model, 3.0F).upper.y == Approx(4.0F).margin(1e-3));
    }
}

TEST_CASE("Instances of a Collada geometry share its mesh only if they share its materials") {
    const LogCapture log;
    const xgfx::Model model = import_text(
        replaced(collada_with_texture("gone.png"), R"(<node id="node-6" name="Marker"/>)",
                 R"(<node name="Bare"><instance_geometry url="#cube"/></node>
                    <node name="Copy"><instance_node url="#node-7"/></node>)"),
        "copies.dae");
    REQUIRE(model.meshes().size() == 2);
    const auto map_of = [&model](const char* name) {
        const xgfx::Mesh& mesh = model.meshes()[model.nodes()[model.index_of(name)].mesh];
        return model.materials()[mesh.tiles().front().material].color_map.image;
    };
    CHECK(map_of("Thing"));
    CHECK(!map_of("Bare"));
    CHECK(std::ranges::count(model.nodes(), "Thing", &xgfx::ModelNode::name) == 2);
}

TEST_CASE("A Collada texture is found through its sampler, with its wrapping and Maya's repeats") {
    std::string hex;
    for (const std::byte byte : png_of(0x00FF00FF)) {
        constexpr std::string_view digits = "0123456789ABCDEF";
        hex += {digits[static_cast<int>(byte) / 16], digits[static_cast<int>(byte) % 16]};
    }
    std::string text = replaced(
        collada_with_texture("<hex>" + hex + "</hex>"), "<profile_COMMON>",
        R"(<profile_COMMON><newparam sid="flat"><surface><init_from>map</init_from></surface></newparam>
        <newparam sid="pick"><sampler2D><source>flat</source><wrap_s>MIRROR</wrap_s></sampler2D></newparam>)");
    text = replaced(text, R"(texture="map" texcoord="uv"/>)", R"(texture="pick"><extra><technique>
        <repeatU>3</repeatU><wrapV>FALSE</wrapV></technique></extra></texture>)");
    const xgfx::TextureSlot map = import_text(text, "a.dae").materials().front().color_map;
    CHECK(map.image.pixel({0, 0}) == green);
    CHECK(map.sampler.wrap_u == mingl::Wrap::mirror);
    CHECK(map.sampler.wrap_v == mingl::Wrap::clamp);
    CHECK_NEAR(map.uv_transform * glm::vec3(1.0F), glm::vec3(3, 1, 1), 1e-6F);
}

TEST_CASE("Collada's transparency counts as its mode says") {
    const LogCapture log;
    for (const auto& [mode, opacity] : std::map<std::string, float>{
             {"A_ONE", 0.4F}, {"A_ZERO", 0.6F}, {"RGB_ONE", 0.1F}, {"RGB_ZERO", 0.9F}}) {
        const std::string text = replaced(
            collada_with_texture("gone.png"), "</diffuse>",
            concat("</diffuse><transparent opaque=\"", mode, "\"><color>0.2 0.2 0.2 0.8</color>",
                   "</transparent><transparency><float>0.5</float></transparency>"));
        CHECK(import_text(text, "a.dae").materials().front().color.a == Approx(opacity));
    }
}
