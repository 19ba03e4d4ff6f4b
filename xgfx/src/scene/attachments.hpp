#pragma once

#include <xcore/error.hpp>

#include "assets/effect_checks.hpp"
#include "assets/light_checks.hpp"
#include "scene/hierarchy.hpp"

#include <map>

namespace xgfx::detail {

/// The rows that stand for a description and no mesh, such as the lamps. Each has been checked.
template <typename Desc>
class Attachments final : public RowListener {
public:
    struct Entry {
        Desc desc;
        std::uint64_t serial;    ///< Later entries have higher ones.
        std::uint64_t revision;  ///< From the same count, and renewed whenever it is set.
    };

    /// `kind` is what messages call one.
    Attachments(Hierarchy& hierarchy, const char* kind) : hierarchy_(&hierarchy), kind_(kind) {
        hierarchy.add_listener(*this);
    }

    Node add(const Desc& desc, const Placement& placement) {
        check(desc);
        const Row row = hierarchy_->add(placement);
        attach(row, desc);
        return hierarchy_->node_at(row);
    }
    /// Gives a row a description that is valid.
    void attach(Row row, const Desc& desc) {
        ++changes_;
        entries_.emplace(row, Entry{desc, changes_, changes_});
    }

    /// Each throws unless the node is one of these.
    [[nodiscard]] const Desc& get(Node node) { return entry(node).desc; }
    void set(Node node, const Desc& desc) {
        Entry& edited = entry(node);
        check(desc);
        edited = {desc, edited.serial, ++changes_};
    }

    [[nodiscard]] const std::map<Row, Entry>& all() const { return entries_; }

private:
    [[nodiscard]] Entry& entry(Node node) {
        const auto found = entries_.find(hierarchy_->row_of(node));
        if (found == entries_.end()) {
            xcore::reject("the node is not a ", kind_);
        }
        return found->second;
    }
    void on_row_removed(Row row) override { entries_.erase(row); }

    Hierarchy* hierarchy_;
    const char* kind_;
    std::map<Row, Entry> entries_;
    std::uint64_t changes_ = 0;
};

}  // namespace xgfx::detail
