// PLY and STL, and the formats that need `allow_rare_formats`.

#include "import/refusal.hpp"
#include "import/sample_files.hpp"

using namespace test;
using namespace std::string_literals;

namespace {

const std::string ply_text =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
    "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
    "property list uchar int vertex_indices\nend_header\n"
    "0 0 255 0 0\n2 0 255 0 0\n2 1 255 0 0\n0 1 255 0 0\n4 0 1 2 3\n";

std::string binary_stl(std::string header, std::uint16_t color) {
    xcore::ByteWriter writer;
    writer.write(std::uint32_t{1});
    for (const float number : {0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 2.F, 0.F, 0.F, 0.F, 1.F, 0.F}) {
        writer.write(number);
    }
    writer.write(color);
    header.resize(80, ' ');
    return header + std::string(xcore::text_of(writer.bytes()));
}

xgfx::Tile only_tile(const std::string& text, const char* name) {
    return import_text(text, name).meshes().front().tiles().front();
}

}  // namespace

TEST_CASE("A PLY file has its colours, its strips, and the UVs of its corners") {
    const xgfx::Tile quad = only_tile(ply_text, "no ending");
    CHECK(quad.indices.size() == 6);
    CHECK_NEAR(quad.colors.back(), glm::vec4(1, 0, 0, 1), 1e-6F);

    const std::string strips =
        replaced(replaced(ply_text, "face", "tristrips"), "4 0 1 2 3", "5 0 1 3 2 -1");
    CHECK(only_tile(strips, "a.ply").normals == std::vector(6, glm::vec3(0, 0, 1)));

    TempFolder folder;
    folder.write("skin.png", png_of(0x00FF00FF));
    const xgfx::Model model = xgfx::import_model(folder.write(
        "a.ply",
        replaced(ply_text, "end_header",
                 "property list uchar float texcoord\ncomment TextureFile skin.png\nend_header") +
            "8 0 0 0.5 0 0.5 0.25 0 0.25\n"));
    const xgfx::Tile& tile = model.meshes().front().tiles().front();
    CHECK(tile.uv0[tile.indices[2]] == glm::vec2(0.5F, 0.75F));
    CHECK(model.materials()[tile.material].color_map.image.pixel({0, 0}) == green);
}

TEST_CASE(
    "A binary PLY file may be in either byte order, and its data may start with a line feed") {
    const bool is_big = GENERATE(false, true);
    xcore::ByteWriter data(is_big ? std::endian::big : std::endian::little);
    for (const int number : {0x0A0A, 0, 0, 1, 0, 0, 3, 0, 1, 2}) {
        data.write(static_cast<std::int16_t>(number));
    }
    const std::string file = xcore::concat("ply\nformat binary_", is_big ? "big" : "little",
                                           "_endian 1.0\nelement vertex 3\n",
                                           "property short x\nproperty int16 y\nelement face "
                                           "1\nproperty list short short vertex_index\n",
                                           "end_header\n", xcore::text_of(data.bytes()));
    CHECK(import_text(file, "a.ply").bounds().upper == glm::vec3(0x0A0A, 1, 0));
}

TEST_CASE("A PLY point cloud is unsupported, and a count or an index that is a lie is refused") {
    CHECK_ERROR(only_tile(replaced(ply_text, "face 1", "face 0"), "a.ply"), unsupported,
                "point clouds");
    CHECK_ERROR(only_tile(replaced(ply_text, "2 3\n", "2 4\n"), "a.ply"), bad_data, "the index 4");
    for (const std::string count : {"4000000000", "200000000"}) {
        check_refusal(
            [&] { only_tile(replaced(ply_text, "vertex 4", "vertex " + count), "a.ply"); }, count);
        check_refusal([&] { only_tile(replaced(ply_text, "\n4 0", "\n" + count + " 0"), "a.ply"); },
                      "truncated");
    }
}

TEST_CASE("A binary STL file may start with 'solid', and have colours in either convention") {
    const xgfx::Tile plain = only_tile(binary_stl("solid part", 0), "no ending");
    CHECK(plain.positions == std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}});
    CHECK(plain.colors.empty());
    for (const std::string& red :
         {binary_stl("", 0xFC00), binary_stl("COLOR=\0\xFF\0\xFF"s, 0x001F),
          binary_stl("COLOR=\xFF\0\0\xFF"s, 0x8000)}) {
        CHECK_NEAR(only_tile(red, "a.stl").colors.at(2), glm::vec4(1, 0, 0, 1), 1e-6F);
    }
    CHECK_ERROR(only_tile(binary_stl("solid", 0).substr(0, 120), "a.stl"), bad_data, "truncated");
}

TEST_CASE("Each solid of an STL text is a node") {
    const std::string solid =
        "solid NAME\n facet normal 0 0 1\n outer loop\n vertex 0 0 0\n vertex 1 0 0\n"
        " vertex 0 .5e1 0\n endloop\n endfacet\nendsolid NAME\n";
    const xgfx::Model model = import_text(solid + replaced(solid, "NAME", "the vertex"), "a.stl");
    CHECK(model.nodes()[model.index_of("the vertex")].mesh == 1);
    CHECK(model.bounds().upper == glm::vec3(1, 5, 0));
    CHECK_ERROR(import_text(solid.substr(0, solid.find("endloop")), "a.stl"), bad_data,
                "truncated");
}

TEST_CASE("A rare format is refused by name, unless the caller allows it") {
    const std::map<std::string, std::pair<std::string, std::string>> files{
        {"a.ac",
         {"AC3D",
          "AC3Db\nOBJECT world\nkids 1\nOBJECT poly\nnumvert 3\n0 0 0\n1 0 0\n0 1 0\n"
          "numsurf 1\nSURF 0x0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n"}},
        {"a.nff", {"Neutral File Format", "f 1 1 1 1 0 0 0 0\np 3\n0 0 0\n1 0 0\n0 1 0\n"}},
        {"a.off", {"OFF", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"}},
        {"a.x",
         {"Direct3D",
          "xof 0303txt 0032\nMesh {\n3;\n0.0;0.0;0.0;,\n1.0;0.0;0.0;,\n0.0;1.0;0.0;;\n"
          "1;\n3;0,1,2;;\n}\n"}}};
    for (const auto& [name, file] : files) {
        INFO(name);
        const std::string& text = file.second;
        const char* path = name.c_str();
        CHECK_ERROR(import_text(text, path), unsupported, file.first);
        CHECK_ERROR(import_text(text, path), unsupported, "allow_rare_formats");
        const xgfx::Model model =
            xgfx::import_model(xcore::bytes_of(text), name, {.allow_rare_formats = true});
        CHECK(model.meshes().front().tiles().front().indices.size() == 3);
    }
    CHECK_ERROR(import_text("PXR-USDC", "a.usdz"), unsupported, "USD files cannot be read");
}

TEST_CASE("A small damaged B3D, NFF or binary X file is refused under any name") {
    const std::string huge = "\xFF\xFF\xFF\x7F";
    for (const std::string& text : {"BB3D" + huge + "\1\0\0\0NODE"s + huge + std::string(41, '\0') +
                                        "MESH" + huge + huge + "VRTS" + huge,
                                    "nff\nversion 2.0\nobject\n2000000000\n0 0 0\n"s,
                                    "xof 0303bin 0032\1\0\4\0\0\0Mesh\x0A\0\6\0\1\0\0\0"s + huge}) {
        for (const char* name : {"a.b3d", "a.nff", "a.x", "a", "a.bin", "a.obj", "a.dae", "a.ply",
                                 "a.stl", "a.fbx", "a.glb"}) {
            check_refusal([&] { static_cast<void>(import_text(text, name)); }, name);
        }
    }
}
