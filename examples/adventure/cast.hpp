#pragma once

#include "adventure/effects.hpp"
#include "adventure/world.hpp"

namespace adventure {

/// Plain white materials, for meshes with colours of their own.
struct Finishes {
    xgfx::Material matt;
    xgfx::Material unlit;
};

/// The animated figures of the hero and the monsters, which are all one model in other clothes.
class Cast {
public:
    Cast(xgfx::Scene& scene, Effects& effects, Finishes finishes, World& world);

    void react(World& world, const News& news);
    void update(World& world, const xgame::Frame& frame);

    [[nodiscard]] xgfx::Node hero() const { return figures_.front().node; }
    /// The top of what the hero holds up, which is a torch or the chalice.
    [[nodiscard]] xgfx::Node light() const { return light_; }
    /// Those whose animation set a foot down in the last `update`.
    [[nodiscard]] std::span<const xgame::Object> steppers() const { return steppers_; }

private:
    struct Figure {
        xgame::Object object;
        xgfx::Node node;
        xcore::Transform pose;
        float swing_seconds = Hero::swing_seconds;
        float speed = 0.0F;
        float flash = 0.0F;
        std::optional<float> since_death{};
    };

    Figure& add_figure(xgame::Object object, const Body& body, float size);
    void dress_hero(xgfx::Node hero);
    void add_monsters(World& world);
    xgfx::Node put_in_hand(xgfx::Node figure, const char* hand, const xgfx::Mesh& mesh);
    void show_equipment(const Hero& state, bool is_carrying);
    void follow(Figure& figure, const Body& body, const xgame::Frame& frame);
    void fall(Figure& figure, float since_death);

    xgfx::Scene* scene_;
    Effects* effects_;
    Finishes finishes_;
    xgfx::Model model_;
    xanim::BlendSpace gaits_;
    xanim::Clip attack_;
    xanim::Clip flinch_;
    std::vector<Figure> figures_;  // The hero's is the first.
    std::vector<xgame::Object> steppers_;
    xgfx::Node sword_, axe_, shield_, torch_, chalice_, light_;
    std::array<xgfx::Node, key_count> keys_;
};

}  // namespace adventure
