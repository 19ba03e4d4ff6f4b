// A debug window over a game. Link `xengine::imgui`.

#include <xgfx/imgui.hpp>
#include <xgfx/xgfx.hpp>

int main() {
    mingl::Window window({.title = "Debug window"});
    xgfx::Renderer renderer(window.device());
    xgfx::ImGuiLayer gui(window);

    xgfx::Scene scene;
    const xgfx::Material white = scene.add_material({});
    const xgfx::Node box = scene.add(xgfx::box_mesh(), white);
    const auto camera = xgfx::Camera::framing({glm::vec3(-0.9F), glm::vec3(0.9F)});
    glm::vec3 color{0.95F, 0.55F, 0.2F};
    float speed = 1.0F;
    float angle = 0.6F;

    while (const auto frame = window.next_frame()) {
        gui.begin_frame(*frame);
        ImGui::SetNextWindowSize({ImGui::GetFontSize() * 22, 0}, ImGuiCond_Once);
        if (ImGui::Begin("Box")) {
            ImGui::SliderFloat("Speed", &speed, -5.0F, 5.0F);
            ImGui::ColorPicker3("Colour", &color.x, ImGuiColorEditFlags_DisplayRGB);
            ImGui::Text("%d triangles", static_cast<int>(renderer.stats().triangles));
        }
        ImGui::End();

        // A drag on the scene turns the box. One on the window does not show here.
        if (window.input().held(mingl::MouseButton::left)) {
            angle += window.input().cursor_motion().x * 0.01F;
        }
        angle += speed * frame->seconds;
        scene.set_rotation(box, glm::angleAxis(angle, glm::vec3(0, 1, 0)));
        scene.set_tint(box, {mingl::srgb_to_linear(color.r), mingl::srgb_to_linear(color.g),
                             mingl::srgb_to_linear(color.b), 1.0F});
        renderer.draw(scene, camera);
        gui.draw();
    }
}
