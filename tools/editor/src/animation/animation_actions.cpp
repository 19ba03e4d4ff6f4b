#include <xcore/fields/fields.hpp>
#include <xworld/components/identity.hpp>

#include "animation/animate_mode.hpp"
#include "animation/posing.hpp"
#include "character/character_document.hpp"
#include "core/session.hpp"

#include <algorithm>

namespace xeditor {
namespace {

using xanim::Interpolation;
using xanim::Property;
using xcore::FieldTable;
using xcore::Value;

struct NameArguments {
    std::string name{};
};
struct ClipArguments {
    Object clip{};
};
struct LengthArguments {
    float seconds = 1.0F;
    bool stretch_keys = true;
};
struct TimeArguments {
    float seconds = 0.0F;
};
struct RateArguments {
    int frames_per_second = 30;
};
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
struct LayerArguments {
    std::vector<PreviewLayer> layers{};
};

void describe(FieldTable<NameArguments>& table) {
    table.field("name", &NameArguments::name);
}
void describe(FieldTable<ClipArguments>& table) {
    table.field("clip", &ClipArguments::clip);
}
void describe(FieldTable<LengthArguments>& table) {
    table.field("seconds", &LengthArguments::seconds, {.min = 0.01, .max = max_clip_seconds})
        .field("stretch_keys", &LengthArguments::stretch_keys);
}
void describe(FieldTable<TimeArguments>& table) {
    table.field("seconds", &TimeArguments::seconds, {.min = 0, .max = max_clip_seconds});
}
void describe(FieldTable<RateArguments>& table) {
    table.field("frames_per_second", &RateArguments::frames_per_second, {.min = 1, .max = 240});
}
void describe(FieldTable<SetKeyArguments>& table) {
    table.field("position", &SetKeyArguments::position)
        .field("rotation", &SetKeyArguments::rotation)
        .field("scale", &SetKeyArguments::scale);
}
void describe(FieldTable<SelectKeyArguments>& table) {
    table.field("from", &SelectKeyArguments::from, {.min = 0, .max = max_clip_seconds})
        .field("to", &SelectKeyArguments::to, {.min = 0, .max = max_clip_seconds})
        .field("node", &SelectKeyArguments::node)
        .field("add", &SelectKeyArguments::add);
}
void describe(FieldTable<MoveKeyArguments>& table) {
    table
        .field("seconds", &MoveKeyArguments::seconds,
               {.min = -max_clip_seconds, .max = max_clip_seconds})
        .field("copy", &MoveKeyArguments::copy);
}
void describe(FieldTable<StretchArguments>& table) {
    table.field("factor", &StretchArguments::factor, {.min = 0.01, .max = 100});
}
void describe(FieldTable<PoseArguments>& table) {
    table.field("position", &PoseArguments::position, {.min = -1e6, .max = 1e6})
        .field("rotation", &PoseArguments::rotation)
        .field("scale", &PoseArguments::scale,
               {.min = -1e4, .max = 1e4, .hint = xcore::FieldHint::scale})
        .field("morphs", &PoseArguments::morphs, {.min = -100, .max = 100});
}
void describe(FieldTable<LayerArguments>& table) {
    table.field("layers", &LayerArguments::layers);
}

// When an action is enabled.

bool is_always(AnimateMode& /*mode*/) {
    return true;
}
bool has_a_clip(AnimateMode& mode) {
    return mode.clip() != nullptr;
}
bool is_animating(AnimateMode& mode) {
    return mode.character.mode_kind() == ModeKind::animate;
}
bool can_play(AnimateMode& mode) {
    return is_animating(mode) && has_a_clip(mode);
}
bool can_pose(AnimateMode& mode) {
    return is_animating(mode) && !mode.is_previewing();
}
bool can_edit_clip(AnimateMode& mode) {
    return can_pose(mode) && has_a_clip(mode);
}
bool has_tracks(AnimateMode& mode) {
    return can_edit_clip(mode) && !mode.clip()->tracks.empty();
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

// What they do.

void choose_clip(AnimateMode& mode, Object clip) {
    CharacterDocument& character = mode.character;
    if (character.objects.find<const Clip>(clip) == nullptr) {
        xcore::reject("'", node_name(character.objects, clip), "' is not a clip");
    }
    character.set_mode(ModeKind::animate);
    if (character.objects.find<const Clip>(character.active()) != nullptr) {
        character.select(clip);
    }
    mode.show_clip(clip);
    if (mode.is_previewing() && !mode.preview.layers.empty()) {
        mode.preview.layers[0].clip = clip;
    }
}

void step_clip(AnimateMode& mode, std::ptrdiff_t by) {
    const std::vector<Object> clips = clips_in(mode.character.objects);
    const std::ptrdiff_t at = std::ranges::find(clips, mode.clip_object()) - clips.begin();
    choose_clip(mode, clips[static_cast<std::size_t>(at + by + std::ssize(clips)) % clips.size()]);
}

Value new_clip(AnimateMode& mode, const NameArguments& given) {
    const Object clip = mode.add_clip(given.name.empty() ? "Clip" : given.name, {});
    mode.set_previewing(false);
    choose_clip(mode, clip);
    return result_of(mode.character, clip);
}

Value rename_clip(AnimateMode& mode, const NameArguments& given) {
    xgame::Objects& objects = mode.character.objects;
    if (given.name.empty()) {
        xcore::reject("a clip needs a name");
    }
    for (const Object other : clips_in(objects)) {
        if (other != mode.clip_object() && node_name(objects, other) == given.name) {
            xcore::reject("another clip is called '", given.name, "'");
        }
    }
    objects.add(mode.clip_object(), xworld::Name{given.name});
    return {};
}

Value set_clip_length(AnimateMode& mode, const LengthArguments& given) {
    const KeySet all = mode.keys();
    Clip& clip = mode.edit_clip();
    const float seconds = to_seconds(to_tick(given.seconds));
    if (given.stretch_keys && clip.duration > 0.0F) {
        Clip excerpt = copy_keys(clip, all);
        retime(excerpt, seconds / std::max(clip.duration, last_time(clip)), 0.0F);
        replace_keys(clip, all, excerpt);
    } else if (to_tick(seconds) < to_tick(last_time(clip))) {
        xcore::reject("the clip has a key at ", last_time(clip),
                      " s; stretch the keys, or delete those past the new end");
    }
    clip.duration = std::max(seconds, last_time(clip));
    return {};
}

Value set_keys_now(AnimateMode& mode, const SetKeyArguments& given) {
    std::vector<Property> properties{Property::position, Property::rotation, Property::scale,
                                     Property::morph_weight};
    const std::array wanted{given.position, given.rotation, given.scale, true};
    std::erase_if(properties,
                  [&](Property one) { return !wanted.at(static_cast<std::size_t>(one)); });
    mode.set_keys(mode.character.selected_nodes(), properties);
    return {};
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

void step_key(AnimateMode& mode, KeyTick direction) {
    const std::vector<Object> nodes = mode.character.selected_nodes();
    const auto is_chosen = [&](const KeyId& key) { return mode.character.is_selected(key.node); };
    const bool takes_all = nodes.empty() || std::ranges::none_of(mode.keys(), is_chosen);
    const KeyTick now = to_tick(mode.time());
    KeyTick nearest = 0;
    for (const KeyId& key : mode.keys()) {
        const KeyTick ahead = (key.tick - now) * direction;
        if (ahead > 0 && (nearest == 0 || ahead < nearest) && (takes_all || is_chosen(key))) {
            nearest = ahead;
        }
    }
    mode.seek(to_seconds(now + nearest * direction));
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

Value set_node_pose(AnimateMode& mode, const PoseArguments& given) {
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
    return {};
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

Value add_event(AnimateMode& mode, const NameArguments& given) {
    mode.set_playing(false);
    replace_keys(mode.edit_clip(), {},
                 {.events = {{given.name.empty() ? "Event" : given.name, mode.time()}}});
    mode.select_keys({KeyId{.tick = to_tick(mode.time())}});
    return {};
}

Value rename_events(AnimateMode& mode, const NameArguments& given) {
    if (given.name.empty()) {
        xcore::reject("an event needs a name");
    }
    for (xanim::Event& event : mode.edit_clip().events) {
        if (mode.selected_keys().contains({.tick = to_tick(event.time)})) {
            event.name = given.name;
        }
    }
    return {};
}

Value set_layers(AnimateMode& mode, const LayerArguments& given) {
    if (given.layers.size() > Preview::max_layers) {
        xcore::reject("the preview has at most ", Preview::max_layers, " layers");
    }
    const xgame::Objects& objects = mode.character.objects;
    for (const PreviewLayer& layer : given.layers) {
        for (const Object clip : {layer.clip, layer.blend_with}) {
            if (clip && objects.find<Clip>(clip) == nullptr) {
                xcore::reject("'", node_name(objects, clip), "' is not a clip");
            }
        }
    }
    mode.set_previewing(true);
    mode.preview.layers = given.layers;
    mode.advance_preview(0.0F);
    return {};
}

Value step_preview(AnimateMode& mode, const TimeArguments& given) {
    const std::vector<std::string> names = mode.advance_preview(given.seconds);
    return Value::List(names.begin(), names.end());
}

// Adding them.

AnimateMode& mode_in(Document* document) {
    return AnimateMode::of(static_cast<CharacterDocument&>(*document));
}

using ModeTest = bool (*)(AnimateMode&);

class ActionAdder {
public:
    explicit ActionAdder(Session& session) : session_(session) {}

    // The actions that follow go into this menu, after a line.
    void group(const char* menu) {
        menu_ = menu;
        starts_group_ = true;
    }

    Action& plain(const char* name, const char* label, const char* shortcut, const char* summary,
                  ModeTest enabled, void (*run)(AnimateMode&), ModeTest checked = nullptr) {
        Action& action = add({name, label, menu_, shortcut, summary}, enabled);
        action.run = [run](Document* front, xcore::ConstAnyRef /*given*/) {
            run(mode_in(front));
            return Value();
        };
        if (checked != nullptr) {
            action.checked = [checked](Document* front) { return checked(mode_in(front)); };
        }
        return action;
    }

    template <typename Arguments>
    Action& with(Asks asks, const char* name, const char* label, const char* shortcut,
                 const char* summary, ModeTest enabled,
                 Value (*run)(AnimateMode&, const Arguments&),
                 std::type_identity_t<void (*)(AnimateMode&, Arguments&)> suggest = nullptr) {
        Action& action =
            add({name, label, asks == Asks::never ? "" : menu_, shortcut, summary, asks}, enabled);
        action.parameters = &xcore::type_of<Arguments>();
        action.run = [run](Document* front, xcore::ConstAnyRef given) {
            return run(mode_in(front), *static_cast<const Arguments*>(given.data));
        };
        if (suggest != nullptr) {
            action.suggest = [suggest](Document* front, xcore::AnyRef given) {
                suggest(mode_in(front), *static_cast<Arguments*>(given.data));
            };
        }
        return action;
    }

private:
    Action& add(ActionInfo info, ModeTest enabled) {
        info.starts_group = std::exchange(starts_group_, false);
        Action action = detail::action_for<CharacterDocument>(std::move(info), nullptr);
        action.enabled = [enabled](Document* front) { return enabled(mode_in(front)); };
        return session_.add_action(std::move(action));
    }

    Session& session_;
    const char* menu_ = "";
    bool starts_group_ = false;
};

// clang-format off
void add_clip_actions(ActionAdder& add) {
    add.group("Animate/Clip");
    add.with(Asks::parameters, "clip.new", "New clip", "", "Adds an empty clip of one second.",
        is_always, new_clip, [](AnimateMode& mode, NameArguments& given) {
            given.name = unused_node_name(mode.character.objects, "Clip");
        });
    add.plain("clip.duplicate", "Duplicate clip", "", "Adds a copy of the clip.", can_edit_clip,
        [](AnimateMode& mode) {
            choose_clip(mode, mode.add_clip(node_name(mode.character.objects, mode.clip_object()),
                                            *mode.clip()));
        });
    add.with(Asks::parameters, "clip.rename", "Rename clip", "", "Sets the name that games play it by.",
        can_edit_clip, rename_clip, [](AnimateMode& mode, NameArguments& given) {
            given.name = node_name(mode.character.objects, mode.clip_object());
        });
    add.with(Asks::parameters, "clip.length", "Clip length", "",
        "Makes the clip longer or shorter, and stretches its keys if asked to.", can_edit_clip,
        set_clip_length, [](AnimateMode& mode, LengthArguments& given) {
            given.seconds = std::max(mode.clip()->duration, 0.02F);
        });
    add.plain("clip.delete", "Delete clip", "", "Deletes the clip with all its keys.", can_edit_clip,
        [](AnimateMode& mode) { mode.character.objects.kill(mode.clip_object()); });
    add.group("Animate/Clip");
    add.plain("clip.previous", "Previous clip", "PageUp", "Shows the clip before this one.", can_play,
        [](AnimateMode& mode) { step_clip(mode, -1); });
    add.plain("clip.next", "Next clip", "PageDown", "Shows the clip after this one.", can_play,
        [](AnimateMode& mode) { step_clip(mode, 1); });
    add.with<ClipArguments>(Asks::never, "clip.select", "Show clip", "",
        "Shows a clip in the Animate mode.", has_a_clip, [](AnimateMode& mode, const ClipArguments& given) {
            choose_clip(mode, given.clip ? given.clip : mode.clip_object());
            return Value();
        });
}

void add_playing_actions(ActionAdder& add) {
    add.group("Animate/Playhead");
    add.plain("timeline.first", "Go to the start", "Home", "Moves the playhead to the first frame.",
        can_edit_clip, [](AnimateMode& mode) { mode.seek(0.0F); });
    add.plain("timeline.last", "Go to the end", "End", "Moves the playhead to the clip's end.",
        can_edit_clip, [](AnimateMode& mode) { mode.seek(mode.clip()->duration); });
    add.plain("timeline.previous_frame", "Previous frame", "Left", "Moves the playhead back a frame.",
        can_edit_clip, [](AnimateMode& mode) { mode.seek(mode.time_of(mode.frame_at(mode.time()) - 1)); });
    add.plain("timeline.next_frame", "Next frame", "Right", "Moves the playhead on a frame.",
        can_edit_clip, [](AnimateMode& mode) { mode.seek(mode.time_of(mode.frame_at(mode.time()) + 1)); });
    add.plain("timeline.previous_key", "Previous key", "Shift+Left",
        "Moves the playhead back to a key of the selected bones.", has_tracks,
        [](AnimateMode& mode) { step_key(mode, -1); });
    add.plain("timeline.next_key", "Next key", "Shift+Right",
        "Moves the playhead on to a key of the selected bones.", has_tracks,
        [](AnimateMode& mode) { step_key(mode, 1); });
    add.with<TimeArguments>(Asks::never, "timeline.seek", "Go to a time", "", "Moves the playhead.",
        can_pose, [](AnimateMode& mode, const TimeArguments& given) {
            mode.seek(given.seconds);
            return Value();
        });
    add.with<RateArguments>(Asks::parameters, "timeline.frame_rate", "Frame rate", "",
        "Sets the frames that the playhead and keys snap to. It moves no key.", can_pose,
        [](AnimateMode& mode, const RateArguments& given) {
            mode.frame_rate = given.frames_per_second;
            return Value();
        },
        [](AnimateMode& mode, RateArguments& given) { given.frames_per_second = mode.frame_rate; });
    add.group("Animate");
    add.plain("timeline.play", "Play", "Space", "Plays or pauses the clip.", can_play,
        [](AnimateMode& mode) { mode.set_playing(!mode.is_playing()); },
        [](AnimateMode& mode) { return mode.is_playing(); });
    add.plain("timeline.loop", "Repeat", "", "Says whether playing starts again at the clip's end.",
        can_pose, [](AnimateMode& mode) { mode.loops = !mode.loops; },
        [](AnimateMode& mode) { return mode.loops; });
    add.plain("preview.toggle", "Preview in the Animux", "",
        "Tries fades, blends and layers of the clips as a game would play them.", can_play,
        [](AnimateMode& mode) { mode.set_previewing(!mode.is_previewing()); },
        [](AnimateMode& mode) { return mode.is_previewing(); });
    add.with(Asks::never, "preview.layers", "Set the preview's layers", "",
        "Starts the preview with these layers, the lowest first.", can_play, set_layers);
    add.with(Asks::never, "preview.advance", "Advance the preview", "",
        "Moves the preview on, and returns the names of the events that it reaches.",
        [](AnimateMode& mode) { return mode.is_previewing(); }, step_preview);
}

void add_pose_actions(ActionAdder& add) {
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

void add_key_actions(ActionAdder& add) {
    add.group("Animate/Keys");
    add.plain("keys.smooth", "Smooth", "", "Makes the selected keys' tracks ease from key to key.",
        has_chosen_keys, [](AnimateMode& mode) { interpolate(mode, Interpolation::cubic_spline); });
    add.plain("keys.linear", "Linear", "", "Makes the selected keys' tracks go straight from key to key.",
        has_chosen_keys, [](AnimateMode& mode) { interpolate(mode, Interpolation::linear); });
    add.plain("keys.step", "Step", "", "Makes the selected keys' tracks hold each key until the next.",
        has_chosen_keys, [](AnimateMode& mode) { interpolate(mode, Interpolation::step); });
    add.group("Animate/Keys");
    add.with<MoveKeyArguments>(Asks::parameters, "keys.move", "Move keys", "",
        "Moves the selected keys in time, or copies of them.", has_chosen,
        [](AnimateMode& mode, const MoveKeyArguments& given) {
            mode.retime_keys(1.0F, given.seconds, given.copy);
            return Value();
        });
    add.with<StretchArguments>(Asks::parameters, "keys.stretch", "Stretch keys", "",
        "Spreads the selected keys out from the first of them.", has_chosen_span,
        [](AnimateMode& mode, const StretchArguments& given) {
            const float first = to_seconds(tick_range(mode.selected_keys()).first);
            mode.retime_keys(given.factor, first * (1.0F - given.factor));
            return Value();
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
        can_edit_clip, add_event, [](AnimateMode& mode, NameArguments& given) {
            given.name = mode.clip()->events.empty() ? "Step" : mode.clip()->events.back().name;
        });
    add.with(Asks::parameters, "event.rename", "Rename event", "", "Renames the selected events.",
        has_chosen_event, rename_events, [](AnimateMode& mode, NameArguments& given) {
            given.name = copy_keys(*mode.clip(), mode.selected_keys()).events.at(0).name;
        });
}
// clang-format on

}  // namespace

void add_animation(Session& session) {
    ActionAdder add(session);
    add_clip_actions(add);
    add_playing_actions(add);
    add_pose_actions(add);
    add_key_actions(add);
}

}  // namespace xeditor
