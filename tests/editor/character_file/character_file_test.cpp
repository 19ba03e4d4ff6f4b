#include <mingl/image_files.hpp>
#include <xcore/files/files.hpp>
#include <xgfx/export.hpp>
#include <xgfx/scene.hpp>
#include <xgfx/shapes.hpp>
#include <xworld/components/identity.hpp>

#include "animation/clip.hpp"
#include "character/character_document.hpp"
#include "character_file/material.hpp"
#include "core/files.hpp"
#include "core/session.hpp"
#include "mesh/polygon_mesh.hpp"
#include "support/catch.hpp"

namespace character_file_test {
namespace {

namespace fs = std::filesystem;
using xeditor::Object;

struct ModelEditor {
    explicit ModelEditor(const test::TempFolder& folder)
        : editor({.user_folder = folder.path() / "user"}) {}

    xcore::Value run(const char* action, const std::string& arguments = "{}") {
        return editor.perform(action, xcore::parse_json(arguments));
    }
    void with_path(const char* action, const fs::path& path) {
        editor.perform(action, xcore::Value::Map{{"path", xcore::to_utf8(path)}});
    }
    xeditor::Document& document() { return *editor.session().document(); }
    std::string saved(const char* name = "a.gltf") {
        return std::string(xcore::text_of(document().encode(name).at(0).bytes));
    }
    template <typename Component>
    const Component& of(const char* name) {
        const xcore::Value id = editor.perform("object.find", xcore::Value::Map{{"name", name}});
        xgame::Objects& objects = document().objects;
        return objects.get<const Component>(objects.with_id(id.as_unsigned()));
    }

    xeditor::Editor editor;
};

xcore::Bytes green_png() {
    const std::array<std::uint8_t, 4> green{0, 255, 0, 255};
    const xcore::ByteView pixel = xcore::bytes_of(green);
    return mingl::encode_png({{1, 1}, mingl::PixelFormat::srgba8, {pixel.begin(), pixel.end()}});
}

// A mirrored cube of quads with a texture, on two bones, with a clip of two seconds.
void build_creature(ModelEditor& app, test::TempFolder& folder) {
    app.run("file.new_character");
    app.run("mesh.mirror");
    app.with_path("material.set_texture", folder.write("green.png", green_png()));
    app.run("mode.rig");
    app.run("rig.add_bone", R"({"name": "Spine", "head": [0, 0, 0], "tip": [0, 1, 0]})");
    app.run("rig.add_bone", R"({"name": "Tail", "head": [0, 0.5, 0], "tip": [0, 0.5, -0.75]})");
    app.run("object.select", R"({"objects": ["Body"]})");
    app.run("rig.bind");
    xeditor::Document& document = app.document();
    const Object spine =
        document.objects.with_id(app.run("object.find", R"({"name": "Spine"})").as_unsigned());
    document.edit("Clip");
    document.objects.spawn(
        xworld::Name{"Hop"},
        xeditor::Clip{2.0F,
                      {{.node = spine, .keys = {{0, {0, 0, 0, 0}}, {1, {0, 1, 0, 0}}}}},
                      {{"land", 1.5F}}});
    document.commit();
}

void check_creature(ModelEditor& app) {
    const auto& mesh = app.of<xeditor::PolygonMesh>("Body");
    CHECK((mesh.mirror && mesh.faces.size() == 5 && mesh.vertices.size() == 8));
    CHECK(std::ranges::all_of(mesh.faces,
                              [](const xeditor::Face& face) { return face.corners.size() == 4; }));
    const xeditor::NodePose rest(app.document().objects);
    const Object tail =
        app.document().objects.with_id(app.run("object.find", R"({"name": "Tail"})").as_unsigned());
    CHECK_NEAR(xcore::transform_point(rest.matrix(tail), app.of<xeditor::Bone>("Tail").tip),
               glm::vec3(0, 0.5F, -0.75F), 1e-5F);
    const auto& clip = app.of<xeditor::Clip>("Hop");
    CHECK((clip.duration == 2.0F && clip.tracks.at(0).keys.size() == 2 &&
           clip.events.at(0).name == "land"));
    CHECK(xeditor::material_desc(app.document().objects, mesh.parts.at(0).material)
              .color_map.image.pixel({0, 0}) == glm::vec4(0, 1, 0, 1));
    CHECK(app.document().losses().empty());
}

xgfx::ModelSource box_that_refers_to(const char* uri) {
    const mingl::Image image = mingl::decode_image(green_png(), "green");
    xgfx::Tile tile = xgfx::box_mesh().tiles()[0];
    tile.material = 0;
    return {.desc = {.nodes = {{.name = "Body", .mesh = 0}},
                     .meshes = {{{tile}}},
                     .materials = {{.color_map = {image}}}},
            .images = {{.image = image, .uri = uri}}};
}

// Gives the area of a model's triangles and their centroid, at rest and within up to six clips.
std::vector<glm::vec4> measure_poses(const xgfx::Model& model) {
    std::vector<glm::vec4> poses;
    for (std::size_t clip = 0; clip <= std::min<std::size_t>(model.clips().size(), 6); ++clip) {
        xgfx::Scene scene;
        const xgfx::Node instance = scene.add(model);
        if (clip > 0) {
            scene.animux(instance).play(model.clips()[clip - 1]);
            scene.update(0.37F * model.clips()[clip - 1].duration());
        }
        glm::dvec4 sum(0.0);
        for (const auto& [a, b, c] : scene.triangles(instance)) {
            sum +=
                glm::dvec4((a + b + c) / 3.0F, 1.0) * double{glm::length(glm::cross(b - a, c - a))};
        }
        poses.emplace_back(glm::dvec3(sum) / std::max(sum.w, 1e-30), std::sqrt(sum.w));
    }
    return poses;
}

// Opens each model of the test data, and returns it with the file that it was saved as.
std::vector<std::pair<fs::path, fs::path>> save_test_models(const test::TempFolder& folder) {
    std::vector<std::pair<fs::path, fs::path>> saved;
    ModelEditor app(folder);
    for (const char* part : {"models", "exports"}) {
        for (const fs::path& path : xcore::list_folder(test::assets() / part)) {
            if (std::string(".glb .gltf .fbx .obj .dae ").find(path.extension().string() + " ") !=
                    std::string::npos &&
                path.has_extension()) {
                saved.emplace_back(path, folder.path() / (path.filename().string() + ".glb"));
                app.with_path("file.open", path);
                app.with_path("file.save_as", saved.back().second);
                app.run("file.close");
            }
        }
    }
    return saved;
}

}  // namespace

TEST_CASE("A character comes back from its file as it was made, and is saved as the same bytes") {
    test::TempFolder folder;
    const fs::path path = folder.path() / GENERATE("a.glb", "a.gltf");
    ModelEditor app(folder);
    build_creature(app, folder);
    app.with_path("file.save_as", path);
    app.run("file.close");
    app.with_path("file.open", path);
    check_creature(app);
    CHECK((app.document().encode(path).at(0).bytes == xcore::read_file(path)));

    // A game gets both halves and the event, and none of what only the editor needs.
    const test::LogCapture log;
    const xgfx::Model model = xgfx::import_model(path);
    CHECK_NEAR(model.bounds().lower, glm::vec3(-0.5F, 0, -0.5F), 1e-5F);
    CHECK(model.clips()[0].events().size() == 1);
    CHECK(std::ranges::all_of(model.nodes(),
                              [](const xgfx::ModelNode& node) { return node.extras.empty(); }));
    CHECK(log.text().empty());
}

TEST_CASE("A mesh that has been modelled at random keeps its faces and its bytes through a file") {
    constexpr std::array edits{"mesh.extrude",     "mesh.split",  "mesh.loop_cut", "mesh.smooth",
                               "mesh.harden",      "mesh.mirror", "mesh.color",    "mesh.weld",
                               "mesh.project_uvs", "mesh.flip",   "edit.delete",   "transform.move",
                               "transform.move"};
    constexpr std::array kinds{"mesh.by_vertex", "mesh.by_edge", "mesh.by_face"};
    test::TempFolder folder;
    ModelEditor app(folder);
    test::Random random(3);
    const auto attempt = [&](std::string_view action, const char* name, float reach) {
        const glm::vec3 vector = random.vector(-reach, reach);
        const xcore::Value given =
            xcore::Value::Map{{name, xcore::Value::List{vector.x, vector.y, vector.z}}};
        static_cast<void>(test::error_from(
            [&] { app.editor.perform(action, reach > 0.0F ? given : xcore::Value()); }));
    };
    const auto count_faces = [](xgame::Objects& objects) {
        const auto* mesh =
            objects.find<const xeditor::PolygonMesh>(objects.first<xeditor::PolygonMesh>());
        return mesh != nullptr ? mesh->faces.size() : 0;
    };
    std::size_t most_faces = 0;
    for (int step = 0; step < 120; ++step) {
        if (step % 20 == 0) {
            app.run("file.new_character");
        }
        const std::string edit = edits.at(random.below(edits.size()));
        CAPTURE(step, edit);
        attempt(kinds.at(random.below(kinds.size())), "", 0.0F);
        attempt("mesh.select_nearest", "position", 1.0F);
        attempt(edit, "by", edit == "transform.move" ? 0.3F : 0.0F);
        const std::string text = app.saved();
        const auto read = app.editor.session().files().peek(folder.write("a.gltf", text));
        const bool is_same = xcore::text_of(read->encode("a.gltf").at(0).bytes) == text;
        CHECK((is_same && count_faces(read->objects) == count_faces(app.document().objects)));
        most_faces = std::max(most_faces, count_faces(read->objects));
    }
    CHECK(most_faces > 6);
}

TEST_CASE("A character that the first editor saved still opens") {
    const test::TempFolder folder;
    ModelEditor app(folder);
    app.with_path("file.open", "tests/stored/written_character_1/creature.gltf");
    check_creature(app);
}

TEST_CASE("A recovered character has its textures and all that the editor only carries") {
    test::TempFolder folder;
    xgfx::ModelSource source = box_that_refers_to("");
    source.desc.cameras = {{"Shot"}};
    source.desc.nodes[0].light.emplace();
    source.desc.nodes[0].extras = {{"gold", 3.0}};
    source.desc.materials[0].clear_coat = 0.5F;
    source.desc.variants = {"Night"};
    source.notes.file["asset"]["copyright"] = "Nobody";
    xgfx::export_gltf(source, folder.path() / "a.glb");
    std::string before;
    {
        ModelEditor killed(folder);
        killed.editor.session().files().keep_journals();
        killed.with_path("file.open", folder.path() / "a.glb");
        killed.run("object.set",
                   R"({"object": "Body", "component": "light", "value": {"flicker": 0.5}})");
        before = killed.saved();
    }
    fs::remove(folder.path() / "a.glb");
    ModelEditor app(folder);
    app.with_path("file.recover", xcore::list_folder(folder.path() / "user" / "unsaved").at(0));
    CHECK(app.saved() == before);
    for (const char* kept :
         {"Shot", "point", "flicker", "gold", "clearcoatFactor", "Night", "Nobody", "image/png"}) {
        CHECK_THAT(before, CONTAINS_TEXT(kept));
    }
}

TEST_CASE(
    "A texture stays in its own file while that is in reach, and a missing one stays a reference") {
    test::TempFolder folder;
    const test::LogCapture log;
    const auto uri_after_saving = [&](const char* uri, const char* as) {
        xgfx::export_gltf(box_that_refers_to(uri), folder.path() / "a.glb");
        ModelEditor app(folder);
        app.with_path("file.open", folder.path() / "a.glb");
        const xcore::Bytes saved = app.document().encode(folder.path() / as).at(0).bytes;
        return xgfx::import_model_source(saved, folder.path() / as).images.at(0).uri;
    };
    folder.write("maps/a b.png", green_png());
    CHECK(uri_after_saving("maps/a%20b.png", "a.glb") == "maps/a%20b.png");
    CHECK(uri_after_saving("maps/a%20b.png", "maps/a.glb").empty());
    CHECK(uri_after_saving("gone.png", "maps/a.glb") == "gone.png");
}

TEST_CASE("Saving over a model asks first if that would lose part of it") {
    test::TempFolder folder;
    const fs::path path = folder.write("a.gltf", R"({"asset": {"version": "2.0"},
        "nodes": [{"name": "Odd", "extras": {"xengine_editor": {"version": 99}}}],
        "meshes": [{"primitives": []}], "extensionsUsed": ["EXT_wonders"]})");
    const test::LogCapture log;
    ModelEditor app(folder);
    app.with_path("file.open", path);
    const std::string question = test::error_from([&] { app.run("file.save"); }).message;
    for (const char* lost : {"EXT_wonders", "Meshes that are not in its scene", "a newer editor"}) {
        CHECK_THAT(question, CONTAINS_TEXT(lost));
    }
    CHECK_THAT(std::string(xcore::text_of(xcore::read_file(path))), CONTAINS_TEXT("EXT_wonders"));
}

TEST_CASE("Another model joins the open character as one step, and a bad file changes nothing") {
    test::TempFolder folder;
    folder.write("hat.mtl", "newmtl Felt\nKd 1 0 0\n");
    ModelEditor app(folder);
    app.run("file.new_character");
    const std::string before = app.saved();
    app.with_path(
        "file.import_model",
        folder.write("hat.obj",
                     "mtllib hat.mtl\no Body\nusemtl Felt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    CHECK(app.of<xeditor::PolygonMesh>("Body2").faces.size() == 1);
    app.run("object.set",
            R"({"object": "Felt", "component": "material", "field": "roughness", "value": 0.25})");
    const std::string text = app.saved();
    const xgfx::MaterialDesc felt =
        xgfx::import_model(xcore::bytes_of(text), "a.gltf").materials()[0];
    CHECK((felt.name == "Felt" && felt.color == glm::vec4(1, 0, 0, 1) && felt.roughness == 0.25F));
    app.run("edit.undo");
    app.run("edit.undo");
    CHECK_ERROR(app.with_path("file.import_model", folder.write("cut.glb", "glTF")), bad_data,
                "cut.glb");
    CHECK(app.saved() == before);
}

TEST_CASE("A model that would be too large once each node has its own mesh is refused") {
    test::TempFolder folder;
    xgfx::ModelDesc forest{
        .meshes = {{{{.positions = {{0, 0, 0}}, .indices = std::vector(3000, 0U)}}}}};
    forest.nodes.assign(2001, {.mesh = 0});
    xgfx::export_gltf(forest, folder.path() / "forest.glb");
    ModelEditor app(folder);
    CHECK_ERROR(app.with_path("file.open", folder.path() / "forest.glb"), too_large,
                "2000000 triangles");
}

TEST_CASE("A character file with damaged JSON is refused, or opens and can be saved and opened") {
    test::TempFolder folder;
    const test::LogCapture log;
    const xcore::Bytes whole = xcore::read_file("tests/stored/written_character_1/creature.gltf");
    const std::size_t json_length = xcore::text_of(whole).find("data:application");
    ModelEditor app(folder);
    xeditor::Files& files = app.editor.session().files();
    test::Random random(7);
    int opened = 0;
    for (int trial = 0; trial < 60; ++trial) {
        std::string text(xcore::text_of(whole));
        text.at(text.find_first_of("0123456789", random.below(json_length))) =
            static_cast<char>('0' + random.below(10));
        std::unique_ptr<xeditor::Document> document;
        if (!test::error_from([&] { document = files.peek(folder.write("a.gltf", text)); }).code) {
            opened +=
                files.peek(folder.write("b.glb", document->encode("b.glb").at(0).bytes)) ? 1 : 0;
        }
    }
    CHECK((opened > 10 && opened < 60));
}

TEST_CASE("Other people's models keep their poses when saved, and their bytes when saved again",
          "[assets]") {
    const test::TempFolder folder;
    const test::LogCapture log;
    ModelEditor app(folder);
    for (const auto& [original, saved] : save_test_models(folder)) {
        CAPTURE(original);
        const std::vector<glm::vec4> expected = measure_poses(xgfx::import_model(original));
        const std::vector<glm::vec4> poses = measure_poses(xgfx::import_model(saved));
        REQUIRE(poses.size() == expected.size());
        for (std::size_t pose = 0; pose < poses.size(); ++pose) {
            CHECK_NEAR(poses[pose], expected[pose], 1e-4F * expected[0].w);
        }
        const auto again = app.editor.session().files().peek(saved);
        CHECK((again->encode(saved).at(0).bytes == xcore::read_file(saved) &&
               again->losses().empty()));
    }
}

TEST_CASE("Khronos's validator accepts a new character and every saved model", "[.][validator]") {
    test::TempFolder folder;
    const test::LogCapture log;
    ModelEditor app(folder);
    build_creature(app, folder);
    app.with_path("file.save_as", folder.path() / "creature.glb");
    const std::size_t count =
        1 + (fs::exists(test::assets()) ? save_test_models(folder).size() : 0);
    const test::Outcome outcome =
        test::run("scripts/check_gltf '" + folder.path().string() + "'/*.glb");
    CHECK_THAT(outcome.output + outcome.errors,
               CONTAINS_TEXT(xcore::concat(count, " valid, 0 invalid")));
}

TEST_CASE("Writes the stored sample", "[.][write_character]") {
    test::TempFolder folder;
    ModelEditor app(folder);
    build_creature(app, folder);
    app.with_path("file.save_as", "tests/stored/written_character_1/creature.gltf");
}

}  // namespace character_file_test
