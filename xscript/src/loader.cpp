#include "loader.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/fields/fields.hpp>

#include "handlers.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace xscript::detail {
namespace {

constexpr std::size_t max_script_files = 4096;
constexpr std::size_t max_remembered = 100'000;

// A field that still has the old default takes the new one, so that tuning a number shows at once.
void follow_new_defaults(xgame::Objects& objects, const xcore::Type& old, const xcore::Type& type) {
    const xcore::Conversion conversion{.references = &objects.references()};
    const xcore::Value before = to_value(xcore::Any(old).ref(), conversion);
    const xcore::Value now = to_value(xcore::Any(type).ref(), conversion);
    for (const auto& [name, value] : now.as_map()) {
        const xcore::Value* former = before.find(name);
        if (former == nullptr || *former == value) {
            continue;
        }
        for (const Object owner : objects.owners_of(type)) {
            if (get_field(objects.read(owner, type), name, conversion) == *former) {
                set_field(objects.edit(owner, type), name, value, conversion);
            }
        }
    }
}

// Turns what a level or a save said of a type, before any script had declared it, into components.
void adopt_unknown(xgame::Objects& objects, const xcore::Type& type) {
    for (const Object owner : objects.owners_of(xcore::type_of<xworld::UnknownData>())) {
        const auto& unknown = objects.get<const xworld::UnknownData>(owner);
        const xcore::Value* fields = unknown.components.find(type.name);
        if (fields == nullptr) {
            continue;
        }
        xcore::Any component(type);
        try {
            assign_fields(component.ref(), *fields, {.references = &objects.references()});
        } catch (const xcore::Error&) {
            continue;  // It stays as it is, and the next load says what is wrong with it.
        }
        objects.move_in(owner, component.ref());
        objects.get<xworld::UnknownData>(owner).components.take(type.name);
    }
}

}  // namespace

Loader::Loader(Script& script, std::optional<xcore::Mounts> files)
    : script_(script), assets_(&script.runtime.world.assets) {
    if (files) {
        assets_ = &own_assets_.emplace(xcore::AssetOptions{.threads = 0});
        assets_->files() = *std::move(files);
    }
    // The asset only says when to look. Its text is read where it is needed, so it is never stale.
    assets_->add_loader<ScriptFile>("script", [](xcore::AssetSource& source) {
        static_cast<void>(source.find(source.path()));
        return ScriptFile();
    });
}

std::optional<std::string> Loader::read(const std::string& path) const {
    const auto stamp = assets_->files().stamp(path);
    if (!stamp) {
        return std::nullopt;
    }
    if (const std::string guest = assets_->files().guest_of(path); !own_assets_ && !guest.empty()) {
        xcore::reject("'", path, "' is from ", guest, ", so it is not run as the game's script");
    }
    if (stamp->size > script_.vm.options().budget.memory_bytes / 4) {
        xcore::fail(xcore::ErrorCode::too_large, "'", path, "' is too large for a script");
    }
    const xcore::Bytes bytes = assets_->files().read(path);
    return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::optional<Source> Loader::find(const std::string& path) {
    if (watched_.size() == max_script_files && !watched_.contains(path)) {
        xcore::reject("a script may ask for at most ", max_script_files, " files");
    }
    std::optional<std::string> text = read(path);
    Watched& watched = watched_[path];
    watched.asset = assets_->load<ScriptFile>(path, "script");
    watched.hash = hash_of(text);
    return text ? std::optional(Source{path, *std::move(text)}) : std::nullopt;
}

std::size_t Loader::hash_of(const std::optional<std::string>& text) {
    return std::hash<std::optional<std::string>>()(text);
}

bool Loader::has_changed(bool looks) {
    if (own_assets_) {
        own_assets_->update();
    }
    bool changed = false;
    for (auto& [path, watched] : watched_) {
        const std::uint64_t revision = watched.asset.revision();
        if (std::exchange(watched.revision, revision) == revision && !looks) {
            continue;
        }
        try {
            // An editor may remove a file for a moment while it saves it.
            const std::optional<std::string> text = read(path);
            changed |= text && std::exchange(watched.hash, hash_of(text)) != hash_of(text);
        } catch (const xcore::Error& error) {
            script_.runtime.report(script_, {.script = script_.name, .message = error.what()});
        }
    }
    return changed;
}

std::optional<Fault> Loader::run_file(const std::string& path) {
    ++loads_under_way_;
    std::optional<Fault> fault = script_.attempt([&](lua_State* lua) {
        script_.context = {};
        const std::optional<Source> source = find(path);
        if (!source) {
            xcore::reject("there is no file '", path, "'");
        }
        script_.vm.load(lua, source->text, path);
        lua_call(lua, 0, 0);
    });
    --loads_under_way_;
    return fault;
}

bool Loader::run(std::string_view path) {
    const std::string file = xcore::normal_path(path);
    if (!read(file)) {
        static_cast<void>(assets_->files().read(file));  // It says where it has looked.
    }
    if (std::ranges::count(entries_, file) > 0) {
        return script_.runtime.current == nullptr && reload();
    }
    entries_.push_back(file);
    if (script_.runtime.current == nullptr) {
        script_.vm.begin_tick();
    }
    const std::optional<Fault> fault = run_file(file);
    if (fault) {
        script_.fail(*fault);
    }
    script_.protect([&](lua_State* lua) { kept_.note_new(lua); });
    return !fault && script_.is_running();
}

// The commonest mistake is found before anything has been touched.
std::optional<Fault> Loader::check_syntax() {
    return script_.attempt([&](lua_State* lua) {
        for (const std::string& path : entries_) {
            script_.vm.load(lua, read(path).value_or(""), path);
            lua_pop(lua, 1);
        }
    });
}

bool Loader::reload() {
    Runtime& runtime = script_.runtime;
    Handlers& handlers = *script_.handlers;
    runtime.forget_faults(script_);
    script_.vm.begin_tick();
    std::optional<Fault> fault = check_syntax();
    if (!fault && script_.protect([&](lua_State* lua) { kept_.before_reload(lua); })) {
        Handlers::Declared former = std::exchange(handlers.declared, {});
        const Made made = made_before_ = std::exchange(made_, {});
        newly_made_.clear();
        runtime.each_feature(script_, [&](Feature& feature, lua_State* lua) {
            feature.before_reload(script_, lua);
        });
        script_.vm.forget_modules();
        is_reloading_ = true;
        for (std::size_t index = 0; index < entries_.size() && !fault; ++index) {
            fault = run_file(std::string(entries_[index]));
        }
        is_reloading_ = false;
        if (fault) {
            std::swap(handlers.declared, former);
            made_ = made;
            undo_changes_to_world();
        } else {
            ++handlers.version;
        }
        for (const Handlers::Listener& listener : former.listeners) {
            script_.released.push_back(listener.function);
        }
        replaced_.clear();
        made_before_.clear();
        script_.protect([&](lua_State* lua) { kept_.after_reload(lua, !fault); });
        runtime.each_feature(script_, [&](Feature& feature, lua_State* lua) {
            feature.after_reload(script_, lua, !fault);
        });
    }
    if (fault) {
        script_.is_running() ? runtime.report(script_, *fault) : script_.fail(*fault);
    }
    return !fault && script_.is_running();
}

void Loader::undo_changes_to_world() {
    xgame::Objects& objects = script_.objects;
    for (const Object object : newly_made_) {
        script_.runtime.world.kill(object);
    }
    for (Replaced& replaced : std::views::reverse(replaced_)) {
        objects.add_defined_type(*replaced.type);
        for (auto& [owner, component] : replaced.components) {
            if (const xcore::AnyRef now = objects.edit(owner, *replaced.type)) {
                copy_fields(now, component.ref());
            }
        }
    }
}

xcore::Mounts Loader::take_files() {
    watched_.clear();
    return std::exchange(assets_->files(), {});
}

void Loader::succeed(Loader& stopped) {
    made_before_ = std::exchange(stopped.made_, {});
    for (const std::string& path : stopped.entries_) {
        entries_.push_back(path);
        if (const std::optional<Fault> fault = run_file(path)) {
            script_.fail(*fault);
        }
    }
    script_.protect([&](lua_State* lua) { kept_.note_new(lua); });
    made_.merge(made_before_);
}

void Loader::define(const xcore::Type& type) {
    xgame::Objects& objects = script_.objects;
    const xcore::Type* old = objects.find_type(type.name);
    if (old == &type) {
        return;
    }
    if (old == nullptr) {
        objects.add_defined_type(type);
        adopt_unknown(objects, type);
        return;
    }
    Replaced replaced{old};
    for (const Object owner : is_reloading_ ? objects.owners_of(*old) : std::vector<Object>()) {
        xcore::Any& copy = replaced.components.emplace_back(owner, xcore::Any(*old)).second;
        copy_fields(copy.ref(), objects.read(owner, *old));
    }
    objects.add_defined_type(type);
    if (is_reloading_) {
        replaced_.push_back(std::move(replaced));
    }
    follow_new_defaults(objects, *old, type);
}

Object Loader::make_once(std::string_view what, const std::function<Object()>& make) {
    // What a handler makes meanwhile is not the top level's.
    if (!is_loading() || script_.objects.is_busy()) {
        return make();
    }
    Object object;
    if (const auto before = made_before_.lower_bound(what);
        before != made_before_.end() && before->first == what) {
        object = script_.objects.with_id(before->second);
        made_before_.erase(before);
    }
    if (!object) {
        object = make();
        newly_made_.push_back(object);
    }
    if (made_.size() < max_remembered) {
        made_.emplace(what, script_.objects.id_of(object));
    }
    return object;
}

}  // namespace xscript::detail
