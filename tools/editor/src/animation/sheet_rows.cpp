#include "animation/sheet_rows.hpp"

#include "animation/animate_mode.hpp"
#include "animation/posing.hpp"
#include "character/character_document.hpp"
#include "widgets/object_panels.hpp"

#include <map>

namespace xeditor {
namespace {

void add_marks(AnimateMode& mode, SheetRow& row) {
    const KeySet& keys = mode.keys();
    std::map<KeyTick, bool> marks;
    for (auto key = keys.lower_bound({.node = row.object, .tick = INT64_MIN});
         key != keys.end() && (row.kind == SheetRow::summary || key->node == row.object); ++key) {
        if (row.has(*key)) {
            marks[key->tick] |= mode.selected_keys().contains(*key);
        }
    }
    for (const auto& [tick, is_selected] : marks) {
        row.marks.push_back({tick, is_selected});
    }
}

// A row whose tracks differ shows them as linear.
void find_interpolation(const Clip& clip, SheetRow& row) {
    std::set<xanim::Interpolation> kinds;
    for (const Track& track : clip.tracks) {
        if (track.node && row.has({track.node, track.property})) {
            kinds.insert(track.interpolation);
        }
    }
    row.interpolation = kinds.size() == 1 ? *kinds.begin() : xanim::Interpolation::linear;
}

}  // namespace

bool SheetRow::has(const KeyId& key) const {
    if (kind == summary) {
        return static_cast<bool>(key.node);
    }
    return key.node == object && (kind != property || key.property == channel);
}

std::vector<SheetRow> sheet_rows(AnimateMode& mode, const std::set<Object>& unfolded) {
    constexpr std::array labels{"Position", "Rotation", "Scale", "Morphs"};
    const xgame::Objects& objects = mode.character.objects;
    std::vector<SheetRow> rows{{.kind = SheetRow::summary, .label = "All keys", .path = "all"},
                               {.kind = SheetRow::events, .label = "Events", .path = "events"}};
    const NodePose rest(objects);
    for (const PosedNode& node : rest.nodes()) {
        const auto first = mode.keys().lower_bound({.node = node.object, .tick = INT64_MIN});
        if ((first == mode.keys().end() || first->node != node.object) &&
            !mode.character.is_selected(node.object)) {
            continue;
        }
        const std::string name = label_of(mode.character, node.object);
        rows.push_back({SheetRow::node, node.object, {}, name, name});
        const std::size_t properties = morph_count(objects, node.object) > 0 ? 4 : 3;
        for (std::size_t index = 0; unfolded.contains(node.object) && index < properties; ++index) {
            rows.push_back({SheetRow::property, node.object, static_cast<xanim::Property>(index),
                            labels.at(index), name + "/" + labels.at(index)});
        }
    }
    for (SheetRow& row : rows) {
        add_marks(mode, row);
        find_interpolation(*mode.clip(), row);
    }
    return rows;
}

}  // namespace xeditor
