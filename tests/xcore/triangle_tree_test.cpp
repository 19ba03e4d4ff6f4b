#include <xcore/detail/triangle_tree.hpp>

#include "support/catch.hpp"

#include <algorithm>

namespace {

using xcore::detail::IndexedTriangles;
using xcore::detail::SweptBox;
using xcore::detail::TriangleTree;

struct Soup {
    void add(test::Random& random, int count, float spread, float size) {
        for (; count > 0; --count) {
            const glm::vec3 center = random.vector(-spread, spread);
            for (int corner = 0; corner < 3; ++corner) {
                indices.push_back(static_cast<std::uint32_t>(positions.size()));
                positions.push_back(center + random.vector(-size, size));
            }
        }
    }

    [[nodiscard]] IndexedTriangles triangles() const { return {positions, indices}; }

    [[nodiscard]] std::vector<std::size_t> met_by(const SweptBox& swept, double max_time,
                                                  const TriangleTree* tree) const {
        std::vector<std::size_t> met;
        sweep(triangles(), tree, swept, max_time,
              [&met](std::size_t triangle, const auto& /*corners*/) { met.push_back(triangle); });
        std::ranges::sort(met);
        return met;
    }

    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
};

}  // namespace

TEST_CASE("A tree finds each triangle that trying all of them finds, once") {
    test::Random random(1);
    Soup soup;
    soup.add(random, GENERATE(0, 1, 5, 600), 5.0F, 1.0F);
    if (GENERATE(false, true)) {
        soup.add(random, 200, 0.0F, 0.0F);  // They are all one point.
        soup.add(random, 200, 1e-30F, 1e-30F);
        soup.add(random, 3, 1e38F, 1e38F);
    }
    const TriangleTree tree(soup.triangles());
    std::size_t total = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const SweptBox swept(random.vector(-5, 5), random.vector(0, 2),
                             trial % 4 == 0 ? glm::vec3(0.0F) : random.vector(-1, 1));
        const double max_time = random.between(0, 10);
        const std::vector<std::size_t> met = soup.met_by(swept, max_time, &tree);
        REQUIRE(met == soup.met_by(swept, max_time, nullptr));
        total += met.size();
    }
    CHECK(total >= soup.triangles().size());
}

TEST_CASE("A search looks at few boxes, even in a tiny part of a huge mesh") {
    test::Random random(2);
    Soup soup;
    soup.add(random, 4000, 1.0F, 0.01F);
    soup.add(random, 10, 1e6F, 1.0F);
    const TriangleTree tree(soup.triangles());
    int boxes = 0;
    for (std::size_t triangle = 0; triangle < 100; ++triangle) {
        const SweptBox point(soup.triangles()[triangle][0], glm::dvec3(1e-6), {});
        const auto measure = [&](const xcore::Aabb& box) {
            ++boxes;
            return point.entry(box);
        };
        bool found = false;
        tree.search(measure, 0.0, [&](std::size_t each) { found |= each == triangle; });
        REQUIRE(found);
    }
    // Two boxes on each of about 10 levels, and as many for the far triangles at the most.
    CHECK(boxes < 100 * 45);
}

TEST_CASE("A tree that is built again follows its triangles, and allocates nothing") {
    test::Random random(3);
    Soup first;
    Soup second;
    first.add(random, 500, 0.0F, 1.0F);
    second.add(random, 400, 5.0F, 1.0F);
    TriangleTree tree;
    tree.rebuild(first.triangles());
    CHECK(test::count_allocations([&] { tree.rebuild(second.triangles()); }) == 0);
    const SweptBox box({}, glm::dvec3(2.0), {});
    CHECK(second.met_by(box, 0.0, &tree) == second.met_by(box, 0.0, nullptr));
}
