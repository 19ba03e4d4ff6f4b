#pragma once

#include <xworld/quest_widgets.hpp>

#include <xgfx/overlay.hpp>

#include "adventure/session.hpp"

namespace examples {
class Stage;
}

namespace adventure {

/// All that is drawn over the scene. It is laid out for 720 lines, and scaled to the picture.
class Hud {
public:
    Hud(examples::Stage& stage, Session& session);

    void draw(xworld::QuestWidgets& widgets, const xgame::Actions& actions);
    void draw_title(const xgame::Actions& actions);
    void draw_ending();

private:
    void begin();
    void text(std::string_view words, glm::vec2 position, float size, const glm::vec4& color,
              xgfx::Anchor anchor = xgfx::Anchor::center);
    void caption(std::string_view words, glm::vec2 center, float size, const glm::vec4& color);
    void icon(const mingl::Image& image, glm::vec2 center, float size, const glm::vec4& tint);
    void bar(glm::vec2 corner, glm::vec2 size, float share, const glm::vec4& color);
    void banner(const char* heading, const char* line);
    void add_hint(const xgame::Actions& actions, std::initializer_list<const char*> names,
                  const char* deed);
    /// Returns the point over a figure's head, unless it is on another floor.
    [[nodiscard]] std::optional<glm::vec2> point_over(Object figure);
    void draw_status();
    void draw_friends();
    void draw_captions(const xgame::Actions& actions);
    void draw_problems(float top);
    void draw_chart();
    void draw_monsters();

    examples::Stage* stage_;
    Session* session_;
    World* world_ = &session_->world;
    mingl::Image chart_, disc_, heart_, key_, chalice_, vignette_, ribbon_;
    float scale_ = 1.0F;
    glm::vec2 size_{0.0F};
    std::optional<float>
        charted_ceiling_;  // The chart is of the island, or of the floor below this.
    std::string hints_;
    std::vector<xworld::QuestMarker> markers_;
    double first_seconds_ = world_->seconds();
};

}  // namespace adventure
