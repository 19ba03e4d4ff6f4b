#pragma once

#include <xworld/components/identity.hpp>

#include "saves/allowance.hpp"

#include <deque>
#include <map>

namespace xworld::detail {

/// Holds each object's `UnknownData` while a save is decoded.
class UnknownStore {
public:
    struct Entry {
        xgame::ObjectId owner = 0;
        UnknownData data{};
        bool has_given = false;  ///< Something has been taken out of it.

        /// Returns whether all that it held has found a place, so that it can go.
        [[nodiscard]] bool is_used_up() const;
    };

    explicit UnknownStore(Allowance& allowance) : allowance_(allowance) {}

    /// Returns the object's entry, which is added last if it is new.
    Entry& of(xgame::ObjectId owner);
    [[nodiscard]] std::deque<Entry>& entries() { return entries_; }

    void keep_component(xgame::ObjectId owner, std::string type_name, xcore::Value component);
    /// Adds to what is kept of that component's fields. Null adds nothing.
    void keep_fields(xgame::ObjectId owner, const std::string& type_name, xcore::Value fields);
    /// Returns null if none are kept.
    [[nodiscard]] xcore::Value take_fields(xgame::ObjectId owner, std::string_view type_name);

    /// Puts fields that were unknown back into the value of their component. What that has itself
    /// is newer, and stays.
    void fill_in(xcore::Value& component, const xcore::Value& unknown);

private:
    Allowance& allowance_;
    std::deque<Entry> entries_;
    std::map<xgame::ObjectId, Entry*> by_owner_;
};

}  // namespace xworld::detail
