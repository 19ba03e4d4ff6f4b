#pragma once

#include <xworld/saves.hpp>

#include "saves/contents.hpp"

namespace xworld::detail {

/// A save's objects with finished components, outside any world. Making one can fail, and putting
/// it into a world cannot.
struct SaveDraft {
    struct Component {
        xgame::ObjectId owner = 0;
        xcore::Any value;
    };

    /// Returns what reads a reference for a draft. There are no handles yet, so the field holds
    /// the id until `move_into`.
    [[nodiscard]] static const xcore::References& references();

    /// Spawns the objects in `objects`, which must have none.
    void move_into(xgame::Objects& objects);

    xgame::ObjectId next_id = 1;
    std::vector<xgame::ObjectId> ids;
    /// They are added in this order, so a later one replaces another of its owner and type.
    std::vector<Component> components;
};

/// Fits a save's components to the types that `objects` has today, by way of
/// `options.upgrade` if the save's `version` is an older one.
[[nodiscard]] SaveDraft decode_save(const SaveContents& contents, const xgame::Objects& objects,
                                    int version, const SaveOptions& options);

}  // namespace xworld::detail
