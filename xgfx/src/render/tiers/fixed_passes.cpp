#include "render/tiers/fixed_passes.hpp"

#include "terrain/terrain_data.hpp"

namespace xgfx::detail {
namespace {

std::optional<mingl::FixedFog> fog_to(const View& view, const std::optional<glm::vec3>& color) {
    const Environment& environment = view.scene.environment();
    if (!environment.fog) {
        return std::nullopt;
    }
    const Fog& fog = *environment.fog;
    return mingl::FixedFog{color.value_or(on_screen(fog.color * environment.exposure)), fog.start,
                           fog.end};
}

bool is_lit(const MaterialDesc& material) {
    return material.shading != Shading::unlit && !is_filled(material.baked_light_map);
}

mingl::RenderState over_first_pass(const FixedJob& job, mingl::Blend blend) {
    mingl::RenderState state = job.surface.state;
    state.depth_test = state.depth_write ? mingl::DepthTest::equal : mingl::DepthTest::less_equal;
    state.depth_write = false;
    state.blend = blend;
    return state;
}

mingl::FixedFunction untextured(const FixedJob& job) {
    return {.projection = job.view.projection, .view = job.view.rotation};
}

mingl::FixedFunction textured(const FixedJob& job, const TextureSlot& slot,
                              const mingl::Sampled& texture) {
    const std::optional<int> uv_set = uv_set_of(slot, job.surface.tile);
    mingl::FixedFunction shading = untextured(job);
    shading.texture = texture;
    shading.uv_set = uv_set.value_or(0);
    shading.uv_transform = uv_set ? slot.uv_transform : glm::mat3({}, {}, slot.uv_transform[2]);
    return shading;
}

// `place` takes X and Z to UVs: times its first two, plus its last two.
glm::mat4 from_above(const glm::vec4& place) {
    return {{place.x, 0, 0, 0}, {0, 0, 0, 0}, {0, place.y, 0, 0}, {place.z, place.w, 0, 1}};
}

// Of an instance with that tint, as on the screen.
glm::vec4 color_of(const View& view, const Surface& surface, const glm::vec4& tint) {
    const MaterialDesc& material = surface.material;
    glm::vec4 color = material.color * tint;
    if (!is_lit(material)) {
        color *= glm::vec4(glm::vec3(view.scene.environment().exposure), 1.0F);
    }
    if (material.alpha_mode == AlphaMode::opaque) {
        color.a = surface.draw.faded ? tint.a : 1.0F;
    }
    return on_screen(color);
}

}  // namespace

template <typename ColorOf>
void FixedPasses::submit(const FixedJob& job, mingl::FixedFunction shading,
                         const mingl::RenderState& state, Channels channels,
                         const ColorOf& color_for) {
    shading.vertex_colors = channels != Channels::neither && !job.vertex_colors.empty();
    if (shading.vertex_colors) {
        load_colors(job.vertex_colors, channels,
                    color_for(to_color(job.view.scene.renderables.tints()[job.rows.front()])));
    }
    if (!job.palette.empty()) {
        shading.vertex_program = {&skinning_.program_for(shading), job.palette};
    }
    job.pass.draw(shading, *job.geometry.mesh,
                  job.geometry.options({}, state, instances_.load(job.view, job.rows, color_for)));
}

// Vertex colours take the place of the instance's, so that is multiplied into them.
void FixedPasses::load_colors(std::span<const glm::vec4> colors, Channels channels,
                              const glm::vec4& factor) {
    const glm::bvec4 used(glm::bvec3(channels != Channels::alpha), channels != Channels::color);
    colors_.clear();
    std::ranges::transform(colors, colors_.extend(colors.size()), [&](const glm::vec4& color) {
        return glm::mix(factor, color * factor, used);
    });
    color_stream_.load(xcore::bytes_of(colors_));
}

// No texture dims a highlight, so it would shine out of a lightmap's darkness and fog.
void FixedPasses::begin_view(const View& view) {
    shadowing_draws_ = {};
    lights_ = FittedLights(view.scene.environment(), view.scene.lights.lightmap() == nullptr);
}

void FixedPasses::draw(const FixedJob& job) {
    const Surface& surface = job.surface;
    const MaterialDesc& material = surface.material;
    if (surface.purpose != Purpose::color) {
        draw_flat(job);
        return;
    }
    if (surface.use.material == surface.appearance.splat) {
        draw_layers(job);
    } else {
        draw_color(job);
    }
    if (material.shading == Shading::unlit || !surface.state.color_write) {
        return;
    }
    const bool solid = surface.state.blend == mingl::Blend::off;
    if (solid && !is_lit(material)) {
        multiply(job, textured(job, material.baked_light_map,
                               textures_->map(job.view, material.baked_light_map)));
    } else if (solid && job.view.shadows.count > 0) {
        multiply(job, shadowed(job));
        shadowing_draws_.draw_calls += job.rows.size();
        shadowing_draws_.triangles += job.rows.size() * job.geometry.index_count / 3;
    }
    if (material.emissive != glm::vec3(0.0F)) {
        add_emission(job);
    }
}

// Depth, an outline or a ghost.
void FixedPasses::draw_flat(const FixedJob& job) {
    const Surface& surface = job.surface;
    const MaterialDesc& material = surface.material;
    const std::optional<float> cutoff = surface.alpha_cutoff();
    mingl::FixedFunction shading = untextured(job);
    if (cutoff) {
        shading = textured(job, material.color_map,
                           surface.purpose == Purpose::depth
                               ? textures_->color_map(job.view, material)
                               : textures_->alpha_without_color(job.view, material));
        shading.alpha_cutoff = cutoff;
    }
    glm::vec4 color = surface.flat_color();
    const bool ghost = surface.purpose == Purpose::ghost;
    if (surface.purpose == Purpose::outline) {
        color *= glm::vec4(glm::vec3(job.view.scene.environment().exposure), 1.0F);
        shading.opaque = cutoff.has_value();
        shading.fog = fog_to(job.view, {});
        shading.projector = lightmap(job.view, LightmapForm::fog);
    } else if (ghost && cutoff) {
        // One alpha serves both to cut and to blend.
        shading.alpha_cutoff = *cutoff * color.a / std::max(material.color.a, 1e-6F);
    }
    color = on_screen(color);
    submit(job, shading, surface.state, cutoff ? Channels::alpha : Channels::neither,
           [&](const glm::vec4& tint) {
               const float own = material.color.a * (surface.draw.faded ? 1.0F : tint.a);
               return glm::vec4(glm::vec3(color), cutoff && !ghost ? own : color.a);
           });
}

void FixedPasses::draw_color(const FixedJob& job) {
    const Surface& surface = job.surface;
    const MaterialDesc& material = surface.material;
    const bool unlit = material.shading == Shading::unlit;
    const bool solid = surface.state.blend == mingl::Blend::off;
    const bool has_alpha = material.alpha_mode != AlphaMode::opaque;
    mingl::FixedFunction shading =
        textured(job, material.color_map,
                 has_alpha || solid ? textures_->color_map(job.view, material)
                                    : textures_->color_without_alpha(job.view, material));
    if (is_lit(material)) {
        shading.lighting = lights_.lighting(material, job.lights);
    }
    shading.alpha_cutoff = surface.alpha_cutoff();
    if (shading.alpha_cutoff && surface.draw.faded) {
        *shading.alpha_cutoff *= to_color(job.view.scene.renderables.tints()[job.rows.front()]).a;
    }
    shading.opaque = solid && (shading.alpha_cutoff || is_filled(material.color_map));
    const bool adds = material.alpha_mode == AlphaMode::additive;
    shading.fog = fog_to(job.view, adds ? std::optional(glm::vec3(0.0F)) : std::nullopt);
    shading.projector = lightmap(job.view, unlit ? LightmapForm::fog : LightmapForm::light_and_fog);
    submit(job, shading, surface.state, has_alpha ? Channels::both : Channels::color,
           [&](const glm::vec4& tint) { return color_of(job.view, surface, tint); });
}

// A layer's own alpha is a height, so its map comes without, and the projector brings its weight.
void FixedPasses::draw_layers(const FixedJob& job) {
    const View& view = job.view;
    const TerrainData& terrain = *job.surface.appearance.terrain;
    const glm::vec3 lower = terrain.field->bounds().lower;
    const glm::vec3 size = terrain.field->bounds().upper - lower;
    const glm::dvec4 place = terrain.place_in(*terrain.blend_map);
    const glm::dvec2 at_eye =
        glm::dvec2(view.camera.position.x, view.camera.position.z) * glm::dvec2(place) +
        glm::dvec2(place.z, place.w);

    mingl::FixedFunction shading = untextured(job);
    shading.lighting = lights_.lighting(job.surface.material, job.lights);
    shading.fog = fog_to(view, {});
    mingl::RenderState state = job.surface.state;
    for (std::size_t index = 0; index < terrain.desc.layers.size(); ++index) {
        const TerrainLayer& layer = terrain.desc.layers[index];
        shading.texture = {layer.color_map ? &textures_->opaque_texture(layer.color_map) : nullptr};
        const glm::vec2 start = glm::fract(glm::vec2(lower.x, lower.z) / layer.repeat);
        shading.uv_transform = {
            {size.x / layer.repeat, 0, 0}, {0, size.z / layer.repeat, 0}, {start, 1}};
        if (index > 0) {
            shading.projector = {textures_->weights(terrain.blend_map, index - 1),
                                 from_above({glm::dvec2(place), at_eye})};
            state = over_first_pass(job, mingl::Blend::alpha);
        }
        submit(job, shading, state, Channels::neither, [&](const glm::vec4& tint) {
            return color_of(view, job.surface, tint * glm::vec4(layer.color, 1.0F));
        });
    }
    if (view.scene.lights.lightmap()) {
        mingl::FixedFunction light = untextured(job);
        light.projector = lightmap(view, LightmapForm::light_and_fog);
        light.projector.combine = mingl::Combine::multiply;
        multiply(job, light, true);
    }
}

// The map adds white where the sun shines, which leaves the colour as it is.
mingl::FixedFunction FixedPasses::shadowed(const FixedJob& job) const {
    const ShadowPlan& shadows = job.view.shadows;
    const Cascade& cascade = shadows.cascades.front();
    const glm::vec4 place = shadows.place_in_map(cascade);
    // A texel towards the sun, for the surfaces that face it and so get no bias from their slope.
    const float lifted = 0.5F + 0.5F * cascade.texel * cascade.scale.z;
    const glm::mat4 to_map({place.z, 0, 0, 0}, {0, place.w, 0, 0}, {0, 0, 0.5F, 0},
                           {place.x, place.y, lifted, 1});
    mingl::FixedFunction shading = untextured(job);
    shading.lighting = lights_.shade(job.surface.material);
    shading.projector = {job.surface.bucket.shadow_map,
                         to_map * cascade.projection() * glm::mat4(shadows.rotation),
                         mingl::Combine::add};
    return shading;
}

void FixedPasses::multiply(const FixedJob& job, mingl::FixedFunction shading, bool doubled) {
    shading.fog = fog_to(job.view, glm::vec3(doubled ? 0.5F : 1.0F));
    submit(job, shading,
           over_first_pass(job, doubled ? mingl::Blend::multiply_doubled : mingl::Blend::multiply),
           Channels::neither, [](const glm::vec4& /*tint*/) { return glm::vec4(1.0F); });
}

void FixedPasses::add_emission(const FixedJob& job) {
    const MaterialDesc& material = job.surface.material;
    const bool solid = job.surface.state.blend == mingl::Blend::off;
    const bool has_alpha = !solid && material.alpha_mode != AlphaMode::opaque;
    mingl::FixedFunction shading =
        has_alpha && !is_filled(material.emissive_map)
            ? textured(job, material.color_map, textures_->alpha_without_color(job.view, material))
            : textured(job, material.emissive_map, textures_->map(job.view, material.emissive_map));
    shading.fog = fog_to(job.view, glm::vec3(0.0F));
    shading.projector = lightmap(job.view, LightmapForm::fog);
    const glm::vec3 color = on_screen(material.emissive * job.view.scene.environment().exposure);
    submit(job, shading, over_first_pass(job, mingl::Blend::additive),
           has_alpha ? Channels::alpha : Channels::neither, [&](const glm::vec4& tint) {
               return glm::vec4(color, solid ? 1.0F : color_of(job.view, job.surface, tint).a);
           });
}

mingl::FixedProjector FixedPasses::lightmap(const View& view, LightmapForm form) {
    if (!view.scene.lights.lightmap()) {
        return {};
    }
    const glm::vec4 place = place_in_lightmap(*view.scene.lights.lightmap(), view.camera.position);
    return {
        textures_->lightmap(view.scene.lights.lightmap(), form), from_above(place),
        form == LightmapForm::fog ? mingl::Combine::multiply : mingl::Combine::multiply_doubled};
}

}  // namespace xgfx::detail
