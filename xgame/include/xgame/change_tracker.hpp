#pragma once

#include <xgame/objects.hpp>

namespace xgame {

/// A `ChangeTracker` for a type that is chosen at run time.
class AnyChangeTracker {
public:
    struct Change {
        Object object{};
        xcore::ConstAnyRef now{};     ///< Null if the component has gone.
        xcore::ConstAnyRef before{};  ///< Null if it is new.
    };

    /// Throws unless the type is a named one. The objects must be there for each later call.
    AnyChangeTracker(Objects& objects, const xcore::Type& type);

    /// Returns the next change, which is valid until the next call, or nothing at a round's end.
    [[nodiscard]] std::optional<Change> next();
    /// Takes the object's component as it is now to have been reported.
    void accept(Object object);

private:
    struct Copy {
        Object owner{};
        xcore::Any component{};
    };

    void begin_round();
    [[nodiscard]] Copy* copy_of(Object object);
    [[nodiscard]] xcore::ConstAnyRef component_in(std::uint32_t slot) const;

    detail::ComponentSlots* store_;
    std::vector<Copy> copies_;  // By the object's index.
    xcore::Any before_;
    std::shared_ptr<std::vector<Object>> detached_ = std::make_shared<std::vector<Object>>();
    std::size_t next_detached_ = 0;
    std::vector<detail::ComponentSlots::Attachment> pending_;  // The oldest is last.
    std::uint64_t newest_seen_ = 0;
    bool is_in_round_ = false;
};

/// Tells a system which components of one type have come, changed or gone, so that it can keep
/// something else in step with them. It keeps a copy of each, and compares the fields of those that
/// were ever asked for without `const`. The others, such as a level's scenery, cost nothing.
template <typename Component>
class ChangeTracker {
public:
    /// Adds the type to the named ones. The objects must be there for each later call.
    explicit ChangeTracker(Objects& objects) : tracker_(objects, named_type(objects)) {}

    /// Calls `report(object, now, before)` with two pointers to a const component, for each that
    /// differs from what was last reported. `now` is null if it has gone, and `before` if it is
    /// new. Those that have gone come first, and the others in the order of `Objects::each`. If
    /// `report` throws, the next call goes on after that object.
    template <typename Report>
    void update(const Report& report) {
        while (const auto change = tracker_.next()) {
            report(change->object, static_cast<const Component*>(change->now.data),
                   static_cast<const Component*>(change->before.data));
        }
    }

    /// Keeps a change that the system has just made itself from being reported to it.
    void accept(Object object) { tracker_.accept(object); }

private:
    static const xcore::Type& named_type(Objects& objects) {
        objects.add_types<Component>();
        return xcore::type_of<Component>();
    }

    AnyChangeTracker tracker_;
};

}  // namespace xgame
