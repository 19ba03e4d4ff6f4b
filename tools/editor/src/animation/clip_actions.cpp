#include <xworld/components/identity.hpp>

#include "animation/animate_actions.hpp"

#include <algorithm>

namespace xeditor {
namespace {

using xcore::Value;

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
struct LayerArguments {
    std::vector<PreviewLayer> layers{};
};

void describe(xcore::FieldTable<ClipArguments>& table) {
    table.field("clip", &ClipArguments::clip);
}
void describe(xcore::FieldTable<LengthArguments>& table) {
    table.field("seconds", &LengthArguments::seconds, {.min = 0.01, .max = max_clip_seconds})
        .field("stretch_keys", &LengthArguments::stretch_keys);
}
void describe(xcore::FieldTable<TimeArguments>& table) {
    table.field("seconds", &TimeArguments::seconds, {.min = 0, .max = max_clip_seconds});
}
void describe(xcore::FieldTable<RateArguments>& table) {
    table.field("frames_per_second", &RateArguments::frames_per_second, {.min = 1, .max = 240});
}
void describe(xcore::FieldTable<LayerArguments>& table) {
    table.field("layers", &LayerArguments::layers);
}

bool has_a_clip(AnimateMode& mode) {
    return mode.clip() != nullptr;
}
bool can_play(AnimateMode& mode) {
    return is_animating(mode) && has_a_clip(mode);
}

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

Value new_clip(AnimateMode& mode, const AnimationName& given) {
    const Object clip = mode.add_clip(given.name.empty() ? "Clip" : given.name, {});
    mode.set_previewing(false);
    choose_clip(mode, clip);
    return result_of(mode.character, clip);
}

void rename_clip(AnimateMode& mode, const AnimationName& given) {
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
}

void set_clip_length(AnimateMode& mode, const LengthArguments& given) {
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

void set_layers(AnimateMode& mode, const LayerArguments& given) {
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
}

Value step_preview(AnimateMode& mode, const TimeArguments& given) {
    const std::vector<std::string> names = mode.advance_preview(given.seconds);
    return Value::List(names.begin(), names.end());
}

// clang-format off
void add_clip_actions(AnimateActions& add) {
    add.group("Animate/Clip");
    add.with(Asks::parameters, "clip.new", "New clip", "", "Adds an empty clip of one second.",
        nullptr, new_clip, [](AnimateMode& mode, AnimationName& given) {
            given.name = unused_node_name(mode.character.objects, "Clip");
        });
    add.plain("clip.duplicate", "Duplicate clip", "", "Adds a copy of the clip.", can_edit_clip,
        [](AnimateMode& mode) {
            choose_clip(mode, mode.add_clip(node_name(mode.character.objects, mode.clip_object()),
                                            *mode.clip()));
        });
    add.with(Asks::parameters, "clip.rename", "Rename clip", "", "Sets the name that games play it by.",
        can_edit_clip, rename_clip, [](AnimateMode& mode, AnimationName& given) {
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
    add.with(Asks::never, "clip.select", "Show clip", "",
        "Shows a clip in the Animate mode.", has_a_clip, +[](AnimateMode& mode, const ClipArguments& given) {
            choose_clip(mode, given.clip ? given.clip : mode.clip_object());
        });
}

void add_playing_actions(AnimateActions& add) {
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
    add.with(Asks::never, "timeline.seek", "Go to a time", "", "Moves the playhead.",
        can_pose, +[](AnimateMode& mode, const TimeArguments& given) {
            mode.seek(given.seconds);
        });
    add.with(Asks::parameters, "timeline.frame_rate", "Frame rate", "",
        "Sets the frames that the playhead and keys snap to. It moves no key.", can_pose,
        +[](AnimateMode& mode, const RateArguments& given) {
            mode.frame_rate = given.frames_per_second;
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
// clang-format on

}  // namespace

void add_animation(Session& session) {
    AnimateActions add(session);
    add_clip_actions(add);
    add_playing_actions(add);
    add_keying_actions(add);
}

}  // namespace xeditor
