#pragma once

#include <xgame/physics/physics_world.hpp>

#include <xanim/pose.hpp>

namespace xanim {
class Animux;
}

namespace xgame {

/// A joint of a skeleton that gets a body. The joints below it, up to the next bones, go with it.
struct RagdollBone {
    std::string joint{};
    std::optional<float> radius{};  ///< Of its capsule, in metres.
    /// How far it may bend to each side and turn about itself, in radians, from the first pose.
    float swing = 0.9F;
    float twist = 0.4F;
    /// With this it is a knee or an elbow: it bends only further the way that it is bent.
    bool is_hinge = false;
};

struct RagdollOptions {
    float mass = 70.0F;        ///< Of all bones together.
    glm::vec3 velocity{0.0F};  ///< The character's, in the world.
    /// With the pose of `seconds` earlier, the limbs go on as they were moving. It is not kept.
    const xanim::Pose* previous = nullptr;
    float seconds = 1.0F / 60;
    /// By default the bones are chosen by their lengths, which leaves out fingers and IK targets.
    std::vector<RagdollBone> bones{};
    /// The character's triangles in the world, as `xgfx::Scene::triangles` gives them. The bones
    /// get their thickness from them. They are not kept.
    std::span<const std::array<glm::vec3, 3>> triangles{};
    std::uint32_t layers = 1;  ///< These three are as in `BodyOptions`.
    std::uint32_t collides_with = ~0U;
    std::uint64_t user = 0;
};

/// Capsules and joints that stand in for a character's skeleton, so that it falls.
class Ragdoll {
public:
    /// Starts from `pose`, with the model at `place`. The physics world must outlive it. Throws if
    /// the skeleton has no length or no joint of a bone's name, or as `PhysicsWorld::add` does.
    Ragdoll(PhysicsWorld& physics, const xanim::Pose& pose, const xcore::Transform& place,
            const RagdollOptions& options = {});
    Ragdoll(Ragdoll&&) noexcept;
    Ragdoll& operator=(Ragdoll&&) noexcept;
    /// Removes its bodies.
    ~Ragdoll();

    /// Returns the bones' bodies, with the hips first. There are none once it has begun to recover.
    [[nodiscard]] std::span<const Body> bodies() const;
    /// Returns the body that a joint of the skeleton goes with, or null.
    [[nodiscard]] Body body_of(std::size_t joint) const;
    /// Returns where the hips are in the world.
    [[nodiscard]] glm::vec3 position() const;
    /// Returns the pose that shows it, for a model at `place`. It is valid until the next call. A
    /// game that draws between its ticks says how far behind the last step it is.
    [[nodiscard]] const xanim::Pose& pose(const xcore::Transform& place, float seconds_ago = 0.0F);

    /// Holds the Animux's joints in that pose. Call it in each frame, with the frame's length.
    void update(xanim::Animux& animux, const xcore::Transform& place, float seconds,
                float seconds_ago = 0.0F);
    /// Removes the bodies. Over so many seconds `update` then blends back to the Animux's clips,
    /// and at last lets go of the joints. `place` may change meanwhile, without a jump on screen.
    void recover(float seconds = 0.5F);
    [[nodiscard]] bool has_recovered() const;

private:
    struct State;

    [[nodiscard]] State& state() const;

    std::unique_ptr<State> state_;
};

}  // namespace xgame
