// Saving a world to a file and loading it again. `xengine` has ten times the objects of `small`.

#include <xworld/components/identity.hpp>
#include <xworld/components/models.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

#include <xcore/error.hpp>

#include "workload.hpp"

#include <random>

namespace bench {
namespace {

struct SavedHealth {
    int points = 100;
    float regeneration = 1.0F;
    xgame::Object last_attacker{};
};

struct SavedRoute {
    std::vector<glm::vec3> stops{};
    std::uint32_t next = 0;
};

void describe(xcore::FieldTable<SavedHealth>& table) {
    table.name("health")
        .field("points", &SavedHealth::points)
        .field("regeneration", &SavedHealth::regeneration)
        .field("last_attacker", &SavedHealth::last_attacker);
}

void describe(xcore::FieldTable<SavedRoute>& table) {
    table.name("route").field("stops", &SavedRoute::stops).field("next", &SavedRoute::next);
}

class SavedCrowd {
public:
    explicit SavedCrowd(int count) {
        world_.objects.add_types<SavedHealth, SavedRoute>();
        const auto anywhere = [this] {
            const glm::vec2 spot = world_.random.in_disc(500.0F);
            return glm::vec3(spot.x, world_.random.between(0.0F, 9.0F), spot.y);
        };
        xgame::Object last;
        for (int index = 0; index < count; ++index) {
            last = world_.objects.spawn(
                xworld::Name{xcore::concat("guard ", index)}, xworld::Transform{anywhere()},
                xworld::Model{"models/guard.xmodel"},
                SavedHealth{.points = world_.random.below(100), .last_attacker = last},
                SavedRoute{{anywhere(), anywhere(), anywhere()}});
        }
    }
    SavedCrowd(const SavedCrowd&) = delete;
    SavedCrowd& operator=(const SavedCrowd&) = delete;
    ~SavedCrowd() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    void save_and_load() {
        xworld::save_game(world_, folder_ / "crowd.save");
        xworld::load_game(world_, folder_ / "crowd.save");
    }

    [[nodiscard]] xworld::World& world() { return world_; }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                    xcore::concat("xengine-saves-", std::random_device{}());
    xworld::World world_;
};

Step prepare_saves(int count) {
    return [crowd = std::make_shared<SavedCrowd>(count)] { crowd->save_and_load(); };
}

std::string check_saves() {
    SavedCrowd crowd(10'000);
    const xcore::Bytes before = xworld::save_to_bytes(crowd.world());
    const xgame::Object old = crowd.world().get("guard 0");
    crowd.save_and_load();
    if (crowd.world().objects.alive(old) || xworld::save_to_bytes(crowd.world()) != before) {
        xcore::fail(xcore::ErrorCode::bad_data, "the world was not replaced by an equal one");
    }
    return xcore::concat("10,000 objects come back the same from ", before.size(), " bytes");
}

}  // namespace

std::vector<Workload> save_workloads() {
    return {{"world/save",
             {{"xengine", [] { return prepare_saves(100'000); }},
              {"small", [] { return prepare_saves(10'000); }}},
             check_saves}};
}

}  // namespace bench
