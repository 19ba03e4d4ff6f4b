// A mod is mounted twice. The world gets its data but none of its Lua, so no script with more trust
// ever runs a stranger's file. Its own state gets its Lua, over that of the mods that it needs.

#include <xscript/mods.hpp>

#include <xworld/levels.hpp>

#include <xcore/profile.hpp>
#include <xgame/quests/quest_log.hpp>

#include "loader.hpp"
#include "mods/discovery.hpp"
#include "mods/manifest.hpp"
#include "mods/overrides.hpp"
#include "runtime.hpp"

#include <map>
#include <set>

namespace xscript {
namespace detail {
namespace {

constexpr std::string_view main_file = "main.lua";
constexpr std::size_t most_listed_conflicts = 5;

bool is_lua_file(std::string_view path) {
    return is_meant_file(path) && xcore::to_lower(path).ends_with(".lua");
}

// Each mod has a manifest and may have notes, so those are nobody's assets.
bool is_asset_file(std::string_view path) {
    const std::string lower = xcore::to_lower(path);
    const bool is_note = lower.find('/') == std::string::npos &&
                         (lower.starts_with("readme") || lower.starts_with("licen") ||
                          lower.starts_with("changelog"));
    return is_meant_file(path) && !lower.ends_with(".lua") && lower != "mod.json" && !is_note;
}

std::string guest_name(const FoundMod& mod) {
    return xcore::concat("the mod '", mod.manifest.name, "'");
}

class ModLoader {
public:
    ModLoader(Runtime& runtime, const ModOptions& options)
        : runtime_(runtime), world_(runtime.world), options_(options) {}

    ModReport load_all(const std::filesystem::path& folder) {
        mods_ = find_mods(folder, options_, report_);
        for (const FoundMod& mod : mods_) {
            if (!is_disabled(mod.manifest.name)) {
                waiting_.push_back(&mod);
            }
        }
        while (!waiting_.empty()) {
            const auto ready = std::ranges::find(waiting_, nullptr,
                                                 [this](auto* mod) { return awaited_by(*mod); });
            if (ready == waiting_.end()) {
                leave_out_cycle();
                continue;
            }
            const FoundMod& mod = **ready;
            waiting_.erase(ready);
            try {
                load(mod);
            } catch (const std::exception& error) {
                leave_out_mod(report_, mod.manifest.name, error.what());
            }
        }
        return std::move(report_);
    }

private:
    [[nodiscard]] bool is_disabled(std::string_view name) const {
        return std::ranges::any_of(
            options_.disabled, [name](const std::string& one) { return is_same_mod(one, name); });
    }

    [[nodiscard]] const FoundMod* found(std::string_view name) const {
        const auto mod = std::ranges::find_if(
            mods_, [name](const FoundMod& one) { return is_same_mod(one.manifest.name, name); });
        return mod != mods_.end() ? &*mod : nullptr;
    }

    [[nodiscard]] const xworld::ModVersion* loaded(std::string_view name) const {
        const auto mod = std::ranges::find_if(
            world_.mods, [name](const auto& one) { return is_same_mod(one.name, name); });
        return mod != world_.mods.end() ? &*mod : nullptr;
    }

    // Returns a mod that this one needs and whose turn has not come, or null.
    [[nodiscard]] const FoundMod* awaited_by(const FoundMod& mod) const {
        for (const xworld::ModVersion& need : mod.manifest.dependencies) {
            if (const auto other = std::ranges::find(waiting_, found(need.name));
                other != waiting_.end()) {
                return *other;
            }
        }
        return nullptr;
    }

    // Every waiting mod awaits another, so following them leads into a cycle.
    void leave_out_cycle() {
        std::vector<const FoundMod*> way;
        const FoundMod* next = waiting_.front();
        for (; std::ranges::find(way, next) == way.end(); next = awaited_by(*next)) {
            way.push_back(next);
        }
        way.erase(way.begin(), std::ranges::find(way, next));
        std::string chain;
        for (const FoundMod* mod : way) {
            chain += xcore::concat("'", mod->manifest.name, "' needs ");
        }
        for (const FoundMod* mod : way) {
            leave_out_mod(report_, mod->manifest.name,
                          xcore::concat("its dependencies form a cycle, as ", chain, "'",
                                        next->manifest.name, "'"));
            std::erase(waiting_, mod);
        }
    }

    void check_dependencies(const FoundMod& mod) const {
        if (loaded(mod.manifest.name) != nullptr) {
            xcore::reject("a mod of that name has been loaded already");
        }
        for (const auto& [name, least] : mod.manifest.dependencies) {
            const xworld::ModVersion* other = loaded(name);
            if (other == nullptr) {
                const char* fate = is_disabled(name) ? "switched off" : "left out";
                xcore::reject("it needs '", name, "', which is ",
                              found(name) != nullptr ? fate : "missing");
            }
            if (is_older_version(other->version, least)) {
                xcore::reject("it needs '", name, "' ", least, " or newer, but that has version ",
                              other->version);
            }
        }
    }

    void mount_lua(const FoundMod& mod, xcore::Mounts& files,
                   std::set<const FoundMod*>& done) const {
        if (!done.insert(&mod).second) {
            return;
        }
        for (const xworld::ModVersion& need : mod.manifest.dependencies) {
            if (const FoundMod* other = found(need.name)) {
                mount_lua(*other, files, done);
            }
        }
        files.mount_guest(mod.place, {guest_name(mod), mod.inner, options_.limits, is_lua_file});
    }

    void load(const FoundMod& mod) {
        check_dependencies(mod);
        std::vector<std::string> assets;
        std::ranges::copy_if(mod.files, std::back_inserter(assets), is_asset_file);
        xcore::Mounts& mounts = world_.assets.files();
        const Overrides overrides(world_, assets);
        xcore::Mounts lua_files;
        std::set<const FoundMod*> mounted;
        mount_lua(mod, lua_files, mounted);
        Script& script = runtime_.add_mod(mod.manifest.name, options_.budget, std::move(lua_files));
        std::optional<xgame::ObjectId> first_spawned;
        try {
            mounts.mount_guest(mod.place,
                               {guest_name(mod), mod.inner, options_.limits, is_asset_file});
            xworld::reload_levels(world_);
            first_spawned = world_.objects.next_id();
            run_main(mod, script);
            overrides.check();  // Only now are the components known that its files may use.
        } catch (const std::exception& error) {
            script.fail({.script = script.name, .message = error.what()});
            // Without its files it is not started again when one changes.
            static_cast<void>(script.loader->take_files());
            kill_from(first_spawned.value_or(world_.objects.next_id()));
            mounts.unmount_guest(guest_name(mod));
            xworld::reload_levels(world_);
            throw;
        }
        report_conflicts(mod, assets);
        world_.mods.push_back({mod.manifest.name, mod.manifest.version});
        report_.loaded.push_back(mod.manifest);
    }

    // The quests' log is everybody's, whoever first had need of it.
    void kill_from(xgame::ObjectId first) {
        xgame::Objects& objects = world_.objects;
        for (const Object object : objects.all()) {
            if (objects.alive(object) && objects.id_of(object) >= first &&
                objects.find<const xgame::QuestLog>(object) == nullptr) {
                world_.kill(object);
            }
        }
    }

    static void run_main(const FoundMod& mod, Script& script) {
        const auto main = std::ranges::find(mod.files, main_file, xcore::to_lower);
        if (main != mod.files.end()) {
            script.run(*main);
        }
        if (const std::optional<Fault>& fault = script.vm.stopped()) {
            xcore::reject(
                to_string({.file = fault->file, .line = fault->line, .message = fault->message}));
        }
    }

    void report_conflicts(const FoundMod& mod, const std::vector<std::string>& assets) {
        std::map<std::string, std::vector<std::string>> hidden;  // By the mod that gave them.
        for (const std::string& path : assets) {
            if (const std::string other = std::exchange(givers_[path], mod.manifest.name);
                !other.empty()) {
                hidden[other].push_back(path);
            }
        }
        for (const auto& [other, paths] : hidden) {
            std::string list;
            for (std::size_t index = 0; index < std::min(paths.size(), most_listed_conflicts);
                 ++index) {
                list += xcore::concat(index > 0 ? ", '" : "'", paths[index], "'");
            }
            if (paths.size() > most_listed_conflicts) {
                list += xcore::concat(" and ", paths.size() - most_listed_conflicts, " more");
            }
            add_mod_problem(
                report_, ModProblem::Kind::conflict, mod.manifest.name,
                xcore::concat("conflicts with '", other,
                              "', and wins since it is loaded later: both give ", list));
        }
    }

    Runtime& runtime_;
    xworld::World& world_;
    const ModOptions& options_;
    std::vector<FoundMod> mods_;
    std::vector<const FoundMod*> waiting_;
    std::map<std::string, std::string> givers_;  // The last mod that has given each file.
    ModReport report_;
};

}  // namespace
}  // namespace detail

ModReport load_mods(Scripts& scripts, const std::filesystem::path& folder,
                    const ModOptions& options) {
    const xcore::ProfileScope scope("Load mods");
    detail::Runtime& runtime = scripts.runtime();
    if (runtime.current != nullptr || runtime.world.objects.is_busy()) {
        xcore::reject("mods cannot be loaded inside a script, a handler or `each`");
    }
    if (options.may_remove) {
        runtime.ownership.may_remove = options.may_remove;
    }
    return detail::ModLoader(runtime, options).load_all(folder);
}

}  // namespace xscript
