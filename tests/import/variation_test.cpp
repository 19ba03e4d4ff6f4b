// One textured cube, as different systems save and name it.

#include "import/sample_files.hpp"
#include "support/comma_locale.hpp"

using namespace test;

namespace {

using Save = std::function<std::string(const std::string& text)>;

struct Habits {
    std::string folder = "plain";
    std::string stem = "cube";  // Of the model and of each file that it refers to.
    bool upper_case = false;
    Save save = std::identity();
};

std::string obj_cube(const std::string& library) {
    return "mtllib " + library + R"(
v -0.5 0 -0.5
v 0.5 0 -0.5
v 0.5 0 0.5
v -0.5 0 0.5
v -0.5 1.0 -0.5
v 0.5 1.0 -0.5
v 0.5 1.0 0.5
v -0.5 1.0 0.5
usemtl skin
f 1 2 3 4
f 8 7 6 5
f 1 5 6 2
f 2 6 7 3
f 3 7 8 4
f 4 8 5 1
)";
}

std::filesystem::path write_cube(TempFolder& folder, const std::string& format,
                                 const Habits& habits) {
    const auto name = [&habits](std::string ending) {
        for (char& letter : ending) {
            letter = habits.upper_case ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        return habits.stem + "." + ending;
    };
    const auto write_text = [&](const std::string& ending, const std::string& text) {
        return folder.write(habits.folder + "/" + name(ending), habits.save(text));
    };
    folder.write(habits.folder + "/" + name("png"), png_of(0x00FF00FF));
    if (format == "gltf") {
        const tools::GltfWriter file = gltf_with_texture(name("png"), gltf_cube());
        folder.write(habits.folder + "/" + name("bin"), file.binary());
        return write_text(format, nlohmann::json::parse(file.gltf(name("bin"))).dump(1) + "\n");
    }
    if (format == "obj") {
        write_text("mtl", "newmtl skin\nmap_Kd " + name("png") + "\n");
        return write_text(format, obj_cube(name("mtl")));
    }
    return write_text(format, format == "dae" ? collada_with_texture(name("png"))
                                              : fbx_with_texture(name("png")));
}

void check_cube(const Habits& habits) {
    const std::string format = GENERATE("gltf", "obj", "dae", "fbx");
    CAPTURE(format);
    TempFolder folder;
    const LogCapture log;
    const xgfx::Model model = xgfx::import_model(write_cube(folder, format, habits));
    CHECK(log.text().empty());
    CHECK_NEAR(model.bounds().lower, glm::vec3(-0.5F, 0.0F, -0.5F), 1e-5F);
    CHECK_NEAR(model.bounds().upper, glm::vec3(0.5F, 1.0F, 0.5F), 1e-5F);
    const xgfx::Tile& tile = model.meshes().front().tiles().front();
    CHECK(tile.indices.size() == 36);
    const mingl::Image map = model.materials()[tile.material].color_map.image;
    REQUIRE(map);
    CHECK(map.pixel({0, 0}) == glm::vec4(0, 1, 0, 1));
    if (format != "obj") {
        CHECK_NEAR(posed_box(model, 1.0F).lower, glm::vec3(-0.5F, 0.5F, -0.5F), 1e-3F);
    }
}

}  // namespace

TEST_CASE("A model's text may have a byte-order mark, CRLF, indents and stray blanks") {
    const std::vector<Save> ways{
        [](const std::string& text) { return "\xEF\xBB\xBF" + text; },
        [](const std::string& text) { return replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return replaced(text, "\n", " \n"); },
        [](const std::string& text) { return replaced(text, "\n", "\n \t"); },
        [](const std::string& text) { return text + "\n\n"; },
        [](const std::string& text) { return text.substr(0, text.size() - 1); }};
    const int way = GENERATE(0, 1, 2, 3, 4, 5, 6);
    CAPTURE(way);
    check_cube({.save = ways.at(way)});
}

TEST_CASE("A model's files may have upper-case endings") {
    check_cube({.upper_case = true});
}

TEST_CASE("A model's folder and files may have spaces and accents in their names") {
    check_cube({.folder = "Mes modèles (été) 模型", .stem = "dé à jouer v1.2"});
}

TEST_CASE("A model is the same under a locale with decimal commas, which is left as it was") {
    const CommaLocale locale;
    check_cube({});
    CHECK(*std::localeconv()->decimal_point == ',');
}

TEST_CASE("The numbers of a Collada material are the same under such a locale") {
    const CommaLocale locale;
    const LogCapture log;
    const xgfx::Model model =
        import_text(replaced(collada_with_texture("gone.png"), "</diffuse>",
                             "</diffuse><transparent><color>1 1 1 1</color></transparent>"
                             "<transparency><float>0.25</float></transparency>"),
                    "glass.dae");
    CHECK(model.materials().front().color.a == 0.25F);
}

TEST_CASE("A line of an indented OBJ file may go on after a backslash") {
    const xgfx::Model model = import_text(" v 0 0 0\n v 2 0\\\n 3\n v 0 1 0\n f 1 2 3\n", "a.obj");
    CHECK(model.bounds().upper == glm::vec3(2, 1, 3));
}

TEST_CASE("A number sign may stand in a comment or a name") {
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.off",
         "# One\nOFF # Two\n  # Three\n3 1 0\n# Four\n0 0 0\n  # Five\n2 0 3 # Six\r\n"
         "0 1 0\n3 0 1 2\n# Seven"},
        {"a.obj", "# One\no Part#2\nv 0 0 0\nv 2 0 3 # Three\nv 0 1 0\nf 1 2 3\n"},
        {"a.ply",
         "ply\nformat ascii 1.0\ncomment Scan #1\nelement vertex 3\nproperty float x\n"
         "property float y\nproperty float z\nelement face 1\n"
         "property list uchar int vertex_indices\nend_header\n0 0 0\n2 0 3\n0 1 0\n3 0 1 2\n"},
        {"a.stl",
         "solid Part #1\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 3\n"
         "vertex 0 1 0\nendloop\nendfacet\nendsolid Part #1\n"}};
    for (const auto& [name, text] : files) {
        CAPTURE(name);
        const xgfx::Model model = xgfx::import_model(xcore::bytes_of(text), name,
                                                     {.allow_rare_formats = name == "a.off"});
        CHECK(model.bounds().upper == glm::vec3(2, 1, 3));
    }
}

TEST_CASE("A glTF file in UTF-16, which its standard forbids, is refused with the way out") {
    std::string text = "\xFF\xFE";
    for (const char letter : gltf_cube().gltf("cube.bin")) {
        text += {letter, '\0'};
    }
    CHECK_ERROR(import_text(text, "wide.gltf"), unsupported, "UTF-16 text; save it as UTF-8");
}
