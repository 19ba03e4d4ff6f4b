#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>
#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

int main() {
    mingl::Window window({.title = "Walk with W, A, S and D"});
    xgfx::Renderer renderer(window.device());
    xgfx::CameraRig rig({.yaw = {0.35F}, .pitch = {0.24F}, .target_offset = {0, 1.8F, 0}});
    xworld::World world({.importer = xgfx::cook_asset});
    xworld::View view(world);
    xworld::load_level(world, "shrine/shrine.json");
    const xworld::Object hero = world.get("hero");
    view.wait();

    for (xgame::FixedStep clock; const auto frame = window.next_frame();) {
        using enum mingl::Key;
        const mingl::Input& keys = window.input();
        const glm::vec2 stick(keys.value(d) - keys.value(a), keys.value(w) - keys.value(s));
        world.objects.get<xworld::Character>(hero).velocity = 3.0F * rig.ground_direction(stick);
        for (clock.advance(frame->seconds); clock.next_tick();) {
            world.tick({clock.tick_seconds()});
        }
        view.update({frame->seconds, clock.fraction()});
        renderer.draw(view.scene(), rig.update(view.transform(hero).position, frame->seconds));
    }
}
