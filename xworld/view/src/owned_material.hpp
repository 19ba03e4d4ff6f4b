#pragma once

#include <xgfx/scene.hpp>

#include <xcore/error.hpp>

namespace xworld::detail {

/// Removes a material from its scene at the end of its life.
class OwnedMaterial {
public:
    OwnedMaterial(xgfx::Scene& scene, const xgfx::MaterialDesc& desc)
        : scene_(&scene), material_(scene.add_material(desc)) {}
    OwnedMaterial(const OwnedMaterial&) = delete;
    OwnedMaterial& operator=(const OwnedMaterial&) = delete;
    ~OwnedMaterial() {
        try {
            scene_->remove_material(material_);
        } catch (const xcore::Error&) {  // NOLINT(bugprone-empty-catch)
            // The game has put it on a node of its own, so it stays until the scene goes.
        }
    }

    [[nodiscard]] xgfx::Material get() const { return material_; }

private:
    xgfx::Scene* scene_;
    xgfx::Material material_;
};

}  // namespace xworld::detail
