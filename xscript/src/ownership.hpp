#pragma once

#include "script.hpp"

namespace xscript::detail {

/// Knows whose each object is. That decides what a mod may take away, since the game's C++ counts
/// on what it has made, and who is to blame when one of the game's handlers or systems throws.
///
/// An object is a mod's if the mod made it, or if a file gave it one of the mod's components.
class Ownership {
public:
    explicit Ownership(Runtime& runtime);

    /// Is called for an object that a call of the mod has made.
    void note_made(const Script& mod, Object object);
    /// Is called before the mod gives an object a component.
    void note_adding(const Script& mod, Object object, const xcore::Type& type);
    /// Is called when the mod changes anything of an object.
    void note_change(Script& mod, Object object);

    /// Visits each object that the mod has made, with null, and each component that is its doing.
    void each_holding(const Script& mod,
                      const std::function<void(Object, const xcore::Type*)>& visit) const;

    /// Throws if the script is a mod that may not do that to the object. `deed` is as "kill".
    void check_whole(const Script& script, Object object, std::string_view deed) const;
    /// Throws if the script is a mod that may not remove the component.
    void check_removal(const Script& script, Object object, const xcore::Type& type) const;

    std::function<bool(Object)> may_remove;  ///< See `ModOptions::may_remove`.

private:
    struct Change {
        Object object{};
        Script* mod = nullptr;
    };

    [[nodiscard]] std::string_view maker_of(Object object) const;
    [[nodiscard]] bool controls(const Script& script, Object object) const;
    [[nodiscard]] Script* suspect_for(Object object) const;
    bool contain(Object self, const std::exception& error);

    Runtime& runtime_;
    xgame::Objects& objects_;
    std::vector<Change> changes_;  // The last one of each object, by its index.
    xgame::Subscription catching_;
    xgame::Subscription forgiving_;
};

/// While this lasts, new objects are the script's, even before the call that makes them returns.
class Making {
public:
    explicit Making(Script& script)
        : first(script.objects.next_id()), script_(script), outer_(script.making_from) {
        script.making_from = outer_ != 0 ? outer_ : first;
    }
    Making(const Making&) = delete;
    Making& operator=(const Making&) = delete;
    ~Making() { script_.making_from = outer_; }

    const xgame::ObjectId first;

private:
    Script& script_;
    xgame::ObjectId outer_;
};

}  // namespace xscript::detail
