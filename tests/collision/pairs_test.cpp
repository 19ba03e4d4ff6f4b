#include <xgame/collision/triangle_mesh.hpp>

#include "collision/specimens.hpp"
#include "support/catch.hpp"

namespace {

using test::Separation;
using test::Specimen;
using xcore::Transform;

constexpr double millimetre = 1e-3;

struct Pair {
    const Specimen* first = nullptr;
    const Specimen* second = nullptr;
    Transform first_pose{};
    Transform second_pose{};
};

bool has_exact_reference(const Specimen& specimen, const Transform& pose) {
    return specimen.core && (specimen.radius == 0.0 || pose.scale == glm::vec3(pose.scale.x));
}

Separation reference(const Pair& pair) {
    if (!pair.first->core || !pair.second->core ||
        !has_exact_reference(*pair.first, pair.first_pose) ||
        !has_exact_reference(*pair.second, pair.second_pose)) {
        return test::search_directions(test::posed(pair.first->reach, pair.first_pose),
                                       test::posed(pair.second->reach, pair.second_pose));
    }
    Separation cores = bench::separate(pair.first->core->posed(pair.first_pose),
                                       pair.second->core->posed(pair.second_pose));
    cores.distance -= pair.first->radius * std::abs(pair.first_pose.scale.x) +
                      pair.second->radius * std::abs(pair.second_pose.scale.x);
    return cores;
}

// The signed distance from a point to a shape.
double distance_from(const glm::vec3& point, const Specimen& specimen, const Transform& pose) {
    static const Specimen dot = test::polytope({}, {glm::vec3(0.0F)});
    return reference({&dot, &specimen, {point}, pose}).distance;
}

float tiny(test::Random& random) {
    return std::pow(10.0F, random.between(-7, -2)) * (static_cast<float>(random.below(3)) - 1.0F);
}

// A fifth each: anyhow, scaled and mirrored, square on a grid, nearly parallel, and nearly or just
// touching, which half of the nearly parallel ones are too.
void arrange(Pair& pair, int arrangement, test::Random& random) {
    const glm::vec3 place = random.vector(-20, 20);
    pair.first_pose = {place + random.vector(-1.5F, 1.5F), random.rotation()};
    pair.second_pose = {place, random.rotation()};
    if (arrangement == 1) {
        const glm::vec3 uneven = random.vector(0.3F, 2) * glm::sign(random.vector(-1, 1));
        pair.first_pose.scale = glm::vec3(random.between(-2, 2));
        pair.second_pose.scale = pair.second->core && pair.second->radius > 0.0 && pair.first->core
                                     ? glm::vec3(uneven.x)
                                     : uneven;
    } else if (arrangement == 2) {
        const glm::vec3 mask = glm::step(0.4F, random.vector(0, 1));
        pair.first_pose = {glm::round(random.vector(-10, 10)) * mask / 8.0F};
        pair.second_pose = {};
    } else if (arrangement == 3) {
        const glm::quat nudge(1.0F, tiny(random), tiny(random), tiny(random));
        pair.first_pose.rotation = pair.second_pose.rotation * nudge;
    }
    if (arrangement == 4 || (arrangement == 3 && random.below(2) == 0)) {
        const Separation now = reference(pair);
        pair.first_pose.position += glm::vec3(now.axis * (tiny(random) - now.distance));
    }
}

// Either query's answer, with a signed distance.
xgame::Gap ask(const Pair& pair) {
    const auto call = [&](auto query) {
        return query(pair.first->shape, pair.first_pose, pair.second->shape, pair.second_pose);
    };
    const auto gap = call(xgame::gap);
    const auto overlap = call(xgame::penetration);
    REQUIRE(gap.has_value() != overlap.has_value());
    REQUIRE(call(xgame::overlaps) == overlap.has_value());
    const xgame::Penetration deep = overlap.value_or(xgame::Penetration{});
    return gap.value_or(xgame::Gap{-deep.depth, deep.normal, deep.on_first, deep.on_second});
}

// The normal must give the distance that is claimed, which proves that the truth is no less.
void check_normal(const Pair& pair, const xgame::Gap& answer) {
    const glm::dvec3 normal(answer.normal);
    const double along_normal = -test::posed(pair.first->reach, pair.first_pose)(-normal) -
                                test::posed(pair.second->reach, pair.second_pose)(normal);
    REQUIRE(std::abs(glm::length(normal) - 1.0) < 1e-5);
    REQUIRE(std::abs(along_normal - answer.distance) < millimetre);
    REQUIRE(glm::distance(answer.on_second + answer.normal * answer.distance, answer.on_first) <
            millimetre);
}

void check_points(const Pair& pair, const xgame::Gap& answer) {
    REQUIRE(distance_from(answer.on_first, *pair.first, pair.first_pose) < millimetre);
    REQUIRE(distance_from(answer.on_second, *pair.second, pair.second_pose) < millimetre);
}

std::vector<Specimen> specimens(std::size_t polytopes, std::size_t curved, test::Random& random) {
    std::vector<Specimen> all;
    while (all.size() < polytopes + curved) {
        all.push_back(all.size() < polytopes ? test::random_polytope(random)
                                             : test::random_curved(random));
    }
    return all;
}

}  // namespace

TEST_CASE("90,000 pairs of polytopes and rounded polytopes agree with separating axes to 1 mm") {
    test::Random random(1);
    const std::vector<Specimen> all = specimens(500, 0, random);
    int overlapping = 0;
    int touching = 0;
    for (int index = 0; index < 90'000; ++index) {
        Pair pair{&all[random.below(all.size())], &all[random.below(all.size())]};
        arrange(pair, index % 5, random);
        CAPTURE(index);
        const xgame::Gap answer = ask(pair);
        const double expected = reference(pair).distance;
        REQUIRE(std::abs(answer.distance - expected) < millimetre);
        check_normal(pair, answer);
        check_points(pair, answer);
        overlapping += expected < -millimetre ? 1 : 0;
        touching += std::abs(expected) < 1e-5 ? 1 : 0;
    }
    CHECK(overlapping > 20'000);
    CHECK(touching > 10'000);
}

TEST_CASE("10,000 pairs with curved shapes agree with a search over directions to 1 mm") {
    test::Random random(2);
    const std::vector<Specimen> all = specimens(100, 200, random);
    int missed_by_search = 0;
    for (int index = 0; index < 10'000; ++index) {
        Pair pair{&all[100 + random.below(200)], &all[random.below(all.size())]};
        if (random.below(2) == 0) {
            std::swap(pair.first, pair.second);
        }
        arrange(pair, index % 5, random);
        CAPTURE(index);
        const xgame::Gap answer = ask(pair);
        const double found = reference(pair).distance;
        REQUIRE(answer.distance > found - millimetre);
        check_normal(pair, answer);
        if (index % 3 == 0) {
            check_points(pair, answer);
        }
        // The search may settle on the second best way out. Then `check_normal` has the proof.
        missed_by_search += answer.distance > found + millimetre ? 1 : 0;
    }
    CHECK(missed_by_search < 100);
}

TEST_CASE("A cast stops where the shapes first touch, and misses only what it never touches") {
    test::Random random(3);
    const std::vector<Specimen> all = specimens(300, 30, random);
    int hits = 0;
    for (int index = 0; index < 3000; ++index) {
        const Specimen point = test::polytope({}, {glm::vec3(0.0F)});
        Pair pair{index % 3 == 0 ? &point : &all[random.below(all.size())],
                  &all[random.below(all.size())]};
        arrange(pair, index % 4, random);
        const glm::vec3 way = index % 4 == 2 ? glm::vec3(0, -2, 0) : random.vector(-2, 2);
        const glm::vec3 start = pair.first_pose.position -= way * 2.0F;
        const auto distance_at = [&](float time) {
            Pair moved = pair;
            moved.first_pose.position = start + way * time;
            return reference(moved).distance;
        };
        const auto hit = xgame::shapecast(pair.first->shape, pair.first_pose, way,
                                          pair.second->shape, pair.second_pose, 3.0F);
        CAPTURE(index);
        const float end = hit ? hit->distance : 3.0F;
        for (int sample = 0; sample < 8 && end > 0.0F; ++sample) {
            REQUIRE(distance_at(end * static_cast<float>(sample + 1) / 8) > -millimetre);
        }
        if (hit) {
            ++hits;
            REQUIRE(distance_at(end) < millimetre);
            REQUIRE(distance_from(hit->position, *pair.second, pair.second_pose) < millimetre);
            const double surface = test::posed(pair.second->reach, pair.second_pose)(hit->normal);
            REQUIRE(std::abs(glm::dot(hit->position, hit->normal) - surface) < millimetre);
        }
    }
    CHECK(hits > 1000);
    CHECK(hits < 2500);
}

TEST_CASE("A triangulated shape is closed, faces outwards and is within its tolerance") {
    test::Random random(4);
    for (const Specimen& specimen : specimens(60, 30, random)) {
        const xgame::TriangleMesh mesh = xgame::triangulate(specimen.shape, 0.02F);
        const auto indices = mesh.indices();
        std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            std::array<glm::dvec3, 3> corners{};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                corners[corner] = mesh.positions()[indices[first + corner]];
                REQUIRE(edges.emplace(indices[first + corner], indices[first + (corner + 1) % 3])
                            .second);
            }
            const glm::dvec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            if (glm::length(area) > 1e-4) {  // Rounding to floats turns the smaller ones.
                const glm::dvec3 normal = glm::normalize(area);
                const double below = specimen.reach(normal) - glm::dot(corners[0], normal);
                REQUIRE(below < 0.02 + millimetre);
                REQUIRE(below > -0.02);
            }
        }
        for (const auto& [from, to] : edges) {
            REQUIRE(edges.contains({to, from}));
        }
        CHECK(mesh.positions().size() == indices.size() / 6 + 2);
    }
}
