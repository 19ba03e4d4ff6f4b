#include "collide/pairs.hpp"

#include "collide/separating_axes.hpp"

#include <random>

namespace bench {
namespace {

constexpr std::size_t pair_count = 1000;
constexpr std::size_t solids_of_a_kind = 16;

class Dice {
public:
    float between(float lowest, float highest) {
        return glm::mix(lowest, highest, static_cast<float>(engine_() % 100'001) / 100'000.0F);
    }
    glm::vec3 vector(float lowest, float highest) {
        return {between(lowest, highest), between(lowest, highest), between(lowest, highest)};
    }
    glm::vec3 direction() { return glm::normalize(vector(-1, 1)); }
    glm::quat rotation() { return glm::normalize(glm::quat{between(-1, 1), vector(-1, 1)}); }
    std::size_t solid(Solid::Kind kind) {
        return static_cast<std::size_t>(kind) * solids_of_a_kind + engine_() % solids_of_a_kind;
    }

private:
    std::mt19937 engine_{1};
};

// Every point of a hull is on an ellipsoid, so that all 32 are corners.
Solid random_solid(Solid::Kind kind, Dice& dice) {
    const glm::vec3 half_size = dice.vector(0.5F, 1.0F);
    if (kind == Solid::Kind::capsule) {
        return {kind, {{0, -half_size.y, 0}, {0, half_size.y, 0}}, 0.3F};
    }
    if (kind == Solid::Kind::box) {
        return {kind, box_corners(2.0F * half_size)};
    }
    std::vector<glm::vec3> corners(32);
    std::ranges::generate(corners, [&] { return half_size * dice.direction(); });
    return {kind, corners};
}

PairSet make_set(Placing placing) {
    using enum Solid::Kind;
    Dice dice;
    PairSet set{placing};
    std::vector<Polytope> cores;
    for (const Solid::Kind kind : {capsule, box, hull}) {
        for (std::size_t index = 0; index < solids_of_a_kind; ++index) {
            cores.emplace_back(set.solids.emplace_back(random_solid(kind, dice)).corners);
        }
    }
    while (set.pairs.size() < pair_count) {
        const bool hulls = set.pairs.size() % 2 == 1;
        SolidPair pair{dice.solid(hulls ? hull : capsule), dice.solid(hulls ? hull : box)};
        const float offset = placing == Placing::apart ? dice.between(2.0F, 4.0F) : 0.7F;
        pair.second_pose = {dice.vector(-10, 10), dice.rotation()};
        pair.first_pose = {pair.second_pose.position + offset * dice.direction(), dice.rotation()};
        const Separation found = separate(cores[pair.first].posed(pair.first_pose),
                                          cores[pair.second].posed(pair.second_pose));
        pair.distance = found.distance - set.solids[pair.first].radius;

        // Backing out along the shortest way leaves it the shortest way, so the depth is known.
        const double wanted = -dice.between(0.2F, 0.4F);
        if (placing == Placing::overlapping && pair.distance < wanted) {
            pair.first_pose.position += glm::vec3(found.axis * (wanted - pair.distance));
            pair.distance = wanted;
            set.pairs.push_back(pair);
        } else if (placing == Placing::apart && pair.distance > 0.05) {
            set.pairs.push_back(pair);
        }
    }
    return set;
}

}  // namespace

const PairSet& pair_set(Placing placing) {
    if (placing == Placing::apart) {
        static const PairSet apart = make_set(placing);
        return apart;
    }
    static const PairSet overlapping = make_set(placing);
    return overlapping;
}

}  // namespace bench
