#pragma once

#include <xanim/clip_set.hpp>

#include <cstdint>

namespace xanim {

enum class PlayMode {
    loop,
    hold,  ///< Play to the end and stay there.
};

struct PlayOptions {
    PlayMode mode = PlayMode::loop;
    float speed = 1.0F;  ///< Negative plays backwards, and 0 pauses.
    float time = 0.0F;   ///< Seconds into the clip at which to start.
};

/// Animates one character. Changes show in the pose at the next `update`; a scene calls that for
/// its own. A time or speed that is not finite throws.
class Animux {
public:
    /// At rest.
    explicit Animux(const ClipSet& clips);
    Animux(Animux&&) noexcept;
    Animux& operator=(Animux&&) noexcept;
    ~Animux();

    [[nodiscard]] const ClipSet& clips() const;

    /// Starts a clip, anew if it is playing. An unknown name throws and lists the nearest ones.
    void play(std::string_view name, const PlayOptions& options = {});
    /// By its number in `clips()`.
    void play(std::size_t index, const PlayOptions& options = {});
    /// Any clip of this skeleton will do; another throws.
    void play(const Clip& clip, const PlayOptions& options = {});
    /// Goes back to the rest pose.
    void stop();

    /// Null at rest.
    [[nodiscard]] const Clip* clip() const;
    /// Whether a held clip has reached its end.
    [[nodiscard]] bool finished() const;

    /// Seconds into the clip.
    [[nodiscard]] float time() const;
    /// Wrapped into a looping clip and clamped to a held one.
    void seek(float time);
    [[nodiscard]] float speed() const;
    void set_speed(float speed);

    /// Holds a joint's transform whatever the clip says, or with none hands it back to the clip.
    /// Throws if there is no such joint or the transform is not valid.
    void set_transform(std::size_t joint, const std::optional<xcore::Transform>& transform);
    /// The same for one of a joint's morph weights.
    void set_morph_weight(std::size_t joint, std::size_t morph, std::optional<float> weight);

    /// `advance`, then `evaluate`. Allocates nothing.
    void update(float seconds);
    /// Lets time pass, which is cheap, and leaves the pose as it was.
    void advance(float seconds);
    /// Works out the pose, if it is out of date.
    void evaluate();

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
