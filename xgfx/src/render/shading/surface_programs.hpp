#pragma once

#include <mingl/program.hpp>

#include "render/shading/surface_variant.hpp"

#include <map>

namespace xgfx::detail {

/// The variants of the surface program, each compiled when it is first needed.
class SurfacePrograms {
public:
    /// The device's tier picks the files instance_TIER.glsl and lights_TIER.glsl. `defines` are for
    /// all variants.
    SurfacePrograms(mingl::Device& device, std::vector<std::string> defines)
        : device_(&device), defines_(std::move(defines)) {}

    /// Gives the generalised program if the driver can link that. If even the variant is more than
    /// the driver can link, this warns and gives a program with as much of it as fits. Throws if
    /// the material's surface function is broken.
    [[nodiscard]] const mingl::Program& get(const SurfaceVariant& variant, const Surface& surface);

private:
    [[nodiscard]] bool repays_own_program(const SurfaceVariant& variant,
                                          const Surface& surface) const;
    [[nodiscard]] std::optional<mingl::Program> try_to_link(const SurfaceVariant& variant,
                                                            const MaterialDesc& material) const;
    [[nodiscard]] mingl::Program compile(const SurfaceVariant& variant,
                                         const MaterialDesc& material) const;
    [[nodiscard]] mingl::Program compile_what_fits(const SurfaceVariant& variant,
                                                   const MaterialDesc& material) const;

    mingl::Device* device_;
    std::vector<std::string> defines_;
    std::map<SurfaceVariant, std::optional<mingl::Program>> general_;  // Empty if it does not link.
    std::map<SurfaceVariant, mingl::Program> fitted_;  // Each has only what is in use.
};

}  // namespace xgfx::detail
