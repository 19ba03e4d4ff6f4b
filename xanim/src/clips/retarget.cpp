// With a correction, each joint makes the same turn away from its rest, in the model's space, as
// its match does. So neither the joints' own axes nor unmatched joints in between matter.

#include <xanim/retarget.hpp>

#include "checks.hpp"
#include "clips/clip_curves.hpp"

namespace xanim {

using namespace detail;

namespace {

// A joint of the new skeleton.
struct Match {
    int source = -1;              // The clip's joint that drives it, if any.
    int anchor = -1;              // Its nearest ancestor that has a source.
    glm::dquat stance = no_turn;  // Brings its rest to point as its source's does.
};

std::vector<Match> match_joints(const Skeleton& from, const Skeleton& to,
                                const RetargetOptions& options) {
    std::vector<Match> matches(to.size());
    for (std::size_t joint = 0; joint < to.size(); ++joint) {
        const std::string& name = to.joints()[joint].name;
        if (const auto source = from.find(name);
            source && !name.empty() && !options.names.contains(name)) {
            matches[joint].source = static_cast<int>(*source);
        }
    }
    for (const auto& [old_name, new_name] : options.names) {
        matches[to.index_of(new_name)].source = static_cast<int>(from.index_of(old_name));
    }
    for (std::size_t joint = 0; joint < to.size(); ++joint) {
        if (const int parent = to.joints()[joint].parent; parent >= 0) {
            matches[joint].anchor = matches[parent].source >= 0 ? parent : matches[parent].anchor;
        }
    }
    return matches;
}

class Retargeter {
public:
    Retargeter(const Clip& clip, const Skeleton& to, const RetargetOptions& options)
        : curves_(Access::data(clip)),
          from_(clip.skeleton()),
          to_(to),
          matches_(match_joints(from_, to, options)),
          correction_(options.correction),
          scale_(
              options.scale.value_or(correction_ == RestCorrection::none ? 1.0F : size_ratio())) {
        if (correction_ == RestCorrection::stance) {
            match_stances();
        }
    }

    [[nodiscard]] ClipDesc desc() const {
        const ClipDesc& old = curves_.desc();
        ClipDesc result{.name = old.name, .duration = old.duration, .events = old.events};
        for (int joint = 0; joint < static_cast<int>(matches_.size()); ++joint) {
            if (matches_[joint].source < 0) {
                continue;
            }
            copy_channels(joint, result.channels);
            if (correction_ != RestCorrection::none) {
                add_corrected_channels(joint, result.channels);
            }
        }
        return result;
    }

    [[nodiscard]] RootPath scaled(RootPath path) const {
        const auto carrier = std::ranges::find(matches_, path.joint, [](const Match& match) {
            return static_cast<std::size_t>(match.source);
        });
        // Failing that, the first joint that is driven at all.
        path.joint = (carrier != matches_.end()
                          ? carrier
                          : std::ranges::find_if(
                                matches_, [](const Match& any) { return any.source >= 0; })) -
                     matches_.begin();
        for (RootPath::Key& key : path.keys) {
            key.position *= scale_;
        }
        return path;
    }

private:
    // The hips are taken to be the joint above the ground that carries the most others.
    [[nodiscard]] float size_ratio() const {
        std::vector<int> carried(to_.size(), 1);
        int most = 0;
        double ratio = 1.0;
        for (int joint = static_cast<int>(to_.size()) - 1; joint >= 0; --joint) {
            if (const int parent = to_.joints()[joint].parent; parent >= 0) {
                carried[parent] += carried[joint];
            }
            if (matches_[joint].source < 0 || carried[joint] < most) {
                continue;
            }
            const double height = position_of(rest_matrix(to_, joint)).y;
            const double old_height = position_of(rest_matrix(from_, matches_[joint].source)).y;
            if (std::min(height, old_height) > 1e-3) {
                most = carried[joint];
                ratio = height / old_height;
            }
        }
        return static_cast<float>(ratio);
    }

    // A joint with one child is a bone that points somewhere. The others go with their anchors.
    void match_stances() {
        for (int joint = 0; joint < static_cast<int>(matches_.size()); ++joint) {
            Match& match = matches_[joint];
            match.stance = match.anchor >= 0 ? matches_[match.anchor].stance : no_turn;
            const auto is_child = [&](const Match& other) {
                return other.source >= 0 && other.anchor == joint;
            };
            if (match.source < 0 || std::ranges::count_if(matches_, is_child) != 1) {
                continue;
            }
            const auto child = std::ranges::find_if(matches_, is_child);
            const auto bone = [](const Skeleton& skeleton, int start, int end) {
                return position_of(rest_matrix(skeleton, end) - rest_matrix(skeleton, start));
            };
            const glm::dvec3 own = bone(to_, joint, static_cast<int>(child - matches_.begin()));
            match.stance =
                arc_between(match.stance * own, bone(from_, match.source, child->source)) *
                match.stance;
        }
    }

    // All the channels that need no other joint to correct them.
    void copy_channels(int joint, std::vector<Channel>& channels) const {
        const bool corrects = correction_ != RestCorrection::none;
        const Joint& own = to_.joints()[joint];
        const auto source = static_cast<std::size_t>(matches_[joint].source);
        const glm::vec3 old_scale = from_.joints()[source].rest.scale;
        for (const Channel& old : curves_.desc().channels) {
            const bool fits = old.property == Property::morph_weight
                                  ? old.morph < own.morph_weights.size()
                                  : !corrects || old.property == Property::scale;
            if (old.joint != source || !fits) {
                continue;
            }
            glm::vec4 factor(old.property == Property::position ? scale_ : 1.0F);
            if (const glm::vec3 ratio = own.rest.scale / old_scale;
                corrects && old.property == Property::scale && xcore::is_finite(ratio)) {
                factor = {ratio, 0.0F};
            }
            Channel& channel = channels.emplace_back(old);
            channel.joint = joint;
            for (Key& key : channel.keys) {
                key.value *= factor;
            }
        }
    }

    // The clip's joints that move one of these two relative to the other.
    [[nodiscard]] std::vector<std::size_t> joints_between(int first, int second) const {
        std::vector<std::size_t> joints;
        std::ranges::set_symmetric_difference(lineage(from_, first), lineage(from_, second),
                                              std::back_inserter(joints), std::greater<>());
        return joints;
    }

    void add_corrected_channels(int joint, std::vector<Channel>& channels) const {
        const Match& match = matches_[joint];
        const Match anchor = match.anchor >= 0 ? matches_[match.anchor] : Match();
        const std::vector<std::size_t> between = joints_between(match.source, anchor.source);
        const xcore::Transform& rest = to_.joints()[joint].rest;
        const glm::dmat4 parent_rest = rest_matrix(to_, to_.joints()[joint].parent);
        const glm::dmat4 to_parent = glm::inverse(glm::mat4_cast(anchor.stance) * parent_rest);
        const glm::dmat4 from_parent = glm::mat4_cast(match.stance) * parent_rest;
        const glm::dmat4 old_rest = rest_matrix(from_, match.source);
        const glm::dmat4 old_anchor_rest = rest_matrix(from_, anchor.source);

        Channel positions{static_cast<std::size_t>(joint), Property::position};
        Channel rotations{static_cast<std::size_t>(joint), Property::rotation};
        for (const Instant& instant : curves_.instants(between, between.size() > 1 ? 4 : 1)) {
            // Where the source would be if its anchor were at rest.
            const glm::dmat4 moved = old_anchor_rest *
                                     glm::inverse(unscaled_matrix(anchor.source, instant)) *
                                     unscaled_matrix(match.source, instant);
            const glm::dvec3 offset = position_of(moved - old_rest) * double{scale_};
            const glm::dquat turn = rotation_of(moved) * glm::conjugate(rotation_of(old_rest));
            positions.keys.push_back(
                key_for(instant, glm::dvec3(rest.position) + vector_by(to_parent, offset)));
            rotations.keys.push_back(
                key_for(instant, rotation_of(to_parent * glm::mat4_cast(turn) * from_parent) *
                                     glm::dquat(rest.rotation)));
        }

        const auto any_has = [&](Property property) {
            return std::ranges::any_of(between, [&](std::size_t link) {
                return curves_.channel(link, property) != nullptr;
            });
        };
        if (any_has(Property::position)) {
            channels.push_back(std::move(positions));
        }
        if (any_has(Property::rotation) || match.stance != anchor.stance) {
            channels.push_back(std::move(rotations));
        }
    }

    // Scales are copied by themselves, and one that reaches zero would leave no inverse.
    [[nodiscard]] glm::dmat4 unscaled_matrix(int source, Instant instant) const {
        return chain_matrix(from_, source, -1, [&](std::size_t link) {
            xcore::Transform transform = curves_.transform(link, instant);
            transform.scale = from_.joints()[link].rest.scale;
            return transform;
        });
    }

    ClipCurves curves_;
    Skeleton from_;
    Skeleton to_;
    std::vector<Match> matches_;
    RestCorrection correction_;
    float scale_;
};

// A clip with the same channels, which stands still at the reference pose.
Clip reference_of(const Clip& clip) {
    ClipData still = Access::data(clip);
    still.still_pose = still.reference;
    std::ranges::fill(still.slot_tracks, no_track);
    return Access::make_clip(std::move(still));
}

}  // namespace

Clip retarget(const Clip& clip, const Skeleton& skeleton, const RetargetOptions& options) {
    require_finite(options.scale.value_or(1.0F), "scale");
    const Retargeter retargeter(clip, skeleton, options);
    const ClipDesc desc = retargeter.desc();
    if (desc.channels.empty()) {
        xcore::fail(xcore::ErrorCode::not_found, "none of the joints that clip '", clip.name(),
                    "' animates has a match in the skeleton");
    }
    ClipData result = pack_clip(skeleton, desc);
    result.reference =
        pack_clip(skeleton, Retargeter(reference_of(clip), skeleton, options).desc()).reference;
    if (const std::optional<RootPath>& path = Access::data(clip).root_path) {
        result.root_path = retargeter.scaled(*path);
    }
    return Access::make_clip(std::move(result));
}

}  // namespace xanim
