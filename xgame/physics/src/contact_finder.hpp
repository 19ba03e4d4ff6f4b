#pragma once

#include "level_watch.hpp"
#include "solver.hpp"
#include "touch.hpp"

namespace xgame::detail {

/// Finds the manifolds of all bodies that are awake, and wakes those that they touch or hold.
class ContactFinder {
public:
    ContactFinder(BodySet& bodies, const LevelWatch& level) : bodies_(bodies), level_(level) {}

    /// Returns them in no particular order. They are valid until the next call.
    std::span<Manifold> find(const Substep& substep, const glm::vec3& gravity);

private:
    // A shape or triangle of the level that the part in hand touches.
    struct Candidate {
        ConvexShape convex;
        Collider collider;
        const BodyData* owner = nullptr;  // A kinematic body, or null.
        Motion motion;
        Vector normal = up;
        bool is_face = false;
        std::size_t first_point = 0;
        std::size_t point_count = 0;
        std::array<double, 10> key{};  // Orders candidates by their geometry alone.
        bool is_dropped = false;
    };

    void search(BodyData& body, std::uint32_t part);
    void touch_body(BodyData* first, std::uint32_t first_part, BodyData* second,
                    std::uint32_t second_part);
    void touch_collider(const BodyData& body, const PartData& part, Collider collider,
                        const xcore::Aabb& box);
    void drop_hidden_candidates();
    void add_level_manifolds(BodyData& body, std::uint32_t part);
    void meet_character(Manifold& manifold, const Pusher& pusher);
    Manifold& add_manifold(BodyData& body, const BodyData* other, const Vector& normal,
                           std::span<TouchPoint> points);

    BodySet& bodies_;
    const LevelWatch& level_;
    Substep substep_;
    glm::vec3 gravity_{0.0F};
    std::uint64_t round_ = 0;
    std::vector<Manifold> manifolds_;
    std::vector<Candidate> candidates_;
    std::vector<TouchPoint> points_;
    std::vector<TouchPoint> merged_;
};

}  // namespace xgame::detail
