#pragma once

// What the two files of the Animate mode's actions share.

#include "animation/animate_mode.hpp"
#include "character/mode_actions.hpp"

namespace xeditor {

struct AnimationName {
    std::string name{};
};

inline void describe(xcore::FieldTable<AnimationName>& table) {
    table.field("name", &AnimationName::name);
}

inline bool is_animating(AnimateMode& mode) {
    return mode.character.mode_kind() == ModeKind::animate;
}
inline bool can_pose(AnimateMode& mode) {
    return is_animating(mode) && !mode.is_previewing();
}
inline bool can_edit_clip(AnimateMode& mode) {
    return can_pose(mode) && mode.clip() != nullptr;
}
inline bool has_tracks(AnimateMode& mode) {
    return can_edit_clip(mode) && !mode.clip()->tracks.empty();
}

using AnimateActions = ModeActions<AnimateMode>;

/// Adds the actions that pose, and those on keys and events.
void add_keying_actions(AnimateActions& add);

}  // namespace xeditor
