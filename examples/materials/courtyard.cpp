#include <xgfx/import.hpp>

#include "common/character.hpp"
#include "common/stage.hpp"
#include "materials/exhibits.hpp"

namespace examples {

Courtyard::Courtyard() {
    const xgfx::Model model = xgfx::import_model("character.glb");
    hero_ = scene.add(model);
    scene.animux(hero_).play(find_clip(model, "walk").value_or(model.clips()[0]));

    const xgfx::Material plaster = scene.add_material({.color = mingl::srgb(0xE3C9A0)});
    const auto add_wall = [&](const xgfx::Mesh& mesh, glm::vec2 place) {
        const float height = mesh.bounds().half_size().y;
        const xgfx::Node wall = scene.add(mesh, plaster, {.position = {place.x, height, place.y}});
        scene.set_layers(wall, 2);
    };
    add_wall(xgfx::box_mesh({2.2F, 1.7F, 0.3F}), {-0.1F, -1.0F});
    add_wall(xgfx::box_mesh({0.3F, 2.0F, 1.8F}), {2.7F, 0.6F});
    add_wall(xgfx::cylinder_mesh({.radius = 0.35F, .height = 2.2F}), {-1.4F, 2.3F});
    add_floor(scene, {{-12, 0, -12}, {12, 0, 12}}, 1.0F, 0x8FAE6B, 0x86A563);
}

void Courtyard::update(float seconds, const xgfx::Camera& camera, bool fade) {
    constexpr float radius = 1.8F;
    constexpr float speed = 1.3F;
    if (std::exchange(fades_, fade) != fade) {
        scene.set_ghost(hero_, fade ? std::nullopt : std::optional(mingl::srgb(0x2D7DFF, 0.7F)));
    }
    angle_ += seconds * speed / radius;
    scene.set_transform(hero_, {glm::vec3(std::sin(angle_), 0.0F, std::cos(angle_)) * radius,
                                glm::angleAxis(angle_ + glm::radians(90.0F), glm::vec3(0, 1, 0))});
    scene.update(seconds);
    fader_.update(scene, camera, fade ? hero_ : xgfx::Node(), seconds);
}

}  // namespace examples
