// What scripts do for a player, and the console.

#include <xscript/view.hpp>
#include <xworld/view.hpp>

#include "compat/check.hpp"

TEST_CASE("A script reads an action, places the camera and shows a button, under a console") {
    xworld::World world;
    xworld::View view(world);
    xscript::Scripts scripts(world);
    xscript::Controls controls(scripts);
    const xscript::OneShots one_shots(scripts);
    xscript::ScriptCamera eye(scripts, view);
    xscript::Canvas canvas(scripts, controls, eye);
    xscript::expose_audio(scripts, nullptr);
    xscript::Console console(scripts);
    console.enter(R"(
        input.action("jump", { "Space" })
        sound.compose("ding", { { wave = "bell", pitch = 83 } })
        camera.look(vec3(0, 2, 5), vec3())
        on("draw", function()
            draw.text("Coins", 24, 20, { size = 32 })
            if input.pressed("jump") then
                sound.play("ding")
                particles.burst(vec3(), 40, { preset = "sparks" })
                ui.panel({ title = "Menu" }, function() ui.button("Quit") end)
            end
        end))");

    xcore::Input input;
    input.send_button(xcore::Key::space, true);
    controls.update(input);
    canvas.begin(input, {.size = {1280, 720}});
    CHECK_CLOSE(eye.update(0.0F).position, glm::vec3(0, 2, 5));
    canvas.end();
    CHECK(canvas.ui().rect_of("Quit"));
    CHECK(world.objects.size() == 2);
    console.enter("6 * 7");
    CHECK(console.transcript().ends_with("42\n"));
}
