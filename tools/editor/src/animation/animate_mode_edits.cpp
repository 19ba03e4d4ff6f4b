// What the Animate mode does to keys.

#include "animation/animate_mode.hpp"
#include "animation/mirror_tracks.hpp"
#include "animation/posing.hpp"
#include "character/character_document.hpp"

#include <algorithm>

namespace xeditor {

// glTF ignores the transform of a skinned mesh, so only its morph weights are keyed.
void AnimateMode::set_keys(std::vector<Object> nodes, std::span<const xanim::Property> properties) {
    set_playing(false);
    const xgame::Objects& objects = character.objects;
    const NodePose shown = character.pose();
    const auto moves = [&](Object node) {
        const auto first = keys().lower_bound({node});
        return objects.find<Bone>(node) != nullptr ||
               (first != keys().end() && first->node == node);
    };
    Clip excerpt;
    for (const PosedNode& node : shown.nodes()) {
        if (nodes.empty() ? !moves(node.object) : std::ranges::count(nodes, node.object) == 0) {
            continue;
        }
        for (const xanim::Property property : properties) {
            if (property == xanim::Property::morph_weight ||
                objects.find<Skin>(node.object) == nullptr) {
                add_key(excerpt, objects, node, property, time_);
            }
        }
    }
    if (!excerpt.tracks.empty()) {
        replace_keys(edit_clip(), {}, excerpt);
    }
}

void AnimateMode::set_pose(const NodePose& wanted, bool keys_every_track) {
    set_playing(false);
    key_pose(edit_clip(), character.objects, wanted, time_, keys_every_track);
}

void AnimateMode::retime_keys(float scale, float offset, bool copies) {
    Clip& edited = edit_clip();
    Clip excerpt = copy_keys(edited, selected_keys_);
    retime(excerpt, scale, offset);
    replace_keys(edited, copies ? KeySet() : selected_keys_, excerpt);
    select_keys(keys_of(excerpt, character.objects));
}

void AnimateMode::mirror_keys() {
    Clip& edited = edit_clip();
    Clip excerpt = copy_keys(edited, selected_keys_);
    mirror_tracks(excerpt, character.objects);
    replace_keys(edited, selected_keys_, excerpt);
    select_keys(keys_of(excerpt, character.objects));
}

void AnimateMode::copy() {
    if (selected_keys_.empty()) {
        clipboard_ = character.pose();
        return;
    }
    Clip excerpt = copy_keys(*clip(), selected_keys_);
    retime(excerpt, 1.0F, -to_seconds(tick_range(selected_keys_).first));
    clipboard_ = std::move(excerpt);
}

void AnimateMode::paste(bool is_mirrored) {
    set_playing(false);
    if (const auto* copied = std::get_if<NodePose>(&clipboard_)) {
        set_pose(is_mirrored ? mirrored_pose(character.objects, *copied) : *copied, true);
        return;
    }
    Clip excerpt = std::get<Clip>(clipboard_);
    retime(excerpt, 1.0F, time_);
    if (is_mirrored) {
        mirror_tracks(excerpt, character.objects);
    }
    insert_keys(edit_clip(), character.objects, excerpt);
    select_keys(keys_of(excerpt, character.objects));
}

KeySet AnimateMode::keys_to_delete() {
    KeySet doomed = selected_keys_;
    for (const Object node : keys_have_focus_ ? std::span<const Object>() : character.selection()) {
        for (auto key = keys().lower_bound({node}); key != keys().end() && key->node == node;
             ++key) {
            if (key->tick == to_tick(time_)) {
                doomed.insert(*key);
            }
        }
    }
    return doomed;
}

// Bones are never deleted or duplicated here, but a clip that was chosen in the Outliner is.
bool AnimateMode::can(Command command) {
    follow_selection();
    const bool has_clip_chosen =
        !keys_have_focus_ && clip() != nullptr && character.active() == clip_object();
    switch (command) {
    case Command::remove:
        return !is_previewing_ && (has_clip_chosen || !keys_to_delete().empty());
    case Command::duplicate:
        return !is_previewing_ && (has_clip_chosen || !selected_keys_.empty());
    case Command::copy:
        return !is_previewing_;
    case Command::paste:
        return !is_previewing_ && clipboard_.index() != 0;
    case Command::select_none:
        return !selected_keys_.empty() || Mode::can(command);
    default:
        return keys_have_focus_ || Mode::can(command);
    }
}

void AnimateMode::perform(Command command) {
    const bool has_clip_chosen = !keys_have_focus_ && character.active() == clip_object();
    if (command == Command::copy) {
        copy();
    } else if (command == Command::paste) {
        paste(false);
    } else if (command == Command::remove && has_clip_chosen) {
        for (const Object object : clips_in(character.objects)) {
            if (character.is_selected(object)) {
                character.objects.kill(object);
            }
        }
    } else if (command == Command::remove) {
        const KeySet doomed = keys_to_delete();
        replace_keys(edit_clip(), doomed, {});
    } else if (command == Command::duplicate && has_clip_chosen) {
        character.select(add_clip(node_name(character.objects, clip_object()), *clip()));
    } else if (command == Command::duplicate) {
        // The copies go to the playhead, or after the originals if it is on those.
        set_playing(false);
        const auto [first, last] = tick_range(selected_keys_);
        const KeyTick to = to_tick(time_) != first ? to_tick(time_) : last + to_tick(time_of(1));
        retime_keys(1.0F, to_seconds(to - first), true);
    } else if (command == Command::select_none && !selected_keys_.empty()) {
        select_keys({});
    } else if (command == Command::select_none || !keys_have_focus_) {
        Mode::perform(command);
    } else {
        KeySet chosen = keys();
        std::erase_if(chosen, [&](const KeyId& key) {
            return command == Command::select_invert && selected_keys_.contains(key);
        });
        select_keys(std::move(chosen));
    }
}

}  // namespace xeditor
