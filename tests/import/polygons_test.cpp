// Concave faces, alone and through each format. Areas come from the shoelace formula.

#include "polygons.hpp"
#include "import/refusal.hpp"
#include "import/sample_files.hpp"

#include <numbers>

using namespace test;

namespace {

using Outline2 = std::vector<glm::vec2>;

const Outline2 letter_l{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};

double shoelace_area(const Outline2& outline) {
    double sum = 0.0;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const glm::dvec2 from = outline[index];
        const glm::dvec2 to = outline[(index + 1) % outline.size()];
        sum += from.x * to.y - from.y * to.x;
    }
    return sum / 2.0;
}

std::vector<glm::vec3> placed_in_space(const Outline2& outline,
                                       glm::quat turn = xcore::no_rotation) {
    std::vector<glm::vec3> corners;
    corners.reserve(outline.size());
    for (const glm::vec2 point : outline) {
        corners.push_back(turn * glm::vec3(point, 0.0F));
    }
    return corners;
}

// Triangles that stick out of the face, overlap or are turned over add to their unsigned area.
void check_covers(const Outline2& outline, const std::vector<std::uint32_t>& indices, double area) {
    double with_sign = 0.0;
    double without = 0.0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const double one =
            shoelace_area({outline.at(indices[first]), outline.at(indices[first + 1]),
                           outline.at(indices[first + 2])});
        with_sign += one;
        without += std::abs(one);
    }
    CHECK(with_sign == Approx(area).epsilon(1e-6));
    CHECK(without == Approx(std::abs(area)).epsilon(1e-6));
}

void check_triangulation(const Outline2& outline, glm::quat turn = xcore::no_rotation) {
    std::vector<std::uint32_t> indices;
    xgfx::importing::triangulate(placed_in_space(outline, turn), indices);
    CHECK(indices.size() == 3 * (outline.size() - 2));
    check_covers(outline, indices, shoelace_area(outline));
}

Outline2 star_of(int corners, const std::function<double(int)>& radius) {
    Outline2 outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2.0 * std::numbers::pi * corner / corners;
        outline.emplace_back(radius(corner) * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    return outline;
}

double surface_area(const xgfx::Model& model) {
    double area = 0.0;
    for (const xgfx::Tile& tile : model.meshes().front().tiles()) {
        for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
            const auto at = [&](std::size_t corner) {
                return tile.positions[tile.indices[first + corner]];
            };
            area += glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2.0F;
        }
    }
    return area;
}

std::string collada_face(const Outline2& points, const std::string& primitive) {
    const int count = static_cast<int>(points.size());
    return xcore::concat(
        R"(<COLLADA><library_geometries><geometry id="g"><mesh><source id="s"><float_array id="a">)",
        joined(count,
               [&](int at) { return xcore::concat(points[at].x, " ", points[at].y, " 0 "); }),
        R"(</float_array><technique_common><accessor source="#a" stride="3" count=")", count,
        R"("/></technique_common></source><vertices id="v"><input semantic="POSITION" source="#s"/>)",
        "</vertices>", replaced(primitive, "INPUT", R"(<input semantic="VERTEX" source="#v"/>)"),
        R"(</mesh></geometry></library_geometries><library_visual_scenes><visual_scene>)",
        R"(<node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes></COLLADA>)");
}

}  // namespace

TEST_CASE("A concave face is covered exactly, from any corner, in any plane and either winding") {
    const std::map<std::string, Outline2> faces{
        {"L", letter_l},
        {"dart", {{0, 0}, {2, 1}, {0, 2}, {1, 1}}},
        {"T", {{1, 0}, {2, 0}, {2, 2}, {3, 2}, {3, 3}, {0, 3}, {0, 2}, {1, 2}}},
        {"straight corners",
         {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}},
        {"repeats", {{0, 0}, {0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}}},
        {"spike", {{0, 0}, {2, 0}, {2, 1}, {5, 1}, {2, 1}, {2, 2}, {1, 1}, {0, 2}}},
        {"touching", {{0, 0}, {2, 1}, {1, 2}, {0, 0}, {-2, -1}, {-1, -2}}},
        {"keyhole",
         {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}}};
    Random random(3);
    for (auto [name, outline] : faces) {
        INFO(name);
        for (std::size_t start = 0; start < 2 * outline.size(); ++start) {
            CAPTURE(start);
            std::ranges::rotate(outline, outline.begin() + 1);
            if (start == outline.size()) {
                std::ranges::reverse(outline);
            }
            check_triangulation(outline);
            for (int turn = 0; turn < 50; ++turn) {
                check_triangulation(outline, random.rotation());
            }
        }
    }
}

TEST_CASE("Random stars are covered exactly, and so is a face that is bent") {
    Random random(4);
    for (int corners = 4; corners < 200; ++corners) {
        check_triangulation(star_of(corners, [&](int) { return random.between(0.1F, 1.0F); }),
                            random.rotation());
    }
    std::vector<glm::vec3> bent = placed_in_space(letter_l);
    bent[1].z = bent[4].z = 0.4F;
    std::vector<std::uint32_t> indices;
    xgfx::importing::triangulate(bent, indices);
    check_covers(letter_l, indices, 3.0);
}

TEST_CASE("A gear, a comb and a spiral of 20,000 corners are covered exactly") {
    constexpr int corners = 20'000;
    check_triangulation(star_of(corners, [](int corner) { return corner % 4 < 2 ? 1.0 : 0.99; }));
    Outline2 comb{{corners / 2, -1}};
    Outline2 spiral(corners);
    for (int index = 0; index < corners; ++index) {
        comb.emplace_back(corners / 2 - (index + 1) / 2, index % 4 < 2 ? 50 : 0);
        const int along = std::min(index, corners - 1 - index);
        const double angle = along / 50.0;
        const double radius = 10.0 + angle + (along == index ? 3.0 : 0.0);
        spiral[index] = radius * glm::dvec2(std::cos(angle), std::sin(angle));
    }
    comb.emplace_back(0, -1);
    check_triangulation(comb);
    check_triangulation(spiral);
}

TEST_CASE("A face that is a tangle, a line or not finite still gets its triangles") {
    Random random(5);
    std::vector<glm::vec3> tangle(5000);
    std::ranges::generate(tangle, [&] { return random.vector(-1, 1); });
    for (const std::vector<glm::vec3>& corners :
         {tangle, std::vector(5, glm::vec3(1)), placed_in_space({{0, 0}, {1, 1}, {2, 2}, {3, 3}}),
          placed_in_space({{0, 0}, {1, NAN}, {2, 0}, {INFINITY, 3}})}) {
        std::vector<std::uint32_t> indices;
        xgfx::importing::triangulate(corners, indices);
        REQUIRE(indices.size() == 3 * (corners.size() - 2));
        CHECK(std::ranges::max(indices) == corners.size() - 1);
    }
}

TEST_CASE("A wall's windows stay open, whatever their shape and winding") {
    Random random(6);
    for (int trial = 0; trial < 60; ++trial) {
        Outline2 points{{-1, -1}, {12, -1}, {12, 9}, {5, 8}, {-1, 9}};
        double area = shoelace_area(points);
        std::vector<std::uint32_t> starts;
        for (int window = 0; window < 12; ++window) {
            Outline2 hole = trial % 2 == 0
                                ? Outline2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
                                : star_of(7, [&](int) { return random.between(0.2F, 0.9F); });
            area -= shoelace_area(hole);
            if (random.below(2) == 0) {
                std::ranges::reverse(hole);
            }
            starts.push_back(static_cast<std::uint32_t>(points.size()));
            const glm::ivec2 place(3 * (window % 4), 3 * (window / 4));
            for (const glm::vec2 point : hole) {
                points.push_back(point + glm::vec2(place));
            }
        }
        std::vector<std::uint32_t> indices;
        xgfx::importing::triangulate(
            placed_in_space(points, trial < 10 ? xcore::no_rotation : random.rotation()), starts,
            indices);
        CAPTURE(trial);
        check_covers(points, indices, area);
    }
}

TEST_CASE("An L has an area of 3 in every format") {
    const std::string points = "2 0 0\n2 1 0\n1 1 0\n1 2 0\n0 2 0\n0 0 0\n";
    Outline2 outline = letter_l;
    std::ranges::rotate(outline, outline.begin() + 1);
    const std::map<std::string, std::string> files{
        {"l.obj", "v " + replaced(points, "\n", "\nv ") + "0 0 0\nf 1 2 3 4 5 6\n"},
        {"first.obj", "v " + replaced(points, "\n", "\nv ") + "0 0 0\nf 6 1 2 3 4 5\n"},
        {"l.ply",
         "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\n"
         "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
         "end_header\n" +
             points + "6 0 1 2 3 4 5\n"},
        {"l.off", "OFF\n6 1 0\n" + points + "6 5 0 1 2 3 4\n"},
        {"list.dae",
         collada_face(outline, "<polylist>INPUT<vcount>6</vcount><p>5 0 1 2 3 4</p></polylist>")},
        {"l.dae", collada_face(outline, "<polygons>INPUT<p>0 1 2 3 4 5</p></polygons>")},
        {"fan.dae", collada_face(outline, "<trifans>INPUT<p>2 3 4 5 0 1</p></trifans>")},
        {"strip.dae", collada_face(outline, "<tristrips>INPUT<p>0 1 5 2 4 3</p></tristrips>")},
        {"hole.dae",
         collada_face(
             {{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0.5, 0.5}, {1.5, 0.5}, {1.5, 1.5}, {0.5, 1.5}},
             "<polygons>INPUT<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph></polygons>")}};
    for (const auto& [name, text] : files) {
        INFO(name);
        const xgfx::Model model = xgfx::import_model(xcore::bytes_of(text), name,
                                                     {.allow_rare_formats = name == "l.off"});
        CHECK(surface_area(model) == Approx(3.0));
        const std::vector<glm::vec3> normals = model.meshes().front().tiles().front().normals;
        CHECK(std::ranges::count(normals, glm::vec3(0, 0, 1)) == std::ssize(normals));
    }
}
