#include "assimp/assimp.hpp"
#include "import/sample_files.hpp"

using namespace test;
using xgfx::Model;

namespace {

Model cube_as(const std::string& format) {
    if (format == "glb") {
        return import_glb(gltf_cube());
    }
    return format == "fbx" ? import_text(fbx_cube(), "cube.fbx")
                           : import_text(collada_cube(), "CUBE.DAE");
}

}  // namespace

TEST_CASE("A one-metre cube and a four-second clip are the same as glTF, FBX and Collada") {
    const std::string format = GENERATE("glb", "fbx", "dae");
    CAPTURE(format);
    const Model model = cube_as(format);
    CHECK_NEAR(model.bounds().lower, glm::vec3(-0.5F, 0.0F, -0.5F), 1e-5F);
    CHECK_NEAR(model.bounds().upper, glm::vec3(0.5F, 1.0F, 0.5F), 1e-5F);
    REQUIRE(model.clips().size() == 1);
    CHECK(model.clips()[0].duration() == Approx(4.0F));
    CHECK_NEAR(posed_box(model, 1.0F).center(), glm::vec3(0, 1, 0), 1e-4F);
    CHECK(xcore::determinant(model.rest_matrix(model.index_of("Thing"))) == Approx(1.0F));
}

TEST_CASE("A tick rate of zero gives no NaN") {
    aiAnimation animation;
    animation.mDuration = 50.0;
    xgfx::importing::ImportJob job({}, "old.x", {});
    const auto clip = xgfx::importing::assimp::read_clip(
        animation, xgfx::importing::assimp::NodeNames({}), {}, job);
    CHECK(clip.duration == 2.0F);
}

TEST_CASE("The import scale applies to vertices, nodes and clips") {
    const Model model = import_glb(gltf_cube(), {.scale = 3.0F});
    CHECK_NEAR(posed_box(model, 4.0F).upper, glm::vec3(1.5F, 9.0F, 1.5F), 1e-4F);
    const xcore::Aabb small = posed_box(xgfx::import_model("character.glb", {.scale = 0.5F}), 0.7F);
    CHECK_NEAR(small.upper, posed_box(xgfx::import_model("character.glb"), 0.7F).upper * 0.5F,
               1e-4F);
    CHECK_ERROR(import_glb(gltf_cube(), {.scale = 0.0F}), invalid_argument, "scale");
}

TEST_CASE("Where Collada's names repeat, the right node is still animated") {
    const Model model = import_text(replaced(collada_cube(), "Marker", "Thing"), "twins.dae");
    CHECK_NEAR(posed_box(model, 4.0F).center(), glm::vec3(0, 2.5F, 0), 1e-4F);
}

TEST_CASE("An OBJ file has its quads, colours and materials, with a byte-order mark and CRLF too") {
    TempFolder folder;
    const auto saved = [windows = GENERATE(false, true)](const std::string& text) {
        return windows ? "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n") : text;
    };
    folder.write("my things.mtl", saved("newmtl glass\nKd 0.1 0.2 0.3\nd 0.5\n"));
    const Model model = xgfx::import_model(
        folder.write("thé quad.OBJ", saved("mtllib my things.mtl\nv 0 0 0 1 0 0\nv 2 0 0 1 0 0\nv "
                                           "2 1 0 1 0 0\nv 0 1 0 1 0 0\nvt 0 0.25\nvn 0 0 1\n"
                                           "usemtl glass\nf 1/1/1 2/1/1 3/1/1 4/1/1\n")));
    const xgfx::Tile& tile = model.meshes().front().tiles().front();
    CHECK(tile.indices.size() == 6);
    CHECK(tile.positions.size() == 4);
    CHECK(tile.uv0.front() == glm::vec2(0.0F, 0.75F));
    CHECK_NEAR(tile.colors.front(), glm::vec4(1, 0, 0, 1), 1e-6F);
    CHECK_NEAR(model.materials()[tile.material].color, glm::vec4(0.1F, 0.2F, 0.3F, 0.5F), 1e-6F);
    CHECK(model.materials()[tile.material].alpha_mode == xgfx::AlphaMode::blended);
}

TEST_CASE("Our character has its clips and its slots, and is what its generator writes") {
    const TempFolder folder;
    const std::filesystem::path fresh = folder.path() / "fresh.glb";
    REQUIRE(run("make_character '" + fresh.string() + "'").exit_code == 0);
    const Model model = xgfx::import_model("character.glb");
    for (const char* name : {"Idle", "Walk", "Run", "Attack"}) {
        CHECK(model.clips().find(name));
    }
    for (const std::string slot : {"Head", "Torso", "Legs", "Weapon"}) {
        const auto in_slot = [&](const xgfx::ModelNode& node) {
            return node.extras == xgfx::Extras{{"slot", slot}};
        };
        CHECK(std::ranges::count_if(model.nodes(), in_slot) == 3);
        CHECK(std::ranges::count_if(model.nodes(), [&](const auto& node) {
                  return in_slot(node) && node.visible;
              }) == 1);
    }
    CHECK(std::filesystem::file_size(fresh) < 150'000);
    CHECK_NEAR(posed_box(xgfx::import_model(fresh), 0.3F).upper, posed_box(model, 0.3F).upper,
               1e-5F);
}

TEST_CASE("Collada's step keys hold their value until the next") {
    const std::string kind = GENERATE("STEP", "LINEAR");
    const std::string name = GENERATE("Marker", "Thing");
    const std::string text = replaced(
        collada_cube(), R"(<sampler id="line">)",
        R"(<source id="kinds"><Name_array id="k" count="2">)" + kind + " " + kind + R"(</Name_array>
        <technique_common><accessor source="#k" count="2"><param name="INTERPOLATION" type="name"/></accessor>
        </technique_common></source><sampler id="line"><input semantic="INTERPOLATION" source="#kinds"/>)");
    const Model model = import_text(replaced(text, "Marker", name), "steps.dae");
    CHECK(posed_box(model, 3.0F).lower.y == Approx(kind == "STEP" ? 0.0F : 1.5F).margin(1e-4));
    CHECK(posed_box(model, 4.0F).lower.y == Approx(2.0F));
}

TEST_CASE("Normals that are zero or NaN are those of the faces") {
    const std::string stl =
        "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
        "0\nendloop\nendfacet\nendsolid\n";
    for (const Model& model :
         {import_text(stl, "zero.stl"),
          import_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn nan 0 0\nf 1//1 2//1 3//1\n", "nan.obj")}) {
        CHECK(model.meshes().front().tiles().front().normals == std::vector(3, glm::vec3(0, 0, 1)));
    }
}

TEST_CASE("Shear, which a transform cannot hold, gives a warning") {
    const LogCapture log;
    const std::string sheared =
        R"(<node name="Leaning"><scale>2 1 1</scale><rotate>0 0 1 45</rotate></node>)";
    CHECK(import_text(replaced(collada_cube(), R"(<node id="node-6" name="Marker"/>)", sheared),
                      "shear.dae")
              .find("Leaning"));
    CHECK_THAT(log.text(), CONTAINS_TEXT("the shear of node 'Leaning'"));
}
