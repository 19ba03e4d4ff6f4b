// First the files arrive, each of which may name more. Then their blueprints name the assets.

#include <xworld/levels.hpp>

#include "levels/level_library.hpp"

#include <xcore/fields/fields.hpp>
#include <xcore/log.hpp>

namespace xworld {

struct Preload::State {
    World* world;
    std::set<std::pair<std::string, std::string>> asked{};  // Kinds and paths.
    std::vector<xcore::AssetHandle> assets{};
    std::vector<xcore::Asset<detail::LevelSource>> unread{};
    std::vector<std::string> unresolved{};
    std::vector<std::shared_ptr<const detail::Blueprint>> blueprints{};
    float progress = 0.0F;

    void ask_for_file(const std::string& file) {
        if (asked.emplace("", file).second) {
            assets.push_back(unread.emplace_back(detail::level_source(*world, file)));
        }
    }

    void ask_for(const std::string& kind, const std::string& file) {
        if (!asked.emplace(kind, file).second) {
            return;
        }
        if (kind == "prefab") {
            ask_for_file(file);
            unresolved.push_back(file);
        } else {
            std::ranges::move(world->assets.load_all(file, kind), std::back_inserter(assets));
        }
    }

    void read_arrivals() {
        for (const auto& source : std::exchange(unread, {})) {
            if (!source.ready()) {
                unread.push_back(source);
                continue;
            }
            try {
                const auto file = detail::level_file_of(*world, source);
                for (const detail::LevelFile::Entry& entry : file->entries) {
                    if (!entry.prefab.empty()) {
                        ask_for_file(entry.prefab);
                    }
                }
            } catch (const xcore::Error&) {
                continue;  // The blueprint reports it, with the chain of prefabs.
            }
        }
    }

    void resolve_next() {
        std::shared_ptr<const detail::Blueprint> blueprint;
        try {
            blueprint = detail::library_of(*world).blueprint(*world, unresolved.back());
        } catch (const xcore::Error& error) {
            if (blueprints.empty()) {
                throw;
            }
            // The level loads without a prefab that only a field names.
            xcore::log(xcore::LogLevel::warning, error.what());
        }
        unresolved.pop_back();
        if (blueprint) {
            ask_for_assets(*blueprints.emplace_back(blueprint));
        }
    }

    void ask_for_assets(const detail::Blueprint& blueprint) {
        const auto visit = [this](xcore::AnyRef field, const xcore::FieldOptions& options) {
            if (const std::string* file = detail::asset_path(field, options)) {
                ask_for(options.asset, *file);
            }
        };
        for (const detail::Blueprint::Node& node : blueprint.nodes) {
            for (const xcore::Any& component : node.components) {
                xcore::visit_fields(detail::copy_for(component.ref(), {}).ref(), visit);
            }
        }
    }
};

Preload::Preload(World& world, std::string_view path)
    : state_(std::make_unique<State>(State{&world})) {
    state_->ask_for("prefab", std::string(path));
}

Preload::Preload(Preload&&) noexcept = default;
Preload& Preload::operator=(Preload&&) noexcept = default;
Preload::~Preload() = default;

bool Preload::update() {
    State& state = *state_;
    state.world->assets.update();
    state.read_arrivals();
    if (state.unread.empty() && !state.unresolved.empty()) {
        state.resolve_next();
    }
    const auto ready =
        static_cast<std::size_t>(std::ranges::count_if(state.assets, &xcore::AssetHandle::ready));
    const std::size_t total = state.assets.size() + state.unresolved.size() + state.unread.size();
    // Until the first blueprint is there, most of the work is unknown.
    const float known = state.blueprints.empty() ? 0.1F : 1.0F;
    state.progress =
        std::max(state.progress, known * static_cast<float>(ready) / static_cast<float>(total));
    return ready == total;
}

float Preload::progress() const {
    return state_->progress;
}

}  // namespace xworld
