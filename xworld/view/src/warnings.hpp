#pragma once

#include <xgame/objects.hpp>

#include <xcore/error.hpp>

#include <set>

namespace xworld::detail {

/// Logs each fault of a component once, however often it is met.
class Warnings {
public:
    explicit Warnings(const xgame::Objects& objects) : objects_(&objects) {}

    void add(xgame::Object object, std::string_view component, std::string_view fault);

    /// Calls `work`, and turns an `Error` into a warning. Returns whether there was none.
    template <typename Work>
    bool guard(xgame::Object object, std::string_view component, const Work& work) {
        try {
            work();
            return true;
        } catch (const xcore::Error& error) {
            add(object, component, error.what());
            return false;
        }
    }

private:
    const xgame::Objects* objects_;
    std::set<std::pair<xgame::ObjectId, std::string>> given_;
};

}  // namespace xworld::detail
