#pragma once

#include "adventure/components.hpp"
#include "adventure/level.hpp"

namespace adventure {

/// What the player asks of the hero in one tick.
struct Orders {
    glm::vec2 way{0.0F};                     ///< Of length 1 at full speed.
    std::optional<glm::vec2> destination{};  ///< To find a path to, and walk there.
    bool attack = false;
};

enum class Ending { none, won, lost };

/// The rules of the game. It knows nothing of keyboards or pictures.
class World {
public:
    explicit World(std::uint32_t seed);

    void tick(const Orders& orders, const xgame::Tick& tick);

    [[nodiscard]] Ending ending() const { return ending_; }
    [[nodiscard]] float seconds_played() const { return seconds_played_; }
    [[nodiscard]] Body& hero_body() { return objects.get<Body>(hero); }
    [[nodiscard]] Hero& hero_state() { return objects.get<Hero>(hero); }
    /// Where the quest leads next.
    [[nodiscard]] glm::vec2 goal();
    /// Whether a key has been found, and its gate is still shut.
    [[nodiscard]] bool has_unused_key() { return gates_opened_ < hero_state().keys; }
    /// Whether no wall or gate is between.
    [[nodiscard]] bool is_in_sight(glm::vec2 from, glm::vec2 to) const;

    void drop(const Pickup& pickup);
    void announce(const News& item) { news.push_back(item); }
    /// About an object with a body.
    void announce(News::Kind kind, xgame::Object object) {
        announce({kind, object, objects.get<Body>(object).controller.position()});
    }

    Level level;
    Random random;
    xgame::CollisionWorld solids;
    xgame::Objects objects;
    xgame::Object hero;
    std::vector<News> news;  ///< Since whoever shows it last cleared it.

private:
    void add_solids();
    void add_quest();
    void set_gate_cost(int key, float cost);

    void command(Hero& state, float seconds);
    void swing();
    void suffer(Hero& state, const Hit& hit);
    void move(xgame::Object self, Body& body, float seconds);
    void offer(xgame::Object self, const Pickup& pickup);
    void try_key(xgame::Object self, const Gate& gate);
    void fly(xgame::Object self, Bolt& bolt, float seconds);

    Orders orders_;
    Ending ending_ = Ending::none;
    int gates_opened_ = 0;
    float seconds_played_ = 0.0F;
};

}  // namespace adventure
