#pragma once

#include "animation/keys.hpp"

namespace xeditor {

class AnimateMode;

/// What a row of the dope sheet shows at one time. It stands for all of the row's keys there.
struct SheetMark {
    KeyTick tick = 0;
    bool is_selected = false;  ///< Any of those keys is.
};

struct SheetRow {
    enum Kind { summary, events, node, property };

    Kind kind = summary;
    xgame::Object object{};
    xanim::Property channel = xanim::Property::position;  ///< For a `property`.
    std::string label{};
    std::string path{};  ///< Names it for tests, as in "Thigh.L/Rotation".
    xanim::Interpolation interpolation = xanim::Interpolation::linear;
    std::vector<SheetMark> marks{};  ///< In order of time.

    [[nodiscard]] bool has(const KeyId& key) const;
};

/// Returns the summary, the events, and a row for each node that has keys or is selected, in the
/// order of the tree. Each node of `unfolded` is followed by a row for each of its properties.
[[nodiscard]] std::vector<SheetRow> sheet_rows(AnimateMode& mode,
                                               const std::set<xgame::Object>& unfolded);

}  // namespace xeditor
