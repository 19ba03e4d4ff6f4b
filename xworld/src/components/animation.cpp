#include <xworld/components/animation.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {
namespace {

template <typename T>
void add_playback_fields(xcore::FieldTable<T>& table) {
    table.field("clip", &Playback::clip)
        .field("mode", &Playback::mode)
        .field("speed", &Playback::speed, {.min = -1e6, .max = 1e6})
        .field("time", &Playback::time, {.min = 0})
        .field("started", &Playback::started, {.edited = false})
        .field("finished", &Playback::finished, {.edited = false});
}

template <typename T>
void add_layer_fields(xcore::FieldTable<T>& table) {
    const xcore::FieldOptions running{.edited = false};
    add_playback_fields(table);
    table.field("blend", &AnimationLayer::blend)
        .field("parameter", &AnimationLayer::parameter)
        .field("follows_speed", &AnimationLayer::follows_speed)
        .field("mask", &AnimationLayer::mask)
        .field("weight", &AnimationLayer::weight, {.min = 0, .max = 1})
        .field("phase", &AnimationLayer::phase, running)
        .field("previous", &AnimationLayer::previous, running)
        .field("resumed", &AnimationLayer::resumed, {.edited = false})
        .field("fade", &AnimationLayer::fade, running)
        .field("fade_left", &AnimationLayer::fade_left, running);
}

}  // namespace

void AnimationLayer::play(std::string_view name, const PlayOptions& options) {
    if (!std::isfinite(options.speed) || !std::isfinite(options.fade) || options.fade < 0.0F) {
        xcore::reject("cannot play '", name, "' with the speed ", options.speed, " and the fade ",
                      options.fade);
    }
    if (name == clip && (name.empty() || (mode == options.mode && mode == PlayMode::loop))) {
        speed = options.speed;
        return;
    }
    Playback next{.clip = std::string(name), .mode = options.mode, .speed = options.speed};
    Playback& current = *this;
    if (options.mode != PlayMode::once) {
        resumed = {};
    } else if (mode != PlayMode::once) {
        resumed = mode == PlayMode::loop ? current : Playback();
    }
    // Of a fade that is interrupted, the side that shows more is kept.
    if (2 * fade_left <= fade) {
        previous = std::move(current);
    }
    current = std::move(next);
    fade = options.fade;
    fade_left = options.fade;
}

void describe(xcore::FieldTable<PlayMode>& table) {
    table.name("play_mode").values({"loop", "hold", "once"});
}

void describe(xcore::FieldTable<Playback>& table) {
    add_playback_fields(table.name("playback"));
}

void describe(xcore::FieldTable<BlendClip>& table) {
    table.name("blend_clip").field("clip", &BlendClip::clip).field("at", &BlendClip::at);
}

void describe(xcore::FieldTable<AnimationLayer>& table) {
    add_layer_fields(table.name("animation_layer"));
}

void describe(xcore::FieldTable<Animation>& table) {
    add_layer_fields(table.name("animation").cost(32));
    table.field("layers", &Animation::layers);
    detail::replicate_all(table);
}

}  // namespace xworld
