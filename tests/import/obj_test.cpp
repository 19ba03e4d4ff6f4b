// Wavefront OBJ and MTL files, as exporters and people write them.

#include "import/refusal.hpp"
#include "import/sample_files.hpp"
#include "support/comma_locale.hpp"
#include "support/drawing.hpp"

using namespace test;

namespace {

const std::string obj_points = "v 0 0 0\nv 2 0 0\nv 0 1 0\n";

xgfx::Tile obj_tile(const std::string& text) {
    return import_text(text, "a.obj").meshes().front().tiles().front();
}

std::string widened(std::string_view ascii, std::size_t unit, bool is_big_endian, bool has_mark) {
    std::string text = has_mark ? "\xFF\xFE" + std::string(unit - 2, '\0') : "";
    for (const char letter : ascii) {
        text += letter + std::string(unit - 1, '\0');
    }
    for (std::size_t first = 0; first < text.size() && is_big_endian; first += unit) {
        std::ranges::reverse(std::span(text).subspan(first, unit));
    }
    return text;
}

// A triangle beside its library and a green picture.
struct ObjFolder {
    TempFolder folder;
    LogCapture log;

    xgfx::MaterialDesc material_of(const std::string& library,
                                   const std::string& statements = "mtllib b.mtl\nusemtl skin") {
        folder.write("b.mtl", library);
        folder.write("green map.png", png_of(0x00FF00FF));
        const xgfx::Model model =
            xgfx::import_model(folder.write("a.obj", obj_points + statements + "\nf 1 2 3\n"));
        return model.materials()[model.meshes().front().tiles().front().material];
    }

    xgfx::AlphaMode mode_of_mask(const std::function<std::uint32_t(int x, int y)>& grey) {
        std::vector<std::uint32_t> pixels(4096);
        for (int index = 0; index < 4096; ++index) {
            pixels[index] = grey(index % 64, index / 64) * 0x0101'0100U + 0xFF;
        }
        folder.write("mask.png", mingl::encode_png(image_of({64, 64}, pixels)));
        return material_of("newmtl skin\nmap_d mask.png\n").alpha_mode;
    }
};

}  // namespace

TEST_CASE("An OBJ number may be spelled in any usual way, in any locale") {
    const CommaLocale locale;
    for (const char* vertex : {"1 .5 0", "1. 0.5 -0", "+1 5e-1 0E0", "1,0 0,5 0,0", "1\t.5\t0 1",
                               "1 .5 1e-60", "1\u00A0.5 0", "1 \\\n.5 \\\r\n 0"}) {
        INFO(vertex);
        CHECK(obj_tile(xcore::concat("v ", vertex, "\nv 0 0 0\nv 1 0 0\nf 1 2 3")).positions[0] ==
              glm::vec3(1, 0.5F, 0));
    }
}

TEST_CASE("An OBJ comment may follow any statement, and lines may end in CR alone") {
    const std::string text =
        "# C:\\art\\\no Sail # main\nv 0 0 0 # a\nv 2 0 0#b\nv 0 1 0 # 1 2 3\nvt 0.5 # u\n"
        "vn 0 0 1 # up\ns off # flat\nf 1/1/1 2/1/1 3/1/1 # 4\n";
    const LogCapture log;
    for (const std::string& saved : {text, replaced(text, "\n", "\r")}) {
        const xgfx::Model model = import_text(saved, "a.obj");
        const xgfx::Tile& tile =
            model.meshes()[model.nodes()[model.index_of("Sail")].mesh].tiles()[0];
        CHECK(tile.positions == std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}});
        CHECK(tile.uv0.front() == glm::vec2(0.5F, 1.0F));
        CHECK(tile.colors.empty());
    }
    CHECK(log.text().empty());
}

TEST_CASE(
    "An OBJ face may count backwards, come before its vertices, or name UVs that there are none "
    "of") {
    for (const std::string& text :
         {obj_points + "f -3 -2 -1\nv 9 9 9\n", "f 1 2 3\n" + obj_points,
          obj_points + "f 1/ 2/ 3/\n", obj_points + "f 1/0/0 2/0/0 3/0/0\n",
          obj_points + "f 1/1/1 2/2/2 3/3/3\n",
          obj_points + "v nan nan nan\nvn -1.#IND00 0 1.#QNAN0\nf 1//1 2//1 3//1\n"}) {
        INFO(text);
        const xgfx::Tile tile = obj_tile(text);
        CHECK(tile.positions == std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}});
        CHECK(tile.normals == std::vector(3, glm::vec3(0, 0, 1)));
    }
}

TEST_CASE("A fault in an OBJ file is named with its line") {
    CHECK_ERROR(obj_tile("v 0 0 0\nv 1 O 0\nv 0 1 0\nf 1 2 3\n"), bad_data,
                "line 2: the vertex '1 O 0' does not have three numbers");
    CHECK_ERROR(obj_tile(obj_points + "\nf 1 2 4\n"), bad_data, "line 5: a face has an index out");
    CHECK_ERROR(obj_tile(obj_points + "f 0 1 2\n"), bad_data, "line 4: a face has an index out");
    CHECK_ERROR(obj_tile(obj_points + "f -4 1 2\n"), bad_data, "-4, with 3 vertices");
    CHECK_ERROR(obj_tile(obj_points + "vt 0 0\nf 1/1 2/1 3/2\n"), bad_data, "2, with 1 UVs");
    CHECK_ERROR(obj_tile(obj_points + "f 1 2 three\n"), bad_data, "'three' is not a whole number");
    CHECK_ERROR(obj_tile(obj_points), unsupported, "point clouds");
    const LogCapture log;
    CHECK(import_text(obj_points + "l 1 2 3\n", "wire.obj").bounds().empty());
    CHECK(obj_tile(obj_points + "l 1 2\nface 3 2 1\nf 1 2 3\n").indices.size() == 3);
    CHECK_THAT(log.text(),
               CONTAINS_TEXT("points and lines") && CONTAINS_TEXT("line 5: the unknown"));
}

TEST_CASE("OBJ objects and their groups are nodes, with a tile for each material") {
    const LogCapture log;
    const xgfx::Model model = import_text(
        "g default\n" + obj_points +
            "o Car\ng Car\nusemtl a\nf 1 2 3\ng Wheel\nf 1 2 3\nusemtl b\nf 1 2 3\no Part #2\n"
            "f 1 2 3\no Car\ng Wheel\nusemtl a\nf 3 2 1\n",
        "no ending");
    REQUIRE(model.nodes().size() == 4);
    const xgfx::ModelNode& wheel = model.nodes()[model.index_of("Wheel")];
    CHECK(model.nodes()[wheel.parent].name == "Car");
    const auto tiles = model.meshes()[wheel.mesh].tiles();
    REQUIRE(tiles.size() == 2);
    CHECK(tiles[0].indices.size() == 6);
    CHECK(model.materials()[tiles[1].material].name == "b");
    CHECK(model.find("Part #2"));
}

TEST_CASE("OBJ faces without normals are smooth within a smoothing group, across UV seams too") {
    const auto normals_at_origin = [](const std::string& first, const std::string& second) {
        const xgfx::Tile tile =
            obj_tile("v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\nvt 0 0\nvt 1 1\n" + first +
                     "\nf 1/1 3/1 2/1\n" + second + "\nf 1/2 2/2 4/2\n");
        return std::pair(tile.normals[tile.indices[0]], tile.normals[tile.indices[3]]);
    };
    CHECK_NEAR(normals_at_origin("s 1", "").first, glm::normalize(glm::vec3(1, 0, 1)), 1e-6F);
    CHECK_NEAR(normals_at_origin("s 1", "").second, glm::normalize(glm::vec3(1, 0, 1)), 1e-6F);
    for (const auto& sharp : {normals_at_origin("s 1", "s 2"), normals_at_origin("", ""),
                              normals_at_origin("s 1", "s off")}) {
        CHECK(sharp.first == glm::vec3(0, 0, 1));
        CHECK(sharp.second == glm::vec3(1, 0, 0));
    }
}

TEST_CASE("OBJ vertex colours count to 1 or to 255, and no material dims them") {
    for (const char* orange : {"1 0.2 0", "255 51 0"}) {
        const xgfx::Model model = import_text(
            xcore::concat("v 0 0 0\nv 1 0 0 ", orange, "\nv 0 1 0\nf 1 2 3\n"), "scan.obj");
        const xgfx::Tile& tile = model.meshes().front().tiles().front();
        CHECK_NEAR(tile.colors[0], glm::vec4(1), 1e-6F);
        CHECK_NEAR(tile.colors[1], glm::vec4(1, 0.0331F, 0, 1), 1e-4F);
        CHECK(model.materials()[tile.material].color == glm::vec4(1));
    }
}

TEST_CASE("An OBJ file of 20,000 objects allocates in proportion to them") {
    const std::string text = joined(20'000, [](int object) {
        return xcore::concat("o Piece", object, "\n", obj_points, "f -3 -2 -1\n");
    });
    const auto load = [&] { CHECK(import_text(text, "kit.obj").meshes().size() == 20'000); };
    CHECK(count_allocated_bytes(load) < 100 * mebibyte);
}

TEST_CASE_METHOD(ObjFolder, "An MTL file reads the same when it is indented, commented or wide") {
    const std::string plain = "newmtl skin\nKd 0.25 .5 1\nd 0.5\n";
    for (const std::string& library :
         {"  " + plain, "\t" + replaced(plain, "\n", "\r\n\t"), replaced(plain, "\n", " # note\n"),
          "Kd 1 0 0\n" + plain, replaced(plain, "Kd", "kD"), replaced(plain, "d 0.5", "Tr 0.5"),
          replaced(plain, "d 0.5", "d -halo 0.5\nTr 0.9"), widened(plain, 2, false, true),
          widened(plain, 2, true, true), widened(plain, 2, false, false),
          widened(plain, 4, false, true)}) {
        INFO(library);
        CHECK(material_of(library).color == glm::vec4(0.25F, 0.5F, 1.0F, 0.5F));
    }
    CHECK(log.text().empty());
}

TEST_CASE("OBJ and Collada files may be UTF-16") {
    const bool is_big_endian = GENERATE(false, true);
    CHECK(import_text(widened(obj_points + "f 1 2 3\n", 2, is_big_endian, true), "a.obj")
              .bounds()
              .upper == glm::vec3(2, 1, 0));
    CHECK_NEAR(import_text(widened(collada_cube(), 2, is_big_endian, true), "a.dae").bounds().upper,
               glm::vec3(0.5F, 1.0F, 0.5F), 1e-5F);
}

TEST_CASE_METHOD(ObjFolder, "An MTL colour of one number is grey, and one of two gives a warning") {
    const xgfx::MaterialDesc material = material_of("newmtl skin\nKd 0.8\nKe 0.25 # glow\n");
    CHECK(material.color == glm::vec4(0.8F, 0.8F, 0.8F, 1.0F));
    CHECK(material.emissive == glm::vec3(0.25F));
    CHECK(log.text().empty());
    CHECK(material_of("newmtl skin\nKd 1 0\n").color == glm::vec4(0.6F, 0.6F, 0.6F, 1.0F));
    CHECK_THAT(log.text(), CONTAINS_TEXT("'kd 1 0'"));
}

TEST_CASE_METHOD(ObjFolder,
                 "A material is found with a comment, a number sign or another case in its name") {
    const std::string library =
        "newmtl skin # pale\nKd 0.1\nnewmtl Material #25\nKd 0.2\nnewmtl Material #26\nKd 0.3\n"
        "newmtl Paint #A\nKd 0.4\nnewmtl Paint #B\nKd 0.5\nnewmtl caf\xE9\nKd 0.7\n";
    for (const auto& [name, grey] : std::map<std::string, float>{{"skin # the usual", 0.1F},
                                                                 {"skin#1", 0.1F},
                                                                 {"SKIN", 0.1F},
                                                                 {"Material #25", 0.2F},
                                                                 {"Material #26 # roof", 0.3F},
                                                                 {"Paint #A", 0.4F},
                                                                 {"Paint #B", 0.5F},
                                                                 {"café", 0.7F}}) {
        INFO(name);
        CHECK(material_of(library, "mtllib b.mtl # colours\nusemtl " + name).color.r == grey);
    }
    CHECK(log.text().empty());
    CHECK(material_of(library, "mtllib b.mtl\nusemtl bark").name == "bark");
    CHECK_THAT(log.text(), CONTAINS_TEXT("no library has the material 'bark'"));
}

TEST_CASE_METHOD(ObjFolder,
                 "Libraries may be several, be named last, or have been renamed with the model") {
    const std::string library = "newmtl skin\nKd 0 1 0\nnewmtl unused\nmap_Kd gone.png\n";
    folder.write("other one.mtl", "newmtl other\n");
    CHECK(material_of(library, "mtllib other one.mtl b.mtl\nusemtl skin").color == green);
    CHECK(material_of(library, "usemtl skin\nf 1 2 3\nmtllib b.mtl").color == green);
    CHECK(log.text().empty());
    CHECK(material_of(library, "mtllib old.mtl\nusemtl skin").color != green);
    CHECK_THAT(log.text(), CONTAINS_TEXT("cannot find the material library 'old.mtl'"));
    folder.write("a.mtl", library);
    CHECK(material_of("", "mtllib old.mtl\nusemtl skin").color == green);
}

TEST_CASE_METHOD(ObjFolder, "A map's options scale and move its UVs, and leave its name whole") {
    // Where the file's UV (0.25, 0.5) goes, with V up as the file counts it.
    for (const auto& [statement, expected] : std::map<std::string, glm::vec2>{
             {"green map.png", {0.25F, 0.5F}},
             {"-s 4 4 1 green map.png", {1, 2}},
             {"-s 4 3 green map.png", {1, 1.5F}},
             {"-s 4 green map.png", {1, 0.5F}},
             {"-o 0.5 -0.25 0 green map.png # wood", {0.75F, 0.25F}},
             {"-blendu on -mm 0 1 -o .5 .25 -t 0 0 0 -s 2 3 -imfchan r green map.png", {1, 1.75F}},
             {"\"green map.png\" -s 2 2", {0.5F, 1}}}) {
        INFO(statement);
        const xgfx::TextureSlot map = material_of("newmtl skin\nmap_Kd " + statement).color_map;
        REQUIRE(map.image);
        CHECK(map.image.pixel({0, 0}) == green);
        const glm::vec3 moved = map.uv_transform * glm::vec3(0.25F, 0.5F, 1.0F);
        CHECK_NEAR(glm::vec2(moved.x, 1.0F - moved.y), expected, 1e-6F);
    }
    folder.write("2 #b.png", png_of(0x8080FFFF));
    const xgfx::MaterialDesc bumpy = material_of("newmtl skin\nbump -bm 0.5 -clamp on 2 #b.png\n");
    CHECK(bumpy.normal_scale == 0.5F);
    CHECK(bumpy.normal_map.sampler.wrap_v == mingl::Wrap::clamp);
    CHECK(log.text().empty());
}

TEST_CASE_METHOD(ObjFolder,
                 "An opacity map makes a cut-out only if it is on or off but for its edges") {
    using xgfx::AlphaMode;
    const auto leaf = [](int x, int y) {
        const float inside = 20.0F - glm::length(glm::vec2(x - 32, y - 32));
        return static_cast<std::uint32_t>(255.0F * std::clamp(inside / 2.0F, 0.0F, 1.0F));
    };
    CHECK(mode_of_mask(leaf) == AlphaMode::cutout);
    CHECK(mode_of_mask([](int, int) { return 102U; }) == AlphaMode::blended);
    CHECK(mode_of_mask([](int x, int) { return 4U * x; }) == AlphaMode::blended);
    CHECK(mode_of_mask([](int x, int y) { return x < 16 && y < 16 ? 102U : 255U; }) ==
          AlphaMode::blended);

    folder.write("glass.png", png_of(0xFFFFFF66));
    const xgfx::MaterialDesc glass = material_of("newmtl skin\nKd 1 0 0\nmap_d glass.png\n");
    CHECK(glass.alpha_mode == AlphaMode::blended);
    CHECK(glass.color * glass.color_map.image.pixel({0, 0}) == glm::vec4(1, 0, 0, 0.4F));
}

TEST_CASE_METHOD(ObjFolder, "The reflection map is the metallic map if Blender wrote the library") {
    folder.write("metal.png", png_of(0xCCCCCCFF));
    const std::string library = "newmtl skin\nmap_refl metal.png\n";
    const xgfx::MaterialDesc metal = material_of("# Blender 4.0 MTL File\n" + library);
    CHECK(metal.metallic * metal.metallic_roughness_map.image.pixel({0, 0}).b == Approx(0.8F));
    CHECK(material_of(library).metallic == 0.0F);
}

TEST_CASE_METHOD(ObjFolder,
                 "A file's name is found in either form of Unicode, and from Windows-1252") {
    const std::string composed = "\xC3\xA9t\xC3\xA9";
    const std::string decomposed = "e\xCC\x81te\xCC\x81";
    const std::string on_disk = GENERATE_COPY(composed, decomposed);
    folder.write(on_disk + "/" + on_disk + ".png", png_of(0x00FF00FF));
    for (const std::string& name :
         {composed, decomposed, std::string("\xC3\x89T\xC3\x89"), std::string("\xE9t\xE9")}) {
        const std::string path = xcore::concat(name, "/", name, ".png");
        CHECK(material_of("newmtl skin\nmap_Kd " + path).color_map.image.pixel({0, 0}) == green);
    }
    const xgfx::Model gltf = xgfx::import_model(
        folder.write("a.glb", gltf_with_texture(composed + "/e%CC%81te%CC%81.png").glb()));
    CHECK(gltf.materials().front().color_map.image.pixel({0, 0}) == green);
    CHECK(log.text().empty());
}
