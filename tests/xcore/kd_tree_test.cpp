#include <xcore/geometry/kd_tree.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"

#include <map>

using namespace xcore;

namespace {

using Boxes = std::map<std::uint32_t, Aabb>;

template <typename Range>
void check_query(const KdTree& tree, const Boxes& boxes, const Range& range) {
    std::vector<std::uint32_t> expected;
    for (const auto& [id, box] : boxes) {
        if (overlaps(range, box)) {
            expected.push_back(id);
        }
    }
    CArray<std::uint32_t> found;
    tree.query(range, found);
    std::ranges::sort(found);
    CHECK(std::vector(found.begin(), found.end()) == expected);
}

void check_against_brute_force(const KdTree& tree, const Boxes& boxes, test::Random& random) {
    REQUIRE(tree.size() == boxes.size());
    check_query(tree, boxes, Frustum::from_matrix(test::random_view_projection(random)));
    check_query(tree, boxes, Sphere{random.vector(-30, 30), random.between(0, 20)});
    check_query(tree, boxes, Aabb{random.vector(-40, 0), random.vector(0, 10)});

    const Ray ray{random.vector(-40, 40), random.vector(-1, 1)};
    float nearest = 500.0F;
    Aabb all;
    for (const auto& [id, box] : boxes) {
        nearest = std::min(nearest, intersect(ray, box).value_or(nearest));
        all.add(box);
    }
    CHECK(tree.raycast(ray, 500.0F).value_or(RayHit{0, 500.0F}).distance == nearest);
    CHECK(tree.bounds().lower == all.lower);
    CHECK(tree.bounds().upper == all.upper);
}

}  // namespace

TEST_CASE("A KD-tree answers as brute force does while it grows and shrinks at random") {
    test::for_each_simd_target([] {
        test::Random random(11);
        KdTree tree;
        Boxes boxes;
        for (const std::size_t insert_percent : {90, 50, 5, 70}) {
            for (int step = 1; step <= 9000; ++step) {
                const auto id = static_cast<std::uint32_t>(random.below(3000));
                const bool inserts = random.below(100) < insert_percent;
                if (inserts && !boxes.contains(id)) {
                    tree.insert(
                        id, boxes[id] = test::random_box(random, id % 50 == 0 ? 5000.0F : 40.0F));
                } else if (!inserts && boxes.erase(id) == 1) {
                    tree.remove(id);
                }
                if (step % 500 == 0) {
                    check_against_brute_force(tree, boxes, random);
                }
            }
        }
    });
}

TEST_CASE("A KD-tree takes boxes in sorted order, all in one place, and huge") {
    test::Random random(12);
    KdTree tree;
    Boxes boxes;
    for (std::uint32_t id = 0; id < 6000; ++id) {
        const glm::vec3 place =
            id % 3 == 0 ? glm::vec3(1.0F) : glm::vec3(static_cast<float>(id) * 0.02F - 40.0F, 0, 0);
        tree.insert(id, boxes[id] = {place - (id == 77 ? 1e30F : 1.0F), place + 1.0F});
    }
    for (std::uint32_t id = 0; id < 6000; ++id) {
        if (id % 1000 == 0) {
            check_against_brute_force(tree, boxes, random);
        }
        REQUIRE(tree.box(id).lower == boxes[id].lower);
        tree.remove(id);
        boxes.erase(id);
    }
    check_against_brute_force(tree, boxes, random);
}

TEST_CASE("A ray test decides what in a box is hit, and is spared the boxes behind the hit") {
    KdTree tree;
    for (std::uint32_t id = 0; id < 2000; ++id) {
        tree.insert(id, {{id, -1, -1}, {id + 1, 1, 1}});
    }
    int tests = 0;
    const auto hit = tree.raycast({{-1, 0, 0}, {1, 0, 0}}, FLT_MAX, [&](std::uint32_t id) {
        ++tests;
        return id >= 5 ? std::optional(static_cast<float>(id) + 1.5F) : std::nullopt;
    });
    REQUIRE(hit);
    CHECK(hit->id == 5);
    CHECK(hit->distance == 6.5F);
    CHECK(tests < 10);
}

TEST_CASE("A KD-tree refuses taken ids, unknown ids and boxes that are no boxes") {
    KdTree tree;
    tree.insert(4, {glm::vec3(0), glm::vec3(1)});
    CHECK_ERROR(tree.insert(4, tree.box(4)), invalid_argument, "taken");
    CHECK_ERROR(tree.insert(5, {}), invalid_argument, "empty");
    CHECK_ERROR(tree.insert(5, {glm::vec3(NAN), glm::vec3(1)}), invalid_argument, "not finite");
    CHECK_ERROR(tree.remove(3), not_found, "id 3");
    CHECK(tree.size() == 1);
}

TEST_CASE("A KD-tree's clusters hold what is in view, and change their revision with their boxes") {
    test::Random random(5);
    KdTree tree;
    std::map<std::pair<std::uint32_t, std::uint64_t>, std::vector<std::uint32_t>> seen;
    const Frustum frustum = Frustum::from_matrix(glm::mat4(glm::mat3(1.0F / 40.0F)));
    std::size_t repeats = 0;
    for (int round = 0; round < 40; ++round) {
        for (int change = 0; change < (round == 0 ? 6000 : 20); ++change) {
            const auto id = static_cast<std::uint32_t>(random.below(8000));
            const glm::vec3 corner = random.vector(-45, 45);
            tree.contains(id) ? tree.remove(id) : tree.insert(id, {corner, corner + 1.0F});
        }
        CArray<std::uint32_t> expected;
        CArray<std::uint32_t> found;
        CArray<KdCluster> clusters;
        tree.query(frustum, expected);
        tree.query(frustum, found, clusters);
        for (const auto& [index, revision, ids] : clusters) {
            REQUIRE(index < tree.cluster_limit());
            const auto [known, is_new] =
                seen.try_emplace({index, revision}, ids.begin(), ids.end());
            REQUIRE(std::ranges::equal(known->second, ids));
            repeats += is_new ? 0 : 1;
            found.append(ids);
        }
        std::ranges::sort(expected);
        std::ranges::sort(found);
        REQUIRE(std::ranges::equal(found, expected));
    }
    CHECK(repeats > 100);
}

TEST_CASE("A KD-tree finds the boxes that look large, and knows the bounds of its clusters") {
    test::Random random(9);
    KdTree tree;
    const Frustum frustum = Frustum::from_matrix(glm::mat4(glm::mat3(1.0F / 40.0F)));
    CArray<KdCluster> clusters;
    for (int round = 0; round < 6; ++round) {
        for (int change = 0; change < 1000; ++change) {
            const auto id = static_cast<std::uint32_t>(random.below(4000));
            const glm::vec3 corner = random.vector(-45, 45);
            const glm::vec3 size = random.vector(0.0F, random.below(200) == 0 ? 9.0F : 0.5F);
            tree.contains(id) ? tree.remove(id) : tree.insert(id, {corner, corner + size});
        }
        const glm::vec3 eye = random.vector(-30, 30);
        CArray<std::uint32_t> in_view;
        tree.query(frustum, in_view);
        std::vector<std::uint32_t> expected;
        for (const std::uint32_t id : in_view) {
            const auto [lower, upper] = tree.box(id);
            const float distance = glm::distance(eye, glm::clamp(eye, lower, upper));
            if (glm::distance(lower, upper) >= 0.1F + 0.04F * distance) {
                expected.push_back(id);
            }
        }
        CArray<std::uint32_t> found;
        tree.query_large(frustum, {0.1F, 0.04F, eye}, found);
        REQUIRE(!expected.empty());
        REQUIRE(std::ranges::is_permutation(found, expected));
        clusters.clear();
        tree.query(frustum, found, clusters);
    }

    REQUIRE(!clusters.empty());
    Aabb expected;
    for (const std::uint32_t id : clusters[0].ids) {
        expected.add(tree.box(id));
    }
    CHECK(tree.bounds(clusters[0]).lower == expected.lower);
    CHECK(tree.bounds(clusters[0]).upper == expected.upper);
    tree.remove(clusters[0].ids[0]);
    CHECK_ERROR(tree.bounds(clusters[0]), not_found, "has changed");
    CArray<std::uint32_t> found;
    CHECK_ERROR(tree.query_large(frustum, {NAN}, found), invalid_argument, "size limit");
}
