#include "render/shading/surface_programs.hpp"

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "render/shading/material_uniforms.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

using xcore::concat;

/// Something that a surface can be drawn without.
struct OptionalPart {
    std::string name;
    std::function<void(SurfaceVariant&)> leave_out;
};

// Those that the variant has, the most important first.
std::vector<OptionalPart> optional_parts(const SurfaceVariant& variant, mingl::Tier tier) {
    std::vector<OptionalPart> parts;
    const auto add_map = [&parts](std::size_t map) {
        parts.push_back({concat(material_maps.at(map).name, "_map"), [map](SurfaceVariant& less) {
                             SurfaceVariant::MapUse& use = less.maps.at(map);
                             use = use == SurfaceVariant::MapUse::unfilled
                                       ? use
                                       : SurfaceVariant::MapUse::left_out;
                         }});
    };
    // On gl3 any function fits, so one that does not link is broken.
    if (tier != mingl::Tier::gl3) {
        parts.push_back({"surface function", [](SurfaceVariant& less) { less.function_hash = 0; }});
    }
    add_map(0);
    parts.push_back({"lightmap", [](SurfaceVariant& less) { less.lightmap = false; }});
    parts.push_back({"fog", [](SurfaceVariant& less) { less.fog = false; }});
    parts.push_back({"shadows", [](SurfaceVariant& less) { less.cascades = 0; }});
    parts.push_back({"lights", [](SurfaceVariant& less) { less.lights = false; }});
    for (std::size_t map = 1; map < material_maps.size(); ++map) {
        add_map(map);
    }
    parts.push_back({"highlights and reflections", [](SurfaceVariant& less) {
                         less.reflection = SurfaceVariant::Reflection::matt;
                     }});
    std::erase_if(parts, [&variant](const OptionalPart& part) {
        SurfaceVariant less = variant;
        part.leave_out(less);
        return less == variant;
    });
    return parts;
}

}  // namespace

const mingl::Program& SurfacePrograms::get(const SurfaceVariant& variant,
                                           const MaterialDesc& material) {
    if (const auto known = programs_.find(variant); known != programs_.end()) {
        return known->second;
    }
    const xcore::ProfileScope scope("Compiling shaders");
    mingl::Program program = xcore::with_context(concat("material '", material.name, "'"), [&] {
        try {
            return compile(variant, material);
        } catch (const mingl::LinkError&) {
            return compile_what_fits(variant, material);
        }
    });
    return programs_.emplace(variant, std::move(program)).first->second;
}

mingl::Program SurfacePrograms::compile(const SurfaceVariant& variant,
                                        const MaterialDesc& material) const {
    mingl::ProgramDesc desc{shader_source("surface.vert.glsl"), shader_source("surface.frag.glsl"),
                            variant.defines(), shader_includes()};
    desc.defines.insert(desc.defines.end(), defines_.begin(), defines_.end());
    const std::string_view tier = to_string(device_->caps().tier);
    for (const std::string_view name : {"instance", "lights"}) {
        desc.includes.push_back(
            {shader_source(concat(name, "_", tier, ".glsl")).text, concat(name, ".glsl")});
    }
    desc.includes.push_back({material_declarations(variant), "material table"});
    desc.includes.push_back(
        {variant.function_hash != 0 ? material.surface_function.source : "\n", "surface function"});
    return {*device_, desc};
}

// Only the linker knows what fits. So this starts with no optional part, and tries to add each.
mingl::Program SurfacePrograms::compile_what_fits(const SurfaceVariant& variant,
                                                  const MaterialDesc& material) const {
    std::vector<OptionalPart> missing = optional_parts(variant, device_->caps().tier);
    const auto compile_with = [&](const OptionalPart* added) {
        SurfaceVariant less = variant;
        for (const OptionalPart& part : missing) {
            if (&part != added) {
                part.leave_out(less);
            }
        }
        return compile(less, material);
    };
    mingl::Program program = compile_with(nullptr);
    std::string names;
    for (auto part = missing.begin(); part != missing.end();) {
        try {
            program = compile_with(&*part);
            part = missing.erase(part);
        } catch (const mingl::LinkError&) {
            names += concat(names.empty() ? "" : ", ", part++->name);
        }
    }
    xcore::log(
        xcore::LogLevel::warning,
        concat("material '", material.name,
               "' is more than this driver's shaders can hold, so it goes without: ", names));
    return program;
}

}  // namespace xgfx::detail
