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

constexpr double small_emitter = 1024;

// Returns how many particles and segments of trails it can have alive, with `more` beside its own.
double room_for(const xgfx::EmitterDesc& desc, double more) {
    const double seconds = std::min(desc.lifetime.high, desc.duration.value_or(FLT_MAX));
    double most = more + desc.rate * seconds;
    for (const xgfx::Burst& burst : desc.bursts) {
        most += burst.count * (burst.interval > 0.0F ? std::ceil(seconds / burst.interval) : 1.0);
    }
    return std::ceil(desc.trail.seconds > 0.0F ? most * (1.0 + desc.trail.segments) : most);
}

struct ShownEmitter {
    xgfx::Node node;
    double room = 0.0;  // The most that it has needed, since the scene keeps that memory.
    bool is_emitting = true;
    bool skips_first_bursts = false;
    std::uint32_t burst_total = 0;
};

class EmitterMirror final : public MirrorOf<Emitter, ShownEmitter> {
public:
    using MirrorOf::MirrorOf;

    void update() override {
        if (context.occasion == Occasion::restore) {
            for (Fading& each : fading_) {
                remove_node(each.node);
            }
        }
        MirrorOf::update();
        std::erase_if(fading_, [this](const Fading& each) {
            const bool is_over = !scene.contains(each.node);
            taken_ -= is_over ? each.room : 0.0;
            return is_over;
        });
    }

private:
    struct Fading {
        xgfx::Node node;
        double room = 0.0;
    };

    // Ends the oldest of those that are fading until there is so much more room, if there can be.
    bool make_room(double more) {
        const auto fits = [&] {
            return taken_ + more <= static_cast<double>(context.options.max_particles);
        };
        for (; !fits() && !fading_.empty(); fading_.pop_front()) {
            remove_node(fading_.front().node);
            taken_ -= fading_.front().room;
        }
        return fits();
    }

    void take_room(Entry& entry, double room) {
        if (!(room > entry.room)) {
            return;
        }
        if (!make_room(room - entry.room) && room > small_emitter) {
            xcore::reject("its ", room,
                          " particles would take the view past its `max_particles` of ",
                          context.options.max_particles);
        }
        taken_ += room - std::exchange(entry.room, room);
    }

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
        // The scene itself refuses one that is too large, and says why.
        if (const double room = room_for(desc, 0.0); room <= xgfx::max_particles) {
            take_room(entry, room);
        }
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
            const double alive = static_cast<double>(scene.particle_count(entry.node)) + more;
            take_room(entry, std::min<double>(room_for(desc, alive), xgfx::max_particles));
            scene.burst(entry.node, more);
        }
    }

    // Its particles live on, under a node that removes itself after them.
    void hide(Entry& entry) override {
        taken_ -= entry.room;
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
        fading_.push_back({entry.node, std::max(entry.room, small_emitter)});
        taken_ += fading_.back().room;
        make_room(0.0);
    }

    std::deque<Fading> fading_;
    double taken_ = 0.0;  // The room of all emitters, those that are fading too.
};

}  // namespace

void add_emitter_mirror(MirrorContext& context, Mirrors& mirrors) {
    mirrors.push_back(std::make_unique<EmitterMirror>(context));
}

}  // namespace xworld::detail
