// Mirrors `Light`, `Decal` and `Probe`.

#include <xworld/components/lights.hpp>

#include "mirror.hpp"

namespace xworld::detail {
namespace {

struct ShownNode {
    xgfx::Node node;
};

// This is value noise: it glides from one random number between -1 and 1 to the next.
float flicker_noise(double time, std::uint64_t seed) {
    const auto random_at = [seed](double step) {
        auto bits = static_cast<std::uint64_t>(std::fmod(step, 1e15)) + (seed << 32U);
        for (int round = 0; round < 3; ++round) {
            bits = (bits ^ (bits >> 31U)) * 0x9E37'79B9'7F4A'7C15ULL;
        }
        return static_cast<float>(bits >> 40U) / static_cast<float>(1U << 23U) - 1.0F;
    };
    const double step = std::floor(time);
    return glm::mix(random_at(step), random_at(step + 1.0),
                    glm::smoothstep(0.0F, 1.0F, static_cast<float>(time - step)));
}

class LightMirror final : public MirrorOf<Light, ShownNode> {
public:
    using MirrorOf::MirrorOf;

    void animate() override {
        for (const auto& [node, flicker] : flickers_) {
            // Each light also has a phase of its own.
            const double time = std::max(context.seconds, 0.0) * flicker.rate +
                                0.618 * static_cast<double>(flicker.seed % 1000);
            xgfx::LightDesc desc = flicker.desc;
            desc.intensity *= 1.0F + flicker.depth * flicker_noise(time, flicker.seed);
            scene.set_light(node, desc);
        }
    }

private:
    struct Flicker {
        xgfx::LightDesc desc;
        float depth = 0.0F;
        float rate = 0.0F;
        std::uint64_t seed = 0;
    };

    void show(Entry& entry, const Light& light) override {
        if (!(light.flicker >= 0.0F && light.flicker <= 1.0F && light.flicker_rate >= 0.0F &&
              light.flicker_rate <= 1000.0F)) {
            xcore::reject("`flicker` must be from 0 to 1, and `flicker_rate` from 0 to 1000");
        }
        if (!xcore::is_finite(light.color * (light.intensity * (1.0F + light.flicker)))) {
            xcore::reject("the colour or the intensity is not finite");
        }
        const xgfx::LightDesc desc{.kind = static_cast<xgfx::LightKind>(light.kind),
                                   .color = light.color,
                                   .intensity = light.intensity,
                                   .range = light.range,
                                   .inner_angle = std::min(light.inner_angle, light.outer_angle),
                                   .outer_angle = light.outer_angle,
                                   .shadows = light.shadows};
        if (entry.node) {
            scene.set_light(entry.node, desc);
        } else {
            entry.node = scene.add_light(desc, {.parent = entry.anchor});
        }
        scene.set_visible(entry.node, light.enabled);
        if (light.enabled && light.flicker > 0.0F) {
            flickers_[entry.node] = {desc, light.flicker, light.flicker_rate,
                                     context.world.objects.id_of(entry.object)};
        } else {
            flickers_.erase(entry.node);
        }
    }

    void hide(Entry& entry) override {
        flickers_.erase(entry.node);
        remove_node(entry.node);
    }

    std::map<xgfx::Node, Flicker> flickers_;
};

class DecalMirror final : public MirrorOf<Decal, ShownNode> {
public:
    using MirrorOf::MirrorOf;

private:
    void show(Entry& entry, const Decal& decal) override {
        const xgfx::DecalDesc desc{.size = decal.size,
                                   .color = decal.color,
                                   .image = context.need_image(decal.image),
                                   .normal_map = context.need_image(decal.normal_map, "normal_map"),
                                   .emissive = decal.emissive,
                                   .roughness = decal.roughness,
                                   .max_angle = decal.max_angle};
        if (context.is_waiting) {
            return;
        }
        if (entry.node) {
            scene.set_decal(entry.node, desc);
        } else {
            entry.node = scene.add_decal(desc, {.parent = entry.anchor});
        }
        scene.set_visible(entry.node, decal.visible);
    }

    void hide(Entry& entry) override { remove_node(entry.node); }
};

class ProbeMirror final : public MirrorOf<Probe, ShownNode> {
public:
    using MirrorOf::MirrorOf;

    // A new probe takes its picture again once all has arrived, since its room was half empty.
    void animate() override {
        if (context.waiting > 0) {
            return;
        }
        for (const xgfx::Node node : arrived_) {
            if (scene.contains(node)) {
                scene.set_probe(node, scene.probe(node));
            }
        }
        arrived_.clear();
    }

private:
    void show(Entry& entry, const Probe& probe) override {
        const xgfx::ProbeDesc desc{
            .size = probe.size, .eye = probe.eye, .fade = probe.fade, .diffuse = probe.diffuse};
        if (entry.node) {
            scene.set_probe(entry.node, desc);
        } else {
            entry.node = scene.add_probe(desc, {.parent = entry.anchor});
            arrived_.push_back(entry.node);
        }
    }

    void hide(Entry& entry) override { remove_node(entry.node); }

    std::vector<xgfx::Node> arrived_;
};

}  // namespace

void add_light_mirrors(MirrorContext& context, Mirrors& mirrors) {
    mirrors.push_back(std::make_unique<LightMirror>(context));
    mirrors.push_back(std::make_unique<DecalMirror>(context));
    mirrors.push_back(std::make_unique<ProbeMirror>(context));
}

}  // namespace xworld::detail
