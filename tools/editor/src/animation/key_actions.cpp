#include <xcore/fields/fields.hpp>

#include "animation/animate_actions.hpp"
#include "animation/posing.hpp"

#include <algorithm>

namespace xeditor {
namespace {

using xanim::Interpolation;
using xanim::Property;
using xcore::Value;

struct SetKeyArguments {
    bool position = true;
    bool rotation = true;
    bool scale = true;
};
struct SelectKeyArguments {
    float from = 0.0F;
    float to = max_clip_seconds;
    Object node{};
    bool add = false;
};
struct MoveKeyArguments {
    float seconds = 0.0F;
    bool copy = false;
};
struct StretchArguments {
    float factor = 1.0F;
};
struct PoseArguments {
    std::optional<glm::vec3> position{};
    std::optional<glm::quat> rotation{};
    std::optional<glm::vec3> scale{};
    std::vector<float> morphs{};
};

void describe(xcore::FieldTable<SetKeyArguments>& table) {
    table.field("position", &SetKeyArguments::position)
        .field("rotation", &SetKeyArguments::rotation)
        .field("scale", &SetKeyArguments::scale);
}
void describe(xcore::FieldTable<SelectKeyArguments>& table) {
    table.field("from", &SelectKeyArguments::from, {.min = 0, .max = max_clip_seconds})
        .field("to", &SelectKeyArguments::to, {.min = 0, .max = max_clip_seconds})
        .field("node", &SelectKeyArguments::node)
        .field("add", &SelectKeyArguments::add);
}
void describe(xcore::FieldTable<MoveKeyArguments>& table) {
    table
        .field("seconds", &MoveKeyArguments::seconds,
               {.min = -max_clip_seconds, .max = max_clip_seconds})
        .field("copy", &MoveKeyArguments::copy);
}
void describe(xcore::FieldTable<StretchArguments>& table) {
    table.field("factor", &StretchArguments::factor, {.min = 0.01, .max = 100});
}
void describe(xcore::FieldTable<PoseArguments>& table) {
    table.field("position", &PoseArguments::position, {.min = -1e6, .max = 1e6})
        .field("rotation", &PoseArguments::rotation)
        .field("scale", &PoseArguments::scale,
               {.min = -1e4, .max = 1e4, .hint = xcore::FieldHint::scale})
        .field("morphs", &PoseArguments::morphs, {.min = -100, .max = 100});
}

bool has_active_node(AnimateMode& mode) {
    return is_animating(mode) && !mode.character.selected_nodes().empty();
}
bool can_set_keys(AnimateMode& mode) {
    return can_pose(mode) &&
           (has_active_node(mode) || has_tracks(mode) || mode.character.objects.count<Bone>() > 0);
}
bool has_chosen(AnimateMode& mode) {
    return can_edit_clip(mode) && !mode.selected_keys().empty();
}
// Events come first in a set of keys.
bool has_chosen_keys(AnimateMode& mode) {
    return has_chosen(mode) && mode.selected_keys().rbegin()->node;
}
bool has_chosen_event(AnimateMode& mode) {
    return has_chosen(mode) && !mode.selected_keys().begin()->node;
}
bool has_chosen_span(AnimateMode& mode) {
    const auto [first, last] = tick_range(mode.selected_keys());
    return has_chosen(mode) && first != last;
}

void set_keys_now(AnimateMode& mode, const SetKeyArguments& given) {
    std::vector<Property> properties{Property::position, Property::rotation, Property::scale,
                                     Property::morph_weight};
    const std::array wanted{given.position, given.rotation, given.scale, true};
    std::erase_if(properties,
                  [&](Property one) { return !wanted.at(static_cast<std::size_t>(one)); });
    mode.set_keys(mode.character.selected_nodes(), properties);
}

Value select_keys_in(AnimateMode& mode, const SelectKeyArguments& given) {
    KeySet chosen = given.add ? mode.selected_keys() : KeySet();
    for (const KeyId& key : mode.keys()) {
        if (key.tick >= to_tick(given.from) && key.tick <= to_tick(given.to) &&
            (!given.node || key.node == given.node)) {
            chosen.insert(key);
        }
    }
    mode.select_keys(std::move(chosen));
    return mode.selected_keys().size();
}

void interpolate(AnimateMode& mode, Interpolation interpolation) {
    set_interpolation(mode.edit_clip(), mode.selected_keys(), interpolation);
}

void reset_pose(AnimateMode& mode) {
    mode.set_playing(false);
    const NodePose rest(mode.character.objects);
    const std::vector<Object> nodes = mode.character.selected_nodes();
    NodePose wanted = nodes.empty() ? rest : mode.character.pose();
    for (const Object node : nodes) {
        *wanted.find(node) = *rest.find(node);
    }
    mode.set_pose(wanted);
}

void set_node_pose(AnimateMode& mode, const PoseArguments& given) {
    mode.set_playing(false);
    NodePose wanted = mode.character.pose();
    PosedNode& node = *wanted.find(mode.character.selected_nodes().back());
    node.local = {given.position.value_or(node.local.position),
                  given.rotation.value_or(node.local.rotation),
                  given.scale.value_or(node.local.scale)};
    if (!xcore::is_valid(node.local)) {
        xcore::reject("the rotation has no length");
    }
    const std::size_t count = morph_count(mode.character.objects, node.object);
    if (given.morphs.size() > count) {
        xcore::reject("the node has ", count, " morph targets, not ", given.morphs.size());
    }
    node.morph_weights.resize(count);
    std::ranges::copy(given.morphs, node.morph_weights.begin());
    mode.set_pose(wanted);
}

Value get_node_pose(AnimateMode& mode, const NoArguments& /*given*/) {
    const NodePose shown = mode.character.pose();
    const PosedNode& node = *shown.find(mode.character.selected_nodes().back());
    const PoseArguments local{node.local.position, node.local.rotation, node.local.scale,
                              node.morph_weights};
    const glm::vec3 origin = node.matrix.position();
    Value result = xcore::to_value(local);
    result["in_model"] = xcore::to_value(origin);
    return result;
}

void add_event(AnimateMode& mode, const AnimationName& given) {
    mode.set_playing(false);
    replace_keys(mode.edit_clip(), {},
                 {.events = {{given.name.empty() ? "Event" : given.name, mode.time()}}});
}

void rename_events(AnimateMode& mode, const AnimationName& given) {
    if (given.name.empty()) {
        xcore::reject("an event needs a name");
    }
    for (xanim::Event& event : mode.edit_clip().events) {
        if (mode.selected_keys().contains({.tick = to_tick(event.time)})) {
            event.name = given.name;
        }
    }
}

// clang-format off
void add_pose_actions(AnimateActions& add) {
    add.group("Animate");
    add.with(Asks::nothing, "keys.set", "Set key", "K",
        "Keys the selected bones as they are at the playhead, or all if none is selected.",
        can_set_keys, set_keys_now);
    add.plain("pose.reset", "Reset pose", "Alt+R",
        "Keys the rest pose for the selected bones, or for all if none is selected.", has_tracks,
        reset_pose);
    add.plain("pose.mirror", "Mirror pose", "", "Swaps left and right in the pose at the playhead.",
        has_tracks, [](AnimateMode& mode) {
            mode.set_playing(false);
            mode.set_pose(mirrored_pose(mode.character.objects, mode.character.pose()), true);
        });
    add.plain("keys.paste_mirrored", "Paste mirrored", "Ctrl+Shift+V",
        "Pastes the copied keys or pose at the playhead, with left and right swapped.",
        [](AnimateMode& mode) { return can_pose(mode) && mode.can(Command::paste); },
        [](AnimateMode& mode) { mode.paste(true); });
    add.plain("clip.close_loop", "Close the loop", "", "Keys the first pose at the clip's end too.",
        has_tracks, [](AnimateMode& mode) { replace_keys(mode.edit_clip(), {}, loop_keys(*mode.clip())); });
    add.plain("pose.ik", "Inverse kinematics", "I",
        "While this is on, moving a hand or a foot bends its limb.", can_pose,
        [](AnimateMode& mode) {
            mode.uses_ik = !mode.uses_ik;
            mode.character.redraw();
        },
        [](AnimateMode& mode) { return mode.uses_ik; });
    add.with(Asks::never, "pose.set", "Pose", "",
        "Keys the newest selected node's transform, relative to its parent, or its morph weights.",
        [](AnimateMode& mode) { return can_pose(mode) && has_active_node(mode); }, set_node_pose);
    add.with(Asks::never, "pose.get", "Get the pose", "",
        "Returns the newest selected node's pose, and its position in the model.", has_active_node,
        get_node_pose).is_query = true;
}

void add_key_actions(AnimateActions& add) {
    add.group("Animate/Keys");
    add.plain("keys.smooth", "Smooth", "", "Makes the selected keys' tracks ease from key to key.",
        has_chosen_keys, [](AnimateMode& mode) { interpolate(mode, Interpolation::cubic_spline); });
    add.plain("keys.linear", "Linear", "", "Makes the selected keys' tracks go straight from key to key.",
        has_chosen_keys, [](AnimateMode& mode) { interpolate(mode, Interpolation::linear); });
    add.plain("keys.step", "Step", "", "Makes the selected keys' tracks hold each key until the next.",
        has_chosen_keys, [](AnimateMode& mode) { interpolate(mode, Interpolation::step); });
    add.group("Animate/Keys");
    add.with(Asks::parameters, "keys.move", "Move keys", "",
        "Moves the selected keys in time, or copies of them.", has_chosen,
        +[](AnimateMode& mode, const MoveKeyArguments& given) {
            mode.retime_keys(1.0F, given.seconds, given.copy);
        });
    add.with(Asks::parameters, "keys.stretch", "Stretch keys", "",
        "Spreads the selected keys out from the first of them.", has_chosen_span,
        +[](AnimateMode& mode, const StretchArguments& given) {
            const float first = to_seconds(tick_range(mode.selected_keys()).first);
            mode.retime_keys(given.factor, first * (1.0F - given.factor));
        });
    add.plain("keys.reverse", "Reverse keys", "", "Mirrors the selected keys in time.", has_chosen_span,
        [](AnimateMode& mode) {
            const auto [first, last] = tick_range(mode.selected_keys());
            mode.retime_keys(-1.0F, to_seconds(first + last));
        });
    add.plain("keys.mirror", "Mirror keys", "", "Gives the selected keys to the bones of the other side.",
        has_chosen_keys, [](AnimateMode& mode) { mode.mirror_keys(); });
    add.with(Asks::never, "keys.select", "Select keys", "",
        "Selects the keys and events between two times, or one node's keys, and returns how many.",
        can_edit_clip, select_keys_in);
    add.group("Animate");
    add.with(Asks::parameters, "event.add", "Add event", "",
        "Marks the playhead's time as a moment that a game hears of, such as a footstep.",
        can_edit_clip, add_event, [](AnimateMode& mode, AnimationName& given) {
            given.name = mode.clip()->events.empty() ? "Step" : mode.clip()->events.back().name;
        });
    add.with(Asks::parameters, "event.rename", "Rename event", "", "Renames the selected events.",
        has_chosen_event, rename_events, [](AnimateMode& mode, AnimationName& given) {
            given.name = copy_keys(*mode.clip(), mode.selected_keys()).events.at(0).name;
        });
}
// clang-format on

}  // namespace

void add_keying_actions(AnimateActions& add) {
    add_pose_actions(add);
    add_key_actions(add);
}

}  // namespace xeditor
