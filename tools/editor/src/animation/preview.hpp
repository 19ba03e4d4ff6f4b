#pragma once

#include <xanim/animux.hpp>

#include "animation/clip.hpp"
#include "character/node_pose.hpp"

#include <map>

namespace xeditor {

/// What one layer of the preview plays.
struct PreviewLayer {
    xgame::Object clip{};
    xgame::Object blend_with{};  ///< A second clip, which makes a blend space with the first.
    float blend = 0.5F;          ///< The second clip's share.
    float weight = 1.0F;
    float speed = 1.0F;
    xgame::Object mask{};  ///< The layer moves only this node and those below it. Null is all.
    bool additive = false;

    friend bool operator==(const PreviewLayer&, const PreviewLayer&) = default;
};

void describe(xcore::FieldTable<PreviewLayer>& table);

/// Plays a character's clips in a real Animux, as a game would. Nothing of it is saved.
class Preview {
public:
    static constexpr std::size_t max_layers = 8;

    /// Brings the Animux in step with `layers` and the objects, moves it on, and returns the names
    /// of the events that it reached. `revision` must change whenever a component has.
    std::vector<std::string> advance(const xgame::Objects& objects, std::uint64_t revision,
                                     float seconds);
    /// Gives the nodes the transforms and morph weights of the last `advance`.
    void apply(NodePose& pose) const;

    std::vector<PreviewLayer> layers{};
    float fade = 0.25F;  ///< The seconds that a layer takes to change to another clip.

private:
    void rebuild(const xgame::Objects& objects);
    void play(const xgame::Objects& objects, std::size_t index, const xanim::PlayOptions& options);
    [[nodiscard]] const xanim::Clip* packed(const xgame::Objects& objects, xgame::Object clip);

    NodePose rest_;  // Its nodes are the joints.
    std::unique_ptr<xanim::Animux> animux_;
    std::vector<PreviewLayer> playing_;
    std::map<xgame::Object, xanim::Clip> packed_;
    std::uint64_t revision_ = 0;
};

}  // namespace xeditor
