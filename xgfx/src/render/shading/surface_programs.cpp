#include "render/shading/surface_programs.hpp"

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "render/shading/material_uniforms.hpp"
#include "render/shading/optional_parts.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

using xcore::concat;

const char* vertex_shader_of(VertexSource source) {
    if (source == VertexSource::mesh) {
        return "surface.vert.glsl";
    }
    if (source == VertexSource::sprites) {
        return "sprite.vert.glsl";
    }
    return source == VertexSource::particles ? "particle.vert.glsl" : "terrain.vert.glsl";
}

}  // namespace

// Mesa's software rasteriser runs both sides of every branch, so it pays for lamps that are not
// there. With this many triangles, a few frames cost it more than a second program does.
bool SurfacePrograms::repays_own_program(const SurfaceVariant& variant,
                                         const Surface& surface) const {
    constexpr std::size_t many_triangles = 100'000;
    return !variant.lights &&
           surface.tile.indices.size() / 3 * surface.draw.count > many_triangles &&
           variant.shading != Shading::unlit && device_->caps().renderer.starts_with("llvmpipe");
}

const mingl::Program& SurfacePrograms::get(const SurfaceVariant& variant, const Surface& surface) {
    const MaterialDesc& material = surface.material;
    const auto find_or_make = [&](auto& programs, const SurfaceVariant& key,
                                  const auto& make) -> auto& {
        auto known = programs.find(key);
        if (known == programs.end()) {
            const xcore::ProfileScope scope("Compiling shaders");
            known = programs
                        .emplace(key, xcore::with_context(concat("material '", material.name, "'"),
                                                          make))
                        .first;
        }
        return known->second;
    };
    const SurfaceVariant general = variant.generalised(device_->caps().tier);
    const auto& program =
        find_or_make(general_, general, [&] { return try_to_link(general, material); });
    if (program && !repays_own_program(variant, surface)) {
        return *program;
    }
    return find_or_make(fitted_, variant, [&] {
        std::optional<mingl::Program> whole = try_to_link(variant, material);
        return whole ? std::move(*whole) : compile_what_fits(variant, material);
    });
}

std::optional<mingl::Program> SurfacePrograms::try_to_link(const SurfaceVariant& variant,
                                                           const MaterialDesc& material) const {
    try {
        return compile(variant, material);
    } catch (const mingl::LinkError&) {
        return std::nullopt;
    }
}

mingl::Program SurfacePrograms::compile(const SurfaceVariant& variant,
                                        const MaterialDesc& material) const {
    mingl::ProgramDesc desc{shader_source(vertex_shader_of(variant.work.source)),
                            shader_source("surface.frag.glsl"), variant.defines(),
                            shader_includes()};
    if (variant.work.source == VertexSource::displaced_terrain) {
        desc.control = shader_source("terrain.tesc.glsl");
        desc.evaluation = shader_source("terrain.tese.glsl");
    }
    desc.defines.insert(desc.defines.end(), defines_.begin(), defines_.end());
    const std::string_view tier = to_string(device_->caps().tier);
    for (const std::string_view name : {"instance", "lights"}) {
        desc.includes.push_back(
            {shader_source(concat(name, "_", tier, ".glsl")).text, concat(name, ".glsl")});
    }
    desc.includes.push_back({material_declarations(variant), "material table"});
    desc.includes.push_back(
        {variant.function_hash != 0 ? material.surface_function.source : "\n", "surface function"});
    desc.includes.push_back(
        {variant.vertex_function_hash != 0 ? material.surface_function.vertex_source : "\n",
         "vertex function"});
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
