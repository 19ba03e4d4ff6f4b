#pragma once

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>

#include "core/session.hpp"
#include "level/level_document.hpp"
#include "support/support.hpp"

namespace test {

/// A game's component.
struct Lever {
    xgame::Object opens{};
    int pulls = 0;
};

inline void describe(xcore::FieldTable<Lever>& table) {
    table.name("lever").field("opens", &Lever::opens).field("pulls", &Lever::pulls);
}

inline void add_lever_type(xworld::World& world) {
    world.objects.add_types<Lever>();
}

/// Actions on the level in front, with their arguments in JSON.
struct LevelActions {
    xeditor::Session& session;

    xcore::Value run(std::string_view action, std::string_view json = "null") const {
        return session.perform(action, xcore::parse_json(json));
    }
    void with_path(std::string_view action, const std::filesystem::path& path) const {
        session.perform(action, xcore::Value::Map{{"path", xcore::to_utf8(path)}});
    }
    void select(const std::string& names) const {
        run("object.select", "{\"objects\": [" + names + "]}");
    }

    [[nodiscard]] xeditor::LevelDocument& level() const {
        return dynamic_cast<xeditor::LevelDocument&>(*session.document());
    }
    [[nodiscard]] std::string text() const {
        return std::string(xcore::text_of(level().encode("level.json").back().bytes));
    }
    /// Returns what the level's file would say of one of the root's children.
    [[nodiscard]] xcore::Value entry(std::size_t index) const {
        return xcore::parse_json(text()).at("objects").as_list().at(index);
    }
    [[nodiscard]] bool is_at(std::string_view name, const glm::vec3& position) const {
        xworld::World& world = level().world;
        return glm::distance(world.world_transform(world.get(name)).position, position) < 1e-3F;
    }
};

}  // namespace test
