#pragma once

#include <xgame/physics/physics_world.hpp>

#include "manifold.hpp"

#include <unordered_set>

namespace xgame::detail {

/// A character that pushes in this step.
struct Pusher {
    Collider capsule;
    glm::vec3 velocity{0.0F};
    PushOptions options;
};

[[nodiscard]] inline xcore::Aabb padded(const xcore::Aabb& box, float padding) {
    return {box.lower - padding, box.upper + padding};
}
[[nodiscard]] inline SweptBox sweep_of(const xcore::Aabb& box, const Vector& way = Vector(0.0)) {
    return {box.center(), box.half_size(), way};
}

/// Owns the bodies and joints. It keeps their colliders with them, and knows who is awake.
class BodySet {
public:
    /// A part of a body, as a collider leads to it.
    struct Link {
        Collider collider;
        BodyData* body = nullptr;
        std::uint32_t part = 0;
        bool is_kinematic =
            false;  ///< These two are copies, which spare searches a look at the body.
        xcore::Aabb bounds{};

        [[nodiscard]] bool is_simulated() const { return body != nullptr && !is_kinematic; }
    };

    explicit BodySet(Colliders& colliders);
    BodySet(const BodySet&) = delete;
    BodySet& operator=(const BodySet&) = delete;
    ~BodySet();

    /// Throws if the collision world has been destroyed.
    void check_colliders_exist() const;
    [[nodiscard]] Colliders& colliders() const { return *colliders_; }
    /// Gives the changes that others have made to the colliders.
    [[nodiscard]] ColliderLog& log() const { return *log_; }

    Body add(std::span<const BodyPart> parts, const BodyOptions& options);
    void remove(BodyData& body);
    [[nodiscard]] bool contains(Body body) const { return body_handles_.contains(body); }
    [[nodiscard]] std::size_t size() const { return body_handles_.size(); }
    [[nodiscard]] BodyData& at(Body body) const {
        return *bodies_[body_handles_.check(body, "body")];
    }
    /// Returns one with no body if the collider belongs to none.
    [[nodiscard]] const Link& link(Collider collider) const {
        return collider.index < links_.size() && links_[collider.index].collider == collider
                   ? links_[collider.index]
                   : no_link_;
    }
    /// Some of these are null.
    [[nodiscard]] std::span<const std::unique_ptr<BodyData>> all() const { return bodies_; }
    [[nodiscard]] std::span<BodyData* const> kinematic() const { return kinematic_; }

    Joint add(JointData joint);
    void remove(JointData& joint);
    [[nodiscard]] bool contains(Joint joint) const { return joint_handles_.contains(joint); }
    [[nodiscard]] JointData& at(Joint joint) const {
        return *joints_[joint_handles_.check(joint, "joint")];
    }

    /// Brings the body's colliders to where its parts are.
    void move_colliders(const BodyData& body, bool jumps);
    /// Returns whether two simulated bodies collide at these parts.
    [[nodiscard]] bool collide(const BodyData& first, const PartData& first_part,
                               const BodyData& second, const PartData& second_part) const;

    /// Wakes a body, and starts its time at rest anew. A lost or kinematic one stays as it is.
    void wake(BodyData& body);
    void wake_ends(const JointData& joint);
    /// Wakes the bodies near the box that collide with any of these layers.
    void wake_in(const xcore::Aabb& box, std::uint32_t layers = ~0U);
    void wake_around(const BodyData& body);
    void set_state(BodyData& body, const BodyState& state);
    /// Waking appends to this list, and `sort_awake` puts it in the order of ids.
    [[nodiscard]] const std::vector<BodyData*>& awake() const { return awake_; }
    void sort_awake();
    void drop_sleepers();

private:
    void add_awake(BodyData& body);
    void remove_awake(const BodyData& body);

    Colliders* colliders_;
    std::shared_ptr<ColliderLog> log_ = std::make_shared<ColliderLog>();
    xcore::HandlePool<BodyTag> body_handles_;
    std::vector<std::unique_ptr<BodyData>> bodies_;
    std::unordered_set<std::uint64_t> ids_;
    // Automatic ids start high, so that they leave the ids of objects free.
    std::uint64_t highest_body_id_ = std::uint64_t{1} << 48U;
    Link no_link_;
    std::vector<Link> links_;  // By the collider's index.
    std::vector<BodyData*> awake_;
    std::vector<BodyData*> kinematic_;
    xcore::HandlePool<JointTag> joint_handles_;
    std::vector<std::unique_ptr<JointData>> joints_;
    std::uint64_t highest_joint_id_ = 0;
};

}  // namespace xgame::detail
