#include <xcore/geometry/height_field.hpp>

#include "support/catch.hpp"

#include <algorithm>

namespace {

using xcore::GridRect;
using xcore::HeightField;

HeightField rough_ground(glm::ivec2 size, test::Random& random) {
    std::vector<float> values(static_cast<std::size_t>(size.x) * size.y);
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = random.between(0, 1) + 4 * std::sin(float(index % size.x) / 5);
    }
    return {size, values, {.cell_size = {0.5F, 0.75F}, .height_scale = 2, .origin = {-3, 1, 7}}};
}

std::optional<double> meet(const xcore::Ray& ray, const HeightField::Triangle& triangle) {
    const glm::dvec3 origin = ray.origin;
    const glm::dvec3 direction = ray.direction;
    const std::array<glm::dvec3, 3> corners{triangle[0], triangle[1], triangle[2]};
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double distance = glm::dot(corners[0] - origin, normal) / glm::dot(direction, normal);
    bool inside = distance >= 0;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::dvec3 along = corners.at((edge + 1) % 3) - corners.at(edge);
        const glm::dvec3 to_point = origin + direction * distance - corners.at(edge);
        inside &= glm::dot(glm::cross(along, to_point), normal) >= 0;
    }
    return inside ? std::optional(distance) : std::nullopt;
}

HeightField::Hit try_every_triangle(const HeightField& field, const xcore::Ray& ray) {
    HeightField::Hit best{.distance = FLT_MAX};
    const glm::ivec2 cells = field.size() - 1;
    for (int index = 0; index < cells.x * cells.y; ++index) {
        const glm::ivec2 cell(index % cells.x, index / cells.x);
        for (const auto& corners : field.triangles(cell)) {
            const auto distance = static_cast<float>(meet(ray, corners).value_or(FLT_MAX));
            if (distance < best.distance) {
                const glm::vec3 up = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
                best = {distance, ray.at(distance), glm::normalize(up), cell};
            }
        }
    }
    return best;
}

GridRect random_rect(test::Random& random) {
    const glm::ivec2 lower(random.vector(-5, 45));
    return {lower, lower + glm::ivec2(random.vector(0, 30))};
}

}  // namespace

TEST_CASE("Heights, normals and rays follow the two triangles of a saddle-shaped cell") {
    const HeightField saddle({2, 2}, {0, 1, 1, 0});
    CHECK(saddle.height_at({0.5F, 0.5F}) == 0.0F);
    CHECK(saddle.height_at({0.75F, 0.25F}) == 0.5F);

    test::Random random(1);
    const HeightField field = rough_ground({11, 6}, random);
    for (int trial = 0; trial < 300; ++trial) {
        const glm::vec2 point(random.between(-3, 2), random.between(7, 10.75F));
        const xcore::Ray down{{point.x, 20, point.y}, {0, -1, 0}};
        const HeightField::Hit expected = try_every_triangle(field, down);
        CHECK(field.height_at(point).value_or(99) == Approx(expected.position.y).margin(1e-5));
        CHECK_NEAR(field.normal_at(point).value_or(glm::vec3(0)), expected.normal, 1e-5F);
        CHECK_NEAR(field.raycast(down).value_or(HeightField::Hit{}).position, expected.position,
                   1e-5F);
    }
}

TEST_CASE("A ray meets a height field where it meets the nearest triangle") {
    test::Random random(2);
    const glm::ivec2 size = GENERATE(glm::ivec2(2, 2), glm::ivec2(41, 19), glm::ivec2(17, 34));
    const HeightField field = rough_ground(size, random);
    const xcore::Aabb box = field.bounds();
    int hits = 0;
    for (int trial = 0; trial < 600; ++trial) {
        const glm::vec3 from = box.center() + box.half_size() * random.vector(-2, 2);
        xcore::Ray ray{from, box.center() + box.half_size() * random.vector(-1, 1) - from};
        if (trial % 6 < 3) {
            ray.direction[trial % 6] = 0;
        }
        const HeightField::Hit expected = try_every_triangle(field, ray);
        const auto hit = field.raycast(ray);
        REQUIRE(hit.has_value() == (expected.distance != FLT_MAX));
        if (hit) {
            ++hits;
            CHECK_NEAR(hit->position, expected.position, 1e-4F);
            CHECK_NEAR(hit->normal, expected.normal, 1e-5F);
            CHECK(hit->cell == expected.cell);
            CHECK(!field.raycast(ray, expected.distance * 0.99F));
        }
    }
    CHECK(hits > 100);
}

TEST_CASE("No ray slips through a height field's samples or edges") {
    test::Random random(3);
    const HeightField field = rough_ground({19, 19}, random);
    for (int index = 0; index < 19 * 19; ++index) {
        const glm::vec3 sample = field.position({index % 19, index / 19});
        CHECK(field.height_at({sample.x, sample.z}) == sample.y);
        const auto hit = field.raycast({sample + glm::vec3(0, 30, 0), {0, -1, 0}});
        CHECK_NEAR(hit.value_or(HeightField::Hit{}).position, sample, 1e-5F);
    }
    const HeightField flat({19, 19}, std::vector(std::size_t{19} * 19, 2.0F));
    const auto slanted = flat.raycast({{0, 10, 0}, {1, -1, 1}}).value_or(HeightField::Hit{});
    CHECK(slanted.position == glm::vec3(8, 2, 8));
}

TEST_CASE("Queries outside a height field say so") {
    const HeightField field({3, 2}, {0, 1, 2, 0, 1, 2});
    CHECK(!field.height_at({-0.01F, 0.5F}));
    CHECK(!field.normal_at({1, 1.01F}));
    CHECK(!field.height_at({NAN, 0}));
    CHECK(!field.raycast({{3, 9, 0}, {0, -1, 0}}));
    CHECK(!field.raycast({{1, 9, 0}, {0, NAN, 0}}));
    CHECK(!field.raycast({{1, 1, 0}, {0, 0, 0}}));
    CHECK(field.cells_under({{5, 0, 0}, {6, 1, 1}}).empty());
    CHECK(field.cells_under({{1.5F, 0, -1e30F}, {1e30F, 1, 1e30F}}) == GridRect{{1, 0}, {2, 1}});
    CHECK_ERROR(field.position({3, 0}), invalid_argument, "sample (3, 0)");
    CHECK_ERROR(field.triangles({0, 1}), invalid_argument, "cell (0, 1)");
}

TEST_CASE("A tilted plane has its own normal at every sample") {
    const HeightField field({3, 3}, {0, 1, 2, 3, 4, 5, 6, 7, 8}, {.cell_size = {2, 4}});
    for (int index = 0; index < 9; ++index) {
        CHECK_NEAR(field.smooth_normal({index % 3, index / 3}),
                   glm::normalize(glm::vec3(-0.5F, 1, -0.75F)), 1e-6F);
    }
}

TEST_CASE("Height ranges stay exact through edits, and followers can catch up at any pace") {
    test::Random random(4);
    HeightField field = rough_ground({49, 43}, random);
    const int period = GENERATE(1, 7, 700);
    std::vector<float> copy(field.heights().size());
    std::uint64_t seen = 0;
    for (int round = 0; round <= 700; ++round) {
        const float lift = random.between(-1, 1);
        field.edit(random_rect(random), [&](glm::vec3 position) { return position.y + lift; });

        const GridRect asked = random_rect(random);
        HeightField::Range expected;
        const auto changes = field.changes_since(seen);
        for (int index = 0; index < 49 * 43; ++index) {
            const glm::ivec2 sample(index % 49, index / 49);
            const float height = field.heights()[index];
            if (asked.contains(sample)) {
                expected = {std::min(expected.lowest, height), std::max(expected.highest, height)};
            }
            const auto holds = [&](const GridRect& area) { return area.contains(sample); };
            if (round % period == 0 && std::any_of(changes.begin(), changes.end(), holds)) {
                copy[index] = height;
            }
        }
        REQUIRE(field.height_range(asked).lowest == expected.lowest);
        REQUIRE(field.height_range(asked).highest == expected.highest);
        if (round % period == 0) {
            seen = field.revision();
            REQUIRE(std::equal(copy.begin(), copy.end(), field.heights().begin()));
        }
    }
    CHECK(field.changes_since(seen).empty());
    field.set_heights({{3, 4}, {4, 5}}, std::array{1.0F});
    REQUIRE(field.changes_since(seen).size() == 1);
    CHECK(field.changes_since(seen)[0] == GridRect{{3, 4}, {4, 5}});
}

TEST_CASE("A height field refuses bad sizes and heights, and stays as it was") {
    CHECK_ERROR(HeightField({1, 2}, {0, 0}), invalid_argument, "at least 2 x 2");
    CHECK_ERROR(HeightField({16386, 2}, {}), too_large, "16385");
    CHECK_ERROR(HeightField({2, 2}, {0, 0, 0}), invalid_argument, "4 heights, not 3");
    CHECK_ERROR(HeightField({2, 2}, {0, 0, NAN, 0}), invalid_argument, "sample (0, 1)");
    CHECK_ERROR(HeightField({2, 2}, {0, 0, 0, 0}, {.cell_size = {1, 0}}), invalid_argument,
                "cell_size");

    HeightField field({2, 2}, {1, 2, 3, 4});
    CHECK_ERROR(field.set_heights({{0, 0}, {2, 1}}, std::array{9.0F, INFINITY}), invalid_argument,
                "not finite");
    CHECK_ERROR(field.set_heights({{1, 0}, {3, 1}}, std::array{9.0F, 9.0F}), invalid_argument,
                "outside");
    CHECK(field.heights()[0] == 1.0F);
    CHECK(field.revision() == 1);
}
