#include "import/refusal.hpp"
#include "import/sample_files.hpp"
#include "support/gltf_packing.hpp"

using namespace test;
using nlohmann::json;

namespace {

// The tile has the triangles of `square_sheet(side)`, in any order.
void check_is_sheet(const xgfx::Tile& tile, float side) {
    REQUIRE(tile.indices.size() == static_cast<std::size_t>(6.0F * side * side));
    glm::vec3 sum(0.0F);
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) {
            return tile.positions[tile.indices[first + index]];
        };
        CHECK_NEAR(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), glm::vec3(0, 0, 1),
                   2e-3F);
        sum += corner(0) + corner(1) + corner(2);
    }
    CHECK_NEAR(sum / static_cast<float>(tile.indices.size()), glm::vec3(side, side, 0) / 2.0F,
               1e-3F);
}

// Buffer view 0 has the positions, and 1 the indices.
tools::GltfWriter plain_sheet() {
    const xgfx::Tile sheet = square_sheet(4);
    tools::GltfWriter file;
    first_primitive(file)["attributes"]["POSITION"] = file.add_accessor(sheet.positions);
    first_primitive(file)["indices"] = file.add_accessor<std::uint32_t>(sheet.indices);
    file.add("nodes", {{"mesh", 0}});
    return file;
}

xgfx::Tile only_tile(const tools::GltfWriter& file) {
    return import_glb(file).meshes().front().tiles().front();
}

}  // namespace

TEST_CASE("A Draco mesh has its triangles, UVs and normalised colours, by either method") {
    const auto method = GENERATE(draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING);
    const LogCapture log;
    const xgfx::Tile tile =
        only_tile(gltf_with_draco(draco_stream(square_sheet(4), method, GENERATE(false, true))));
    check_is_sheet(tile, 4.0F);
    for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
        CHECK_NEAR(tile.uv0[vertex] * 4.0F, glm::vec2(tile.positions[vertex]), 1e-3F);
        CHECK(tile.colors[vertex] == glm::vec4(1, 0.2F, 0, 1));
    }
    CHECK(log.text().empty());
}

TEST_CASE("A Draco primitive takes other attributes and its morph targets from their accessors") {
    tools::GltfWriter file =
        gltf_with_draco(draco_stream(square_sheet(1), draco::MESH_SEQUENTIAL_ENCODING));
    const int upwards = file.add_accessor(std::vector(4, glm::vec3(0, 1, 0)));
    first_primitive(file)["attributes"]["NORMAL"] = upwards;
    first_primitive(file)["targets"][0]["POSITION"] = upwards;
    file.document["meshes"][0]["weights"] = {2};
    CHECK(only_tile(file).normals == std::vector(4, glm::vec3(0, 1, 0)));
    CHECK_NEAR(import_glb(file).bounds().upper, glm::vec3(1, 3, 0), 1e-3F);
}

TEST_CASE("Draco data that is cut short, claims too much or is of another version is refused") {
    const auto method = GENERATE(draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING);
    const xcore::Bytes stream = draco_stream(square_sheet(4), method);
    for (std::size_t length = 1; length < stream.size(); length += 5) {
        CHECK_ERROR(import_glb(gltf_with_draco(std::span(stream).first(length))), bad_data,
                    "Draco data is truncated");
    }

    // Byte 12 is the count of points, in seven bits to a byte. This makes it over 200 million.
    xcore::Bytes greedy = stream;
    greedy[12] = std::byte{100};
    greedy.insert(greedy.begin() + 12, 3, std::byte{0x80});
    check_refusal([&] { static_cast<void>(import_glb(gltf_with_draco(greedy))); },
                  "with its Draco meshes");

    xcore::Bytes newer = stream;
    newer[5] = std::byte{3};
    CHECK_ERROR(import_glb(gltf_with_draco(newer)), unsupported, "version 2.2");

    tools::GltfWriter file = gltf_with_draco(stream);
    first_primitive(file)["extensions"]["KHR_draco_mesh_compression"]["attributes"]["COLOR_0"] = 9;
    CHECK_ERROR(import_glb(file), bad_data, "lacks the attribute COLOR_0");
}

TEST_CASE("Buffer views are decoded from meshopt's three modes, under either name") {
    tools::GltfWriter file = plain_sheet();
    pack_with_meshopt(file, 0, "ATTRIBUTES", 12);
    pack_with_meshopt(file, 1, GENERATE("TRIANGLES", "INDICES"), 4);
    std::string text = file.document.dump();
    if (GENERATE(false, true)) {
        while (text.find("EXT_") != std::string::npos) {
            text = replaced(text, "EXT_", "KHR_");
        }
    }
    file.document = json::parse(text);
    check_is_sheet(only_tile(file), 4.0F);
}

TEST_CASE("meshopt's exponential, octahedral and quaternion filters are undone") {
    tools::GltfWriter file = gltf_triangle();
    const auto filtered = [&file](const auto& stored, const char* filter, json accessor) {
        const int view = file.add_view(xcore::bytes_of(stored));
        pack_with_meshopt(file, view, "ATTRIBUTES", sizeof(stored[0]))["filter"] = filter;
        file.document["bufferViews"][view]["byteStride"] = sizeof(stored[0]);
        accessor.update({{"bufferView", view}, {"count", stored.size()}});
        return file.add("accessors", accessor);
    };
    // The top byte is a power of two: 3 / 2 and 3 * 4.
    const int positions =
        filtered(std::vector<glm::uvec3>{{0, 0, 0}, {0xFF000003, 0, 0}, {0, 0x02000003, 0}},
                 "EXPONENTIAL", {{"componentType", 5126}, {"type", "VEC3"}});
    // The middle of the octahedron's square is +Z. The third number is what stands for 1.
    const int normals = filtered(std::vector(3, glm::i8vec4(0, 0, 63, 0)), "OCTAHEDRAL",
                                 {{"componentType", 5120}, {"type", "VEC3"}, {"normalized", true}});
    // The last two bits name the one component that is not stored: Z, so this is a half turn.
    const int turns = filtered(std::vector(2, glm::i16vec4(0, 0, 0, 2046)), "QUATERNION",
                               {{"componentType", 5122}, {"type", "VEC4"}, {"normalized", true}});
    first_primitive(file)["attributes"] = {{"POSITION", positions}, {"NORMAL", normals}};
    add_animation(file, "rotation", {0, 1}, turns);
    CHECK(only_tile(file).normals == std::vector(3, glm::vec3(0, 0, 1)));
    CHECK_NEAR(posed_box(import_glb(file), 0.5F).lower, glm::vec3(-1.5F, -12, 0), 1e-3F);
}

TEST_CASE("A meshopt codec that is too new is named, unless the file's fallback is there") {
    tools::GltfWriter file = plain_sheet();
    json& stated = pack_with_meshopt(file, 0, "ATTRIBUTES", 12);
    xcore::Bytes binary(file.binary().begin(), file.binary().end());
    binary[stated["byteOffset"].get<std::size_t>()] = std::byte{0xA7};
    file.document["buffers"][1].update({{"uri", "plain.bin"}, {"byteLength", binary.size()}});

    TempFolder folder;
    folder.write("packed.bin", binary);
    const std::filesystem::path path = folder.write("sheet.gltf", file.gltf("packed.bin"));
    CHECK_ERROR(xgfx::import_model(path), unsupported,
                "codec version 7 of KHR_meshopt_compression");
    folder.write("plain.bin", binary);
    check_is_sheet(xgfx::import_model(path).meshes().front().tiles().front(), 4.0F);
}

TEST_CASE("A meshopt view that contradicts itself or claims too much is refused") {
    const auto import_with = [](const char* name, const json& value) {
        tools::GltfWriter file = plain_sheet();
        pack_with_meshopt(file, 0, "ATTRIBUTES", 12)[name] = value;
        static_cast<void>(import_glb(file));
    };
    CHECK_ERROR(import_with("byteStride", 6), bad_data, "6 bytes does not suit ATTRIBUTES");
    CHECK_ERROR(import_with("filter", "QUATERNION"), bad_data, "does not suit QUATERNION");
    CHECK_ERROR(import_with("mode", "SQUARES"), bad_data, "'SQUARES' is unknown");
    CHECK_ERROR(import_with("byteLength", 20), bad_data, "truncated or damaged");
    check_refusal([&] { import_with("count", 200'000'000); }, "with its compressed buffers");
}
