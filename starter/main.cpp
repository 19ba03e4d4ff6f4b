#include <xcore/files/mounts.hpp>
#include <xgfx/xgfx.hpp>

#include <cstdio>

namespace {

constexpr float speed = 4.0F;  // Metres a second.

glm::vec3 steering(const mingl::Input& input) {
    const auto held = [&](mingl::Key key) { return input.held(key) ? 1.0F : 0.0F; };
    return {held(mingl::Key::d) - held(mingl::Key::a), 0.0F,
            held(mingl::Key::s) - held(mingl::Key::w)};
}

void play() {
    mingl::Window window({.title = "My game"});
    xgfx::Renderer renderer(window.device());
    xgfx::Scene scene;

    const xgfx::Material grass = scene.add_material({.color = mingl::srgb(0x6A994E)});
    scene.add(xgfx::plane_mesh({12.0F, 12.0F}), grass);

    xcore::Mounts assets;
    assets.mount("assets.zip");
    const xgfx::Node player = scene.add(xgfx::load_model(assets.read("box.obj"), "box.obj"));

    xgfx::Camera camera{.position = {0.0F, 6.0F, 10.0F}};
    camera.look_at({0.0F, 0.0F, 0.0F});

    xcore::Transform place{.position = {0.0F, 0.5F, 0.0F}};
    float angle = 0.0F;
    while (const auto frame = window.next_frame()) {
        if (window.input().pressed(mingl::Key::escape)) {
            window.close();
        }
        angle += frame->seconds;
        place.position += steering(window.input()) * speed * frame->seconds;
        place.rotation = glm::angleAxis(angle, glm::vec3(0.0F, 1.0F, 0.0F));
        scene.set_transform(player, place);

        scene.update(frame->seconds);
        renderer.draw(scene, camera);
    }
}

}  // namespace

int main() {
    try {
        play();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
