// Each bone's body has the place and rotation of its joint, and the physical joints are made in the
// pose that the character has. So the first pose that is read back is the one that was given.

#include <xanim/animux.hpp>
#include <xanim/blend.hpp>
#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "faces.hpp"
#include "ragdoll_bones.hpp"
#include "rigid_body.hpp"

namespace xgame {
namespace {

// A pose in the world.
struct WorldPose {
    WorldPose(const xanim::Pose& pose, const xcore::Transform& place)
        : matrices(pose.skeleton().size()), rotations(matrices.size()) {
        to_model_space(pose, matrices);
        for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
            const int parent = pose.skeleton().joints()[joint].parent;
            matrices[joint] = to_affine(place) * matrices[joint];
            rotations[joint] = glm::normalize((parent >= 0 ? rotations[parent] : place.rotation) *
                                              pose.transform(joint).rotation);
        }
    }

    std::vector<xcore::Affine> matrices;
    std::vector<glm::quat> rotations;
};

// A bone's capsule in the world.
struct Limb {
    glm::vec3 start{0.0F};
    glm::vec3 direction{0.0F};
    float length = 0.0F;
    float radius = 0.0F;

    [[nodiscard]] Shape shape() const { return Shape::capsule(radius, length + 2 * radius); }
    [[nodiscard]] xcore::Transform transform() const {
        const glm::vec3 across = detail::perpendicular(direction);
        return {start + direction * (length / 2),
                glm::quat_cast(glm::mat3(across, direction, glm::cross(across, direction)))};
    }
    [[nodiscard]] float distance_to(const glm::vec3& point) const {
        const float along = glm::clamp(glm::dot(point - start, direction), 0.0F, length);
        return glm::distance(point, start + direction * along);
    }
    // It is the square root of the volume, since joints hold badly between very unequal masses.
    [[nodiscard]] float heft() const { return radius * std::sqrt(length + radius); }
};

Limb limb_of(const detail::RagdollLayout& layout, const detail::RagdollLayout::Bone& bone,
             const WorldPose& pose) {
    const xcore::Affine matrix = pose.matrices[bone.joint] * inverse(layout.rest[bone.joint]);
    const glm::vec3 along = transform_vector(matrix, bone.end - bone.start);
    return {pose.matrices[bone.joint].position(), detail::unit_or(along, detail::up),
            glm::length(along),
            glm::max(bone.radius * std::cbrt(std::abs(determinant(matrix))), 0.005F)};
}

// Each triangle counts for the nearest limb, which takes the median of their distances as its
// radius. A head or a hand first reaches out to the middle of its own.
void fit_limbs(std::vector<Limb>& limbs, const detail::RagdollLayout& layout,
               std::span<const std::array<glm::vec3, 3>> triangles) {
    std::vector<std::vector<glm::vec3>> shares(limbs.size());
    for (std::size_t index = 0; index < triangles.size(); index += triangles.size() / 4096 + 1) {
        const glm::vec3 point = triangles[index][0];
        detail::check_vector(point, "a corner of a triangle");
        const auto distance = [&](const Limb& limb) { return limb.distance_to(point); };
        shares[std::ranges::min_element(limbs, {}, distance) - limbs.begin()].push_back(point);
    }
    for (std::size_t index = 0; index < limbs.size(); ++index) {
        Limb& limb = limbs[index];
        std::vector<glm::vec3>& points = shares[index];
        if (points.size() >= 8) {
            float middle = 0.0F;
            for (const glm::vec3& point : points) {
                middle += glm::dot(point - limb.start, limb.direction) /
                          static_cast<float>(points.size());
            }
            limb.length = layout.bones[index].is_last ? glm::max(limb.length, middle) : limb.length;
            std::ranges::sort(points, {},
                              [&](const glm::vec3& point) { return limb.distance_to(point); });
            limb.radius = glm::max(limb.distance_to(points[points.size() / 2]), limb.radius / 2);
        }
        limb.radius = layout.bones[index].options.radius.value_or(limb.radius);
    }
}

JointOptions joint_between(const Limb& limb, const Limb& parent, const RagdollBone& bone,
                           float friction) {
    const glm::vec3 bend_axis = glm::cross(parent.direction, limb.direction);
    const float bend =
        std::atan2(glm::length(bend_axis), glm::dot(parent.direction, limb.direction));
    const Motor stiffness{0.0F, friction};
    if (bone.is_hinge && glm::length(bend_axis) > 0.05F) {
        return {.anchor = limb.start,
                .axis = bend_axis,
                .limits = glm::vec2(-bend, glm::max(2.3F - bend, 0.0F)),
                .motor = stiffness};
    }
    return {.kind = JointKind::ball,
            .anchor = limb.start,
            .axis = limb.direction,
            .limits = glm::vec2(-bone.twist, bone.twist),
            .swing = bone.swing,
            .motor = stiffness};
}

}  // namespace

struct Ragdoll::State {
    State(PhysicsWorld& world, const xanim::Pose& first, const RagdollOptions& options)
        : physics(&world),
          layout(first.skeleton(), options),
          pose(first),
          blended(first),
          matrices(layout.rest.size()),
          rotations(layout.rest.size()) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        try {
            remove_bodies();
        } catch (const xcore::Error&) {
            bodies.clear();  // The collision world has gone, and has taken their colliders along.
        }
    }

    void add_bodies(const xcore::Transform& place, const RagdollOptions& options);
    void attach_carried(const WorldPose& now);
    void read_bodies(float seconds_ago = 0.0F);
    void remove_bodies();

    PhysicsWorld* physics;
    detail::RagdollLayout layout;
    std::vector<Body> bodies;
    std::vector<xcore::Transform> places;   // Of the bones, in the world.
    std::vector<xcore::Transform> carried;  // Of the joints, relative to their carriers.
    xanim::Pose pose;
    xanim::Pose blended;
    std::vector<xcore::Affine> matrices;  // These two are of the joints, in the world.
    std::vector<glm::quat> rotations;
    float weight = 1.0F;
    std::optional<float> recovery_seconds;
};

void Ragdoll::State::add_bodies(const xcore::Transform& place, const RagdollOptions& options) {
    const WorldPose now(pose, place);
    const WorldPose before(options.previous != nullptr ? *options.previous : pose, place);
    std::vector<Limb> limbs;
    limbs.reserve(layout.bones.size());
    for (const auto& bone : layout.bones) {
        limbs.push_back(limb_of(layout, bone, now));
    }
    fit_limbs(limbs, layout, options.triangles);
    float heft = 0.0F;
    for (const Limb& limb : limbs) {
        heft += limb.heft();
    }
    for (std::size_t index = 0; index < limbs.size(); ++index) {
        const auto& bone = layout.bones[index];
        const Limb& limb = limbs[index];
        const xcore::Transform capsule = limb.transform();
        const glm::quat back = glm::conjugate(now.rotations[bone.joint]);
        const BodyPart part{limb.shape(),
                            {back * (capsule.position - limb.start), back * capsule.rotation}};
        const glm::vec3 way = limb_of(layout, bone, now).transform().position -
                              limb_of(layout, bone, before).transform().position;
        const glm::vec3 turn =
            detail::turn_between(before.rotations[bone.joint], now.rotations[bone.joint]);
        const float mass = options.mass * limb.heft() / heft;
        places.push_back({limb.start, now.rotations[bone.joint]});
        bodies.push_back(
            physics->add({&part, 1}, {.transform = places.back(),
                                      .mass = mass,
                                      .friction = 0.8F,
                                      .angular_damping = 2.0F,
                                      .collides_with = options.collides_with,
                                      .velocity = options.velocity + way / options.seconds,
                                      .angular_velocity = turn / options.seconds,
                                      .layers = options.layers,
                                      .user = options.user}));
        // So many joints are never quite still.
        BodyProperties properties = physics->properties(bodies[index]);
        properties.sleep_speed = 0.15F;
        physics->set_properties(bodies[index], properties);
        if (bone.parent >= 0) {
            physics->add_joint(bodies[index], bodies[bone.parent],
                               joint_between(limb, limbs[bone.parent], bone.options,
                                             mass * (limb.length + limb.radius) * 0.3F));
        }
        // Limbs that overlap from the start would spring apart.
        for (std::size_t other = 0; other < index; ++other) {
            if (overlaps(limb.shape().rounded(0.02F), capsule, limbs[other].shape(),
                         limbs[other].transform())) {
                physics->ignore(bodies[index], physics->collider(bodies[other]));
            }
        }
    }
    attach_carried(now);
}

void Ragdoll::State::attach_carried(const WorldPose& now) {
    carried.resize(layout.carrier_of.size());
    for (std::size_t joint = 0; joint < carried.size(); ++joint) {
        if (const int bone = layout.carrier_of[joint]; bone >= 0) {
            const glm::quat back = glm::conjugate(places[bone].rotation);
            carried[joint] = {back * (now.matrices[joint].position() - places[bone].position),
                              back * now.rotations[joint]};
        }
    }
}

void Ragdoll::State::read_bodies(float seconds_ago) {
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (physics->contains(bodies[index])) {
            const BodyState& now = physics->state(bodies[index]);
            const glm::quat back = detail::turn_by(now.angular_velocity * -seconds_ago);
            const glm::vec3 arm = physics->transform(bodies[index]).position - now.center;
            places[index] = {now.center - now.velocity * seconds_ago + back * arm,
                             back * now.rotation};
        }
    }
}

void Ragdoll::State::remove_bodies() {
    read_bodies();
    for (const Body body : std::exchange(bodies, {})) {
        if (physics->contains(body)) {
            physics->remove(body);
        }
    }
}

Ragdoll::Ragdoll(PhysicsWorld& physics, const xanim::Pose& pose, const xcore::Transform& place,
                 const RagdollOptions& options)
    : state_(std::make_unique<State>(physics, pose, options)) {
    detail::check_transform(place, "the model's place");
    detail::check_properties({.mass = options.mass});
    if (!(options.seconds > 0.0F)) {
        xcore::reject("the time since the previous pose is ", options.seconds, ", not above 0");
    }
    if (options.previous != nullptr && options.previous->skeleton() != pose.skeleton()) {
        xcore::reject("the previous pose is of another skeleton");
    }
    state_->add_bodies(place, options);
}

Ragdoll::Ragdoll(Ragdoll&&) noexcept = default;
Ragdoll& Ragdoll::operator=(Ragdoll&&) noexcept = default;
Ragdoll::~Ragdoll() = default;

Ragdoll::State& Ragdoll::state() const {
    if (!state_) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "a ragdoll was used after it was moved from");
    }
    return *state_;
}

std::span<const Body> Ragdoll::bodies() const {
    return state().bodies;
}

Body Ragdoll::body_of(std::size_t joint) const {
    const std::vector<int>& bone_of = state().layout.bone_of;
    const bool has_one = joint < bone_of.size() && bone_of[joint] >= 0 && !bodies().empty();
    return has_one ? bodies()[bone_of[joint]] : Body{};
}

glm::vec3 Ragdoll::position() const {
    state().read_bodies();
    return state_->places.front().position;
}

// Only the hips take their body's position, so that no limb is ever seen to stretch.
const xanim::Pose& Ragdoll::pose(const xcore::Transform& place, float seconds_ago) {
    detail::check_size(seconds_ago, "the time since the step");
    detail::check_transform(place, "the model's place");
    State& own = state();
    own.read_bodies(seconds_ago);
    const auto joints = own.pose.skeleton().joints();
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const int parent = joints[joint].parent;
        const xcore::Affine above = parent >= 0 ? own.matrices[parent] : to_affine(place);
        const glm::quat turn = parent >= 0 ? own.rotations[parent] : glm::normalize(place.rotation);
        xcore::Transform local = own.pose.transform(joint);
        const int bone = own.layout.bone_of[joint];
        if (bone >= 0 && own.layout.bones[bone].joint == joint) {
            local.rotation = glm::conjugate(turn) * own.places[bone].rotation;
            if (own.layout.bones[bone].parent < 0) {
                local.position = transform_point(inverse(above), own.places[bone].position);
            }
            own.pose.set_transform(joint, local);
        } else if (const int carrier = own.layout.carrier_of[joint]; carrier >= 0) {
            const xcore::Transform& body = own.places[carrier];
            local.rotation = glm::conjugate(turn) * body.rotation * own.carried[joint].rotation;
            local.position = transform_point(
                inverse(above), body.position + body.rotation * own.carried[joint].position);
            own.pose.set_transform(joint, local);
        }
        own.matrices[joint] = above * to_affine(local);
        own.rotations[joint] = glm::normalize(turn * local.rotation);
    }
    return own.pose;
}

void Ragdoll::update(xanim::Animux& animux, const xcore::Transform& place, float seconds,
                     float seconds_ago) {
    detail::check_size(seconds, "the frame's length");
    State& own = state();
    if (animux.pose().skeleton() != own.pose.skeleton()) {
        xcore::reject("the Animux has another skeleton than the ragdoll");
    }
    if (has_recovered()) {
        return;
    }
    const xanim::Pose* shown = &pose(place, seconds_ago);
    const std::size_t count = shown->skeleton().size();
    if (own.recovery_seconds) {
        own.weight = glm::max(own.weight - seconds / *own.recovery_seconds, 0.0F);
        for (std::size_t joint = 0; joint < count; ++joint) {
            animux.set_transform(joint, std::nullopt);
        }
        animux.evaluate();
        own.blended = animux.pose();
        blend_towards(*shown, glm::smoothstep(0.0F, 1.0F, own.weight), own.blended);
        shown = &own.blended;
    }
    for (std::size_t joint = 0; joint < count && !has_recovered(); ++joint) {
        animux.set_transform(joint, shown->transform(joint));
    }
}

void Ragdoll::recover(float seconds) {
    detail::check_size(seconds, "the time to recover");
    state().remove_bodies();
    state_->recovery_seconds = glm::max(seconds, 1e-6F);
}

bool Ragdoll::has_recovered() const {
    return state().weight == 0.0F;
}

}  // namespace xgame
