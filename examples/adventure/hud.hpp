#pragma once

#include <xgame/actions.hpp>
#include <xgfx/lightmap.hpp>
#include <xgfx/overlay.hpp>

#include "adventure/world.hpp"

namespace examples {
class Stage;
}

namespace adventure {

/// All that is drawn over the scene. It is laid out for 720 lines, and scaled to the picture.
class Hud {
public:
    Hud(examples::Stage& stage, const Level& level);

    void update(World& world, float seconds);

    void draw(World& world, const xgfx::Lightmap& fog, const xgfx::Camera& camera, float fraction);
    void draw_title(const Level& level, const xgame::Actions& actions);
    void draw_ending(World& world);

private:
    void begin();
    void text(std::string_view words, glm::vec2 position, float size, const glm::vec4& color,
              xgfx::Anchor anchor = xgfx::Anchor::center);
    void caption(std::string_view words, float height, const glm::vec4& color);
    void icon(const mingl::Image& image, glm::vec2 center, float size, const glm::vec4& tint);
    void bar(glm::vec2 corner, glm::vec2 size, float share, const glm::vec4& color);
    void banner(const char* heading, const char* line);
    void draw_status(World& world);
    void draw_chart(World& world, const xgfx::Lightmap& fog);
    void draw_monsters(World& world, const xgfx::Lightmap& fog, const xgfx::Camera& camera,
                       float fraction);

    examples::Stage* stage_;
    mingl::Image chart_, disc_, heart_, key_, chalice_, vignette_, ribbon_;
    float scale_ = 1.0F;
    glm::vec2 size_{0.0F};
    float pain_ = 0.0F;
    const char* notice_ = "";
    float notice_seconds_ = 0.0F;
    std::string hints_;
};

}  // namespace adventure
