#pragma once

#include <xworld/components/identity.hpp>

#include <xgame/change_tracker.hpp>

#include "simulation/by_object.hpp"

#include <map>

namespace xworld::detail {

/// Finds objects by their `Name`.
class Names {
public:
    explicit Names(xgame::Objects& objects) : objects_(objects), tracker_(objects) {}

    void update();
    /// These are as in `World`.
    [[nodiscard]] xgame::Object find(std::string_view name);
    [[nodiscard]] xgame::Object get(std::string_view name);

private:
    xgame::Objects& objects_;
    xgame::ChangeTracker<Name> tracker_;
    std::map<std::string, std::map<xgame::ObjectId, xgame::Object>, std::less<>> by_name_;
    ByObject<xgame::ObjectId> ids_;  // `Objects` forgets those of the dead.
};

/// Returns what a message calls the object, such as "the object 'door'".
[[nodiscard]] std::string title_of(const xgame::Objects& objects, xgame::Object object);

}  // namespace xworld::detail
