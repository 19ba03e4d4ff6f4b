#pragma once

#include <xcore/fields/fields.hpp>

namespace xcore {

/// What turns one value into another. It holds only the parts that differ, in both their forms, so
/// it can be reversed.
class Difference {
public:
    /// One part that differs.
    struct Change {
        std::vector<std::string> path{};  ///< Names in maps, and numbers in lists.
        /// If this is set, `before` and `after` are the items or members that start there.
        /// Otherwise they are the whole value at the path.
        std::optional<std::size_t> position{};
        Value before{};
        Value after{};
    };

    /// Makes one that changes nothing.
    Difference() = default;
    [[nodiscard]] static Difference between(const Value& before, const Value& after);
    /// Compares the fields of two values of one type.
    [[nodiscard]] static Difference of_fields(ConstAnyRef before, ConstAnyRef after,
                                              const Conversion& conversion = {});

    [[nodiscard]] bool empty() const { return changes_.empty(); }
    [[nodiscard]] std::span<const Change> changes() const { return changes_; }
    /// Returns the difference that undoes this one.
    [[nodiscard]] Difference reversed() const;

    /// Changes the parts that differed, and leaves the rest, so `target` need not be what the
    /// difference was made from. Throws if such a part is missing, and then changes nothing.
    void apply(Value& target) const;
    void apply_to_fields(AnyRef target, const Conversion& conversion = {}) const;

private:
    friend void describe(FieldTable<Difference>& table);

    std::vector<Change> changes_;
};

void describe(FieldTable<Difference::Change>& table);
void describe(FieldTable<Difference>& table);

}  // namespace xcore
