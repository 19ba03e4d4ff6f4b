// Mirrors `Emitter`.

#include <xworld/components/emitter.hpp>

#include "mirror.hpp"

namespace xworld::detail {
namespace {

// Each `replace` sets a preset's field if the component has a value for it.

template <typename To, typename From>
void replace(To& field, const std::optional<From>& value) {
    if (value) {
        field = static_cast<To>(*value);
    }
}

void replace(xgfx::RandomRange& field, const std::optional<glm::vec2>& value) {
    if (value) {
        field = {value->x, value->y};
    }
}

template <typename Value, typename Key>
void replace(xgfx::LifeCurve<Value>& field, const std::optional<std::vector<Key>>& keys) {
    if (keys) {
        field.clear();
        for (const Key& key : *keys) {
            field.push_back({key.at, key.value});
        }
    }
}

xgfx::EmitterDesc preset_desc(EmitterPreset preset) {
    switch (preset) {
    case EmitterPreset::fire:
        return xgfx::fire_emitter();
    case EmitterPreset::smoke:
        return xgfx::smoke_emitter();
    case EmitterPreset::sparks:
        return xgfx::spark_emitter();
    case EmitterPreset::plain:
        break;
    }
    return {};
}

xgfx::EmitterDesc emitter_desc(const Emitter& emitter, const mingl::Image& image) {
    xgfx::EmitterDesc desc = preset_desc(emitter.preset);
    replace(desc.rate, emitter.rate);
    for (const Burst& burst : emitter.bursts) {
        desc.bursts.push_back({burst.count, burst.time, burst.interval});
    }
    replace(desc.duration, emitter.duration);
    replace(desc.prewarm, emitter.prewarm);
    replace(desc.shape, emitter.shape);
    replace(desc.shape_size, emitter.shape_size);
    replace(desc.lifetime, emitter.lifetime);
    replace(desc.speed, emitter.speed);
    replace(desc.direction, emitter.direction);
    replace(desc.spread, emitter.spread);
    replace(desc.outward_speed, emitter.outward_speed);
    replace(desc.inherit_velocity, emitter.inherit_velocity);
    replace(desc.gravity, emitter.gravity);
    replace(desc.drag, emitter.drag);
    replace(desc.wind, emitter.wind);
    replace(desc.turbulence, emitter.turbulence);
    replace(desc.turbulence_size, emitter.turbulence_size);
    replace(desc.size, emitter.size);
    replace(desc.size_over_life, emitter.size_over_life);
    replace(desc.color, emitter.color);
    if (emitter.color || emitter.other_color) {
        desc.other_color = emitter.other_color;
    }
    replace(desc.color_over_life, emitter.color_over_life);
    replace(desc.angle, emitter.angle);
    replace(desc.spin, emitter.spin);
    replace(desc.sprite, emitter.sprite);
    desc.image = image;
    desc.sheet = {emitter.sheet.x, emitter.sheet.y, emitter.frames_per_second, emitter.random_frame,
                  emitter.frames};
    replace(desc.stretch, emitter.stretch);
    replace(desc.trail.seconds, emitter.trail_seconds);
    replace(desc.trail.segments, emitter.trail_segments);
    replace(desc.trail.width, emitter.trail_width);
    replace(desc.flat, emitter.flat);
    replace(desc.additive, emitter.additive);
    replace(desc.lit, emitter.lit);
    replace(desc.softness, emitter.softness);
    replace(desc.local_space, emitter.local_space);
    replace(desc.sort_offset, emitter.sort_offset);
    desc.seed = emitter.seed;
    return desc;
}

struct ShownEmitter {
    xgfx::Node node;
    bool is_emitting = true;
    bool skips_first_bursts = false;
    std::uint32_t burst_total = 0;
};

class EmitterMirror final : public MirrorOf<Emitter, ShownEmitter> {
public:
    using MirrorOf::MirrorOf;

    void update() override {
        if (context.occasion == Occasion::restore) {
            for (xgfx::Node& node : fading_) {
                remove_node(node);
            }
        }
        MirrorOf::update();
        std::erase_if(fading_, [this](xgfx::Node node) { return !scene.contains(node); });
    }

private:
    void show(Entry& entry, const Emitter& emitter) override {
        const mingl::Image image = context.need_image(emitter.image);
        if (context.is_waiting) {
            return;
        }
        const bool resumes = !entry.node && entry.is_restored;
        const bool starts = emitter.emitting && !entry.is_emitting;
        entry.skips_first_bursts = resumes || (entry.skips_first_bursts && !starts);

        xgfx::EmitterDesc desc = emitter_desc(emitter, image);
        if (entry.skips_first_bursts) {
            std::erase_if(desc.bursts, [](const xgfx::Burst& each) { return each.interval == 0; });
        }
        // After a load, a fire is burning already and an explosion is over.
        const bool is_on = emitter.emitting && !(resumes && desc.duration);
        desc.prewarm = is_on && (desc.prewarm || resumes);
        if (entry.node) {
            scene.set_emitter(entry.node, desc);
        } else {
            entry.node = scene.add_emitter(desc, {.parent = entry.anchor});
        }
        if (!is_on) {
            scene.stop_emitter(entry.node);
        } else if (starts) {
            scene.start_emitter(entry.node);
        }
        entry.is_emitting = emitter.emitting;

        const auto more = static_cast<std::int32_t>(
            emitter.burst_total - std::exchange(entry.burst_total, emitter.burst_total));
        if (more > 0 && !resumes) {
            scene.burst(entry.node, more);
        }
    }

    // Its particles live on, under a node that removes itself after them.
    void hide(Entry& entry) override {
        const Transform place = xcore::to_transform(scene.world_matrix(entry.anchor));
        if (!entry.node || context.occasion == Occasion::restore || !xcore::is_valid(place)) {
            remove_node(entry.node);
            return;
        }
        xgfx::EmitterDesc desc = scene.emitter(entry.node);
        desc.remove_when_done = true;
        scene.set_emitter(entry.node, desc);
        scene.stop_emitter(entry.node);
        scene.set_parent(entry.node, {});
        scene.set_transform(entry.node, place);
        fading_.push_back(entry.node);
    }

    std::vector<xgfx::Node> fading_;
};

}  // namespace

void add_emitter_mirror(MirrorContext& context, Mirrors& mirrors) {
    mirrors.push_back(std::make_unique<EmitterMirror>(context));
}

}  // namespace xworld::detail
