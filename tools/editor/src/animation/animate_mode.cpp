#include "animation/animate_mode.hpp"

#include <xworld/components/identity.hpp>

#include "animation/posing.hpp"
#include "animation/timeline_panel.hpp"
#include "character/character_document.hpp"
#include "core/session.hpp"
#include "widgets/controls.hpp"

#include <algorithm>

namespace xeditor {

AnimateMode& AnimateMode::of(CharacterDocument& character) {
    auto& mode = static_cast<AnimateMode&>(character.mode(ModeKind::animate));
    mode.follow_selection();
    return mode;
}

void AnimateMode::follow_selection() {
    if (std::ranges::equal(character.selection(), seen_selection_)) {
        return;
    }
    seen_selection_.assign(character.selection().begin(), character.selection().end());
    select_keys({});
    keys_have_focus_ = false;
    if (character.objects.find<const Clip>(character.active()) != nullptr) {
        show_clip(character.active());
    }
}

Object AnimateMode::clip_object() const {
    const Object object = character.objects.with_id(clip_);
    return character.objects.find<const Clip>(object) != nullptr ? object : Object{};
}

const Clip* AnimateMode::clip() const {
    return character.objects.find<const Clip>(clip_object());
}

Clip& AnimateMode::edit_clip() {
    if (clip() == nullptr) {
        const float was = time_;
        add_clip("Clip", {});
        time_ = was;
    }
    ++choices_;
    return character.objects.get<Clip>(clip_object());
}

Object AnimateMode::add_clip(std::string_view name, Clip clip) {
    const Object object = character.objects.spawn(
        xworld::Name{unused_node_name(character.objects, name)}, std::move(clip));
    show_clip(object);
    return object;
}

void AnimateMode::show_clip(Object object) {
    if (object == clip_object()) {
        return;
    }
    clip_ = character.objects.id_of(object);
    frame_rate = guess_frame_rate(character.objects.get<const Clip>(object), frame_rate);
    time_ = 0.0F;
    selected_keys_.clear();
    ++choices_;
    character.redraw();
}

void AnimateMode::seek(float seconds) {
    time_ = to_seconds(to_tick(std::clamp(seconds, 0.0F, max_clip_seconds)));
    is_playing_ = false;
    character.redraw();
}

float AnimateMode::snapped(float seconds) const {
    return time_of(frame_at(seconds));
}

int AnimateMode::frame_at(float seconds) const {
    return static_cast<int>(
        std::lround(std::clamp(seconds, -1e6F, 1e6F) * static_cast<float>(frame_rate)));
}

float AnimateMode::time_of(int frame) const {
    return static_cast<float>(frame) / static_cast<float>(frame_rate);
}

void AnimateMode::set_playing(bool plays) {
    if (is_playing_ && !plays) {
        seek(snapped(time_));
    } else if (plays && clip() != nullptr && time_ >= clip()->duration) {
        seek(0.0F);
    }
    is_playing_ = plays;
}

const KeySet& AnimateMode::keys() {
    if (std::exchange(keys_revision_, sheet_revision()) != sheet_revision()) {
        keys_ = clip() != nullptr ? keys_of(*clip(), character.objects) : KeySet();
    }
    return keys_;
}

void AnimateMode::select_keys(KeySet chosen) {
    selected_keys_ = std::move(chosen);
    keys_have_focus_ = true;
    ++choices_;
}

std::uint64_t AnimateMode::sheet_revision() const {
    return character.revision() + character.selection_revision() + choices_;
}

void AnimateMode::set_previewing(bool previews) {
    set_playing(false);
    if (previews && preview.layers.empty()) {
        preview.layers.emplace_back();
    }
    if (previews && !is_previewing_ && preview.layers.size() == 1) {
        preview.layers[0].clip = clip_object();
    }
    if (previews) {
        advance_preview(0.0F);
    }
    is_previewing_ = is_playing_ = previews;
    character.redraw();
}

std::vector<std::string> AnimateMode::advance_preview(float seconds) {
    // If the Animux refuses a clip, the preview ends rather than fail in every frame.
    const bool was_previewing = std::exchange(is_previewing_, false);
    std::vector<std::string> names =
        preview.advance(character.objects, character.revision(), seconds);
    is_previewing_ = was_previewing;
    std::erase_if(fired, [&](auto& event) { return (event.second += seconds) > 1.0F; });
    for (std::size_t index = 0; index < std::min<std::size_t>(names.size(), 8); ++index) {
        fired.emplace_back(names[index], 0.0F);
    }
    character.redraw();
    return names;
}

void AnimateMode::leave() {
    set_previewing(false);
}

void AnimateMode::pose(NodePose& shown) {
    follow_selection();
    if (is_previewing_) {
        preview.apply(shown);
    } else if (clip() != nullptr) {
        sample_clip(*clip(), time_, shown);
    }
}

void AnimateMode::update(PanelContext& context) {
    follow_selection();
    const bool is_present = character.mode_kind() == ModeKind::animate;
    const bool has_changed = std::exchange(was_present_, is_present) != is_present;
    collapses_timeline = has_changed && !is_present;
    if (has_changed && is_present) {
        character.session.request("panel.open", xcore::Value::Map{{"kind", "Timeline"}});
    }
    if (saw_move_tool_ != (character.tool == Tool::move)) {
        saw_move_tool_ = !saw_move_tool_;
        character.redraw();  // The handle of inverse kinematics may be at the bone's other end.
    }
    is_playing_ = is_playing_ && clip() != nullptr;
    if (!is_playing_) {
        return;
    }
    context.wants_next_frame = true;
    const float seconds = std::min(context.seconds, 0.25F);
    if (is_previewing_) {
        advance_preview(seconds);
        return;
    }
    const float duration = clip()->duration;
    time_ += seconds;
    if (time_ >= duration && !loops) {
        seek(duration);
    } else if (time_ >= duration) {
        time_ = duration > 0.0F ? std::fmod(time_, duration) : 0.0F;
    }
    character.redraw();
}

void AnimateMode::after_change() {
    // Undo and redo show the clip that they change.
    const History& history = character.history();
    const std::size_t was = std::exchange(seen_step_, history.position());
    const std::size_t step = std::min(was, seen_step_);
    if (was != seen_step_ && step < history.steps().size() &&
        history.steps()[step].changes.size() == 1) {
        const Object changed = character.objects.with_id(history.steps()[step].changes[0].object);
        if (history.steps()[step].changes[0].type == &xcore::type_of<Clip>() &&
            character.objects.find<const Clip>(changed) != nullptr) {
            show_clip(changed);
        }
    }
    if (clip() == nullptr) {
        // The next clip takes the place of one that has gone.
        const std::vector<Object> clips = clips_in(character.objects);
        const auto next = std::ranges::find_if(
            clips, [&](Object each) { return character.objects.id_of(each) > clip_; });
        if (!clips.empty()) {
            show_clip(next != clips.end() ? *next : clips.back());
        }
    }
    std::erase_if(selected_keys_, [this](const KeyId& key) { return !keys().contains(key); });
    if (is_previewing_ && clip() == nullptr) {
        set_previewing(false);
    } else if (is_previewing_) {
        advance_preview(0.0F);
    }
}

std::vector<PanelKind> AnimateMode::panel_kinds() {
    return {timeline_panel(character)};
}

std::vector<Object> AnimateMode::posable_nodes() const {
    std::vector<Object> nodes = character.selected_nodes();
    std::erase_if(nodes,
                  [&](Object node) { return character.objects.find<const Skin>(node) != nullptr; });
    return nodes;
}

bool AnimateMode::can_transform(TransformKind /*kind*/) {
    return !is_previewing_ && !posable_nodes().empty();
}

Pivot AnimateMode::pivot() {
    const NodePose shown = character.pose();
    const Object node = posable_nodes().back();
    const bool reaches = uses_ik && character.tool == Tool::move;
    const Reach reach = reaches ? reach_of(character.objects, shown, node) : Reach{};
    return {handle_of(character.objects, shown, node, reach),
            xcore::to_transform(shown.matrix(node)).rotation};
}

TransformFunction AnimateMode::start_transform(TransformKind /*kind*/) {
    set_playing(false);
    select_keys({});
    keys_have_focus_ = false;
    const NodePose start = character.pose();
    const std::vector<Object> chosen = posable_nodes();
    std::vector<std::pair<Object, Reach>> handles;
    for (const Object node : chosen) {
        // One that is below another goes with that.
        if (std::ranges::none_of(chosen,
                                 [&](Object other) { return start.is_below(node, other); })) {
            handles.emplace_back(node,
                                 uses_ik ? reach_of(character.objects, start, node) : Reach{});
        }
    }
    return [this, start, handles,
            before = clip() != nullptr ? *clip() : Clip{}](const TransformDelta& delta) {
        NodePose wanted = start;
        for (const auto& [node, reach] : handles) {
            pose_node(character.objects, wanted, node, delta, reach);
        }
        edit_clip() = before;
        set_pose(wanted);
    };
}

void AnimateMode::draw_in_scene(Sketch& sketch) {
    if (!is_previewing_) {
        Mode::draw_in_scene(sketch);
    }
}

void AnimateMode::click(const Pointer& pointer) {
    select_keys({});
    keys_have_focus_ = false;
    Mode::click(pointer);
}

std::vector<std::string> AnimateMode::context_menu() {
    return {"keys.set",  "pose.reset", "pose.mirror",        "",
            "edit.copy", "edit.paste", "keys.paste_mirrored"};
}

void AnimateMode::draw_toolbar(PanelContext& /*context*/) {
    tool_button(character.session, "pose.ik", Icon::ik, "IK");
    tool_button(character.session, "keys.set", Icon::key, "Set key");
    tool_button(character.session, "pose.mirror", Icon::mirror, "Mirror pose");
    tool_button(character.session, "pose.reset", Icon::undo, "Reset");
}

std::string AnimateMode::hint() {
    if (is_previewing_) {
        return "The Animux plays the clips as a game would. Click Animux again to go on editing.";
    }
    if (!selected_keys_.empty()) {
        return "Drag the keys to move them, or with Alt to copy them. A right click offers more.";
    }
    if (posable_nodes().empty()) {
        return "Click a bone to pose it, and drag in the timeline's ruler to choose the frame.";
    }
    const bool reaches = uses_ik && character.tool == Tool::move;
    return xcore::concat("Drag a handle to set a key at frame ", frame_at(time_), ".",
                         reaches ? " With IK, moving a hand or a foot bends its limb." : "");
}

}  // namespace xeditor
