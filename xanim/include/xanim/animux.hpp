#pragma once

#include <xanim/clip_set.hpp>
#include <xanim/ik.hpp>
#include <xanim/layer.hpp>
#include <xanim/root_motion.hpp>

#include <cstdint>

namespace xanim {

/// An event that playing has reached.
struct FiredEvent {
    std::string_view name;  ///< Lives as long as `clip`.
    float time;             ///< Seconds into the clip.
    Clip clip;
    std::size_t layer;  ///< As for `Animux::layer`.
};

/// Animates one character. It is itself the base layer, and further layers go on top; then come
/// held joints, and then IK goals. Changes show in the pose at the next `update`; a scene calls
/// that for its own. Different Animuxes can be used on different threads at once.
class Animux : public Layer {
public:
    /// At rest.
    explicit Animux(const ClipSet& clips);
    Animux(Animux&&) noexcept;
    Animux& operator=(Animux&&) noexcept;
    ~Animux();

    [[nodiscard]] const ClipSet& clips() const;

    /// A layer above all the others. It lives as long as the Animux, and costs nothing while it
    /// plays nothing. Throws if the mask is for another skeleton.
    Layer& add_layer(const LayerOptions& options = {});
    /// With the base layer.
    [[nodiscard]] std::size_t layer_count() const;
    /// The base layer is 0, and the others follow as they were added. Throws if there is none such.
    [[nodiscard]] Layer& layer(std::size_t index);

    /// Holds a joint's transform whatever the clips say, or with none hands it back to them.
    /// Throws if there is no such joint or the transform is not valid.
    void set_transform(std::size_t joint, const std::optional<xcore::Transform>& transform);
    /// The same for one of a joint's morph weights.
    void set_morph_weight(std::size_t joint, std::size_t morph, std::optional<float> weight);

    /// Replaces the goal of that kind for that joint. Goals are solved in the order in which they
    /// were first set. Throws as `solve` does.
    void set_goal(const IkGoal& goal);
    /// Removes a joint's goals, if it has any.
    void clear_goals(std::size_t joint);

    /// `advance`, then `evaluate`. In a steady frame it allocates nothing.
    void update(float seconds);
    /// Moves clocks and fades on, and finds the events and the root motion. That is cheap, and
    /// leaves the pose as it was. Throws if the time is not finite.
    void advance(float seconds);
    /// Works out the pose, if it is out of date.
    void evaluate();

    /// What the last `advance` reached, in order within each layer. Valid until the next one.
    /// They come from the `clip()` of each layer that has any weight.
    [[nodiscard]] std::span<const FiredEvent> events() const;
    /// How far the last `advance` went, in clips from `extract_root_motion`.
    [[nodiscard]] RootMotion root_motion() const;

    [[nodiscard]] const Pose& pose() const;
    /// Each joint relative to the model.
    [[nodiscard]] std::span<const xcore::Affine> model_matrices() const;
    /// Rises whenever `evaluate` works out a new pose.
    [[nodiscard]] std::uint64_t revision() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xanim
