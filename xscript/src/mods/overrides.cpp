#include "mods/overrides.hpp"

#include <xworld/level_check.hpp>

#include <xcore/fields/value.hpp>
#include <xgame/quests/quest.hpp>

namespace xscript::detail {
namespace {

void check_as_quest(xworld::World& world, std::string_view path) {
    const xcore::Bytes bytes = world.assets.files().read(path);
    xcore::with_context(path, [&] { return xgame::read_quest("", xcore::text_of(bytes)); });
}

void check_as_json(xworld::World& world, std::string_view path) {
    const xcore::Bytes bytes = world.assets.files().read(path);
    xcore::with_context(path, [&] { return xcore::parse_json(xcore::text_of(bytes)); });
}

}  // namespace

Overrides::Overrides(xworld::World& world, std::span<const std::string> paths) : world_(world) {
    for (const std::string& path : paths) {
        if (!xcore::to_lower(path).ends_with(".json") || !world.assets.files().contains(path)) {
            continue;
        }
        bool is_json = false;
        try {
            const auto file = xcore::parse_json(xcore::text_of(world.assets.files().read(path)));
            is_json = true;
            const bool is_quest =
                file.find("stages") != nullptr || file.find("dialogue") != nullptr;
            const Check kind = is_quest ? check_as_quest : xworld::check_level;
            kind(world, path);
            checks_.emplace_back(path, kind);
        } catch (const xcore::Error&) {
            if (is_json) {
                checks_.emplace_back(path, check_as_json);
            }
        }
    }
}

void Overrides::check() const {
    for (const auto& [path, check_file] : checks_) {
        check_file(world_, path);
    }
}

}  // namespace xscript::detail
