#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

int main() {
    mingl::Window window({.title = "Hello, model"});
    xgfx::Renderer renderer(window.device());
    xgfx::Scene scene;

    const xgfx::Model knight = xgfx::import_model("character.glb");
    const xgfx::Node hero = scene.add(knight);
    scene.animux(hero).play("Run");
    const auto camera = xgfx::Camera::framing(knight.bounds());

    while (const auto frame = window.next_frame()) {
        scene.update(frame->seconds);
        renderer.draw(scene, camera);
    }
}
