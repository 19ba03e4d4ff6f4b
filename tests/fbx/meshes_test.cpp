// Faces, layer elements and instances.

#include "fbx/fbx_checks.hpp"

using namespace test;
using namespace test::fbx;
using xgfx::Model;

namespace {

// Two triangles that share the points 0 and 2.
int add_two_triangles(File& file, int node, const std::string& elements) {
    return file.add_mesh(node, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 3}},
                         elements);
}

glm::vec3 face_vector(const xgfx::Tile& tile, std::size_t first) {
    const auto corner = [&](std::size_t index) {
        return tile.positions[tile.indices[first + index]];
    };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

}  // namespace

TEST_CASE("A concave face keeps its area, whichever corner comes first") {
    std::vector<int> face{0, 1, 2, 3, 4, 5};
    std::ranges::rotate(face, face.begin() + GENERATE(0, 1, 2, 3, 4, 5));
    File file;
    file.add_mesh(file.add_node("L"),
                  {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}}, {face});
    const Model model = load(file);
    float area = 0.0F;
    for (std::size_t first = 0; first < first_tile(model).indices.size(); first += 3) {
        area += glm::length(face_vector(first_tile(model), first)) / 2.0F;
    }
    CHECK(area == Approx(3.0F));
}

TEST_CASE("A layer element is mapped by corner, point or face or to all, with or without indices") {
    const std::map<std::string, std::vector<int>> entries{
        {"ByPolygonVertex", {0, 1, 2, 3, 4, 5}}, {"ByVertice", {0, 1, 2, 0, 2, 3}},
        {"ByVertex", {0, 1, 2, 0, 2, 3}},        {"ByControlPoint", {0, 1, 2, 0, 2, 3}},
        {"ByPolygon", {0, 0, 0, 1, 1, 1}},       {"AllSame", {0, 0, 0, 0, 0, 0}}};
    const bool is_indexed = GENERATE(false, true);
    for (const auto& [mapping, of_corners] : entries) {
        CAPTURE(mapping, is_indexed);
        File file;
        add_two_triangles(
            file, file.add_node("Sheet"),
            element("UV", mapping,
                    array("UV", {0, 0.25, 1, 0.25, 2, 0.25, 3, 0.25, 4, 0.25, 5, 0.25}) +
                        (is_indexed ? array("UVIndex", {5, 4, 3, 2, 1, 0}) : "")));
        const Model model = load(file);
        const xgfx::Tile& tile = first_tile(model);
        for (std::size_t corner = 0; corner < 6; ++corner) {
            const int entry = is_indexed ? 5 - of_corners[corner] : of_corners[corner];
            CHECK(tile.uv0.at(tile.indices.at(corner)) == glm::vec2(entry, 0.75F));
        }
    }
}

TEST_CASE("A mesh has two UV sets and linear colours, and a missing normal is its face's") {
    File file;
    file.add_square(
        file.add_node("Sheet"),
        element("UV", "AllSame", array("UV", {0, 0})) +
            element("UV", "AllSame", array("UV", {1, 1})) +
            element("Color", "AllSame",
                    array("Colors", {1, 0.5, 0, 0.5}) + array("ColorIndex", {0})) +
            element("Normal", "ByPolygonVertex",
                    array("Normals", {0, 0, 0, 0, 0, 2}) + array("NormalsIndex", {0, 1, -1, 9})));
    const Model model = load(file);
    const xgfx::Tile& tile = first_tile(model);
    CHECK(tile.uv0 == std::vector(4, glm::vec2(0, 1)));
    CHECK(tile.uv1 == std::vector(4, glm::vec2(1, 0)));
    CHECK_NEAR(tile.colors.at(0), glm::vec4(1, 0.214041F, 0, 0.5F), 1e-5F);
    CHECK(tile.normals == std::vector(4, glm::vec3(0, 0, 1)));
    CHECK(model.materials()[tile.material].color == glm::vec4(0.8F, 0.8F, 0.8F, 1.0F));
}

TEST_CASE("Faces get their node's materials, and instances that look alike share a mesh") {
    File file;
    const int first = file.add_node("First");
    const int mesh = add_two_triangles(
        file, first, element("Material", "ByPolygon", array("Materials", {1, 0})));
    const int red = file.add_material(first, "Red");
    const int blue = file.add_material(first, "Blue");
    const auto add_instance = [&](const char* name, const std::vector<int>& materials) {
        const int node = file.add_node(name);
        file.connect(mesh, node);
        for (const int material : materials) {
            file.connect(material, node);
        }
    };
    add_instance("Same", {red, blue});
    add_instance("Swapped", {blue, red});
    add_instance("Short", {blue});
    const Model model = load(file);
    // The material of the face that has the point (1, 0, 0), which is in slot 1.
    const auto material_of = [&model](const char* node) {
        for (const xgfx::Tile& tile :
             model.meshes()[model.nodes()[model.index_of(node)].mesh].tiles()) {
            if (std::ranges::count(tile.positions, glm::vec3(1, 0, 0)) > 0) {
                return model.materials()[tile.material].name;
            }
        }
        return std::string();
    };
    CHECK(material_of("Same") == "Blue");
    CHECK(material_of("Swapped") == "Red");
    CHECK(material_of("Short") == "Blue");
    CHECK(model.meshes().size() == 3);
    CHECK(model.materials().size() == 2);
}

TEST_CASE("A geometric transform that mirrors and stretches keeps faces and normals in agreement") {
    File file;
    const int plain = file.add_node("Plain");
    const int mesh = file.add_mesh(plain, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{0, 1, 2}},
                                   element("Normal", "AllSame", array("Normals", {1, 1, 1})));
    file.connect(mesh, file.add_node("Mirrored", property("GeometricScaling", {-2, 1, 1}) +
                                                     property("GeometricRotation", {0, 0, 90})));
    const Model model = load(file);
    REQUIRE(model.meshes().size() == 2);
    const xgfx::Tile& tile = model.meshes()[1].tiles().front();
    CHECK_NEAR(tile.normals.at(0), glm::vec3(-2, -1, 2) / 3.0F, 1e-5F);
    CHECK_NEAR(glm::normalize(face_vector(tile, 0)), tile.normals.at(0), 1e-5F);
}

TEST_CASE("Lines and NURBS are left out with a warning, and a wrong index is refused") {
    File file;
    file.add_mesh(file.add_node("Wire"), {{0, 0, 0}, {1, 0, 0}}, {{0, 1}});
    file.add_to(file.add_node("Ball"), "Geometry", "NurbsSurface", "");
    const LogCapture log;
    CHECK(load(file).meshes().empty());
    CHECK_THAT(log.text(), CONTAINS_TEXT("points and lines") && CONTAINS_TEXT("'NurbsSurface'"));
    file.add_mesh(file.add_node("Torn"), {{0, 0, 0}, {1, 0, 0}}, {{0, 1, 2}});
    CHECK_ERROR(load(file), bad_data, "the mesh of 'Torn': it has the index 2 but only 2 vertices");
}

TEST_CASE("An FBX file's tangents get the handedness that gives back its binormals") {
    const int up = GENERATE(1, -1);
    std::string elements;
    std::string layer;
    for (const auto& [kind, vector] :
         std::map<std::string, std::string>{{"Normal", "0,0,1"},
                                            {"Tangent", "2,0,0"},
                                            {"Binormal", xcore::concat("0,", up, ",0")}}) {
        elements +=
            xcore::concat("LayerElement", kind, ": 0 {\nMappingInformationType: \"ByVertice\"\n",
                          "ReferenceInformationType: \"Direct\"\n", kind, "s: *24 {\na: ", vector);
        for (int vertex = 1; vertex < 8; ++vertex) {
            elements += "," + vector;
        }
        elements += "\n}\n}\n";
        layer +=
            xcore::concat("LayerElement: {\nType: \"LayerElement", kind, "\"\nTypedIndex: 0\n}\n");
    }
    const xgfx::Model model = import_text(
        replaced(fbx_cube(), " Layer: 0 {", elements + "Layer: 0 {\n" + layer), "cube.fbx");
    CHECK(model.meshes().front().tiles().front().tangents ==
          std::vector(8, glm::vec4(1, 0, 0, up)));
}
