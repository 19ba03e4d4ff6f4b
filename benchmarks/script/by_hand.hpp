#pragma once

#include <xgame/objects.hpp>

#include <string_view>

struct lua_State;

namespace bench {

/// Runs a script's `tick` for each object through bindings that are written for this one script.
/// They have no budget, check no ranges, and know only `vec3`, `+` and a transform's position. A
/// component is a plain Lua table, and names are compared by their addresses.
class ByHand {
public:
    ByHand(xgame::Objects& objects, std::string_view script);
    ByHand(const ByHand&) = delete;
    ByHand& operator=(const ByHand&) = delete;
    ~ByHand();

    void add(xgame::Object object, double speed);
    void tick(float seconds);

private:
    lua_State* lua_;
    xgame::Objects& objects_;
    int count_ = 0;
};

}  // namespace bench
