#include "script.hpp"

#include "bindings/references.hpp"
#include "handlers.hpp"
#include "holdings.hpp"
#include "loader.hpp"
#include "runtime.hpp"

#include <utility>

namespace xscript::detail {
namespace {

// Replaces the table on top by its table of that name, which is made if need be.
void enter_table(lua_State* lua, std::string_view name) {
    push_text(lua, name);
    if (lua_rawget(lua, -2) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        push_text(lua, name);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
}

}  // namespace

Script::Script(Runtime& its_runtime, const std::string& its_name, const Budget& budget,
               std::optional<xcore::Mounts> files)
    : runtime(its_runtime),
      objects(its_runtime.world.objects),
      name(its_name),
      is_mod(files.has_value()),
      vm({.name = its_name,
          .budget = budget,
          .trusted = !is_mod,
          .find_module = [this](const std::string& path) { return loader->find(path); },
          .print = [this](std::string_view line) { runtime.print(line); }}),
      handlers(std::make_unique<Handlers>(*this)),
      holdings(std::make_unique<Holdings>(*this)),
      loader(std::make_unique<Loader>(*this, std::move(files))) {
    vm.owner = this;
}

Script::~Script() = default;

Script::Turn::Turn(Script& script)
    : script_(script),
      outer_(std::exchange(script.runtime.current, &script)),
      context_(script.context) {}

Script::Turn::~Turn() {
    script_.runtime.current = outer_;
    script_.context = context_;
}

void Script::fail(const Fault& fault) {
    if (!is_mod) {
        runtime.report(*this, fault);
    } else if (!std::exchange(has_failed_, true)) {
        vm.stop(fault);
        runtime.report(*this, vm.stopped().value_or(fault));
        runtime.tell_of_stop(*this);
    }
}

bool Script::run(std::string_view path) {
    return loader->run(path);
}

bool Script::is_loading() const {
    return loader->is_loading();
}

void push_methods(lua_State* lua, std::string_view class_name) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "xscript.methods");
    enter_table(lua, class_name);
}

void publish(lua_State* lua, std::string_view name) {
    if (const std::size_t colon = name.find(':'); colon != std::string_view::npos) {
        push_methods(lua, name.substr(0, colon));
        name.remove_prefix(colon + 1);
    } else {
        lua_pushglobaltable(lua);
        for (std::size_t dot = 0; (dot = name.find('.')) != std::string_view::npos;) {
            enter_table(lua, name.substr(0, dot));
            name.remove_prefix(dot + 1);
        }
    }
    push_text(lua, name);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 2);
}

}  // namespace xscript::detail
