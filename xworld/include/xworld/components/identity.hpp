#pragma once

// What an object is called and what it belongs to. Its place is the component `xcore::Transform`.

#include <xcore/fields/value.hpp>
#include <xgame/object.hpp>

namespace xworld {

/// `World::find` finds an object by this. Several objects may have the same.
struct Name {
    std::string text{};
};

/// Makes the object's `Transform` relative to another object, with which it also dies.
struct Parent {
    xgame::Object object{};
    /// The object is drawn on this joint of the parent's model. The rules ignore the joint.
    std::string joint{};
};

/// Marks an object that is new to this world but not to the game, as one that a client gets on
/// joining is. A view leaves out the sounds and bursts with which it began. Saves leave it out.
struct Resumed {};

/// Keeps what a file said of an object and the game did not understand, so that it is written back.
struct UnknownData {
    xcore::Value components{};  ///< Maps names that no type has to their values.
    xcore::Value fields{};      ///< Maps names of types to what `Conversion::unknown` collected.
};

void describe(xcore::FieldTable<Name>& table);
void describe(xcore::FieldTable<Parent>& table);
void describe(xcore::FieldTable<UnknownData>& table);

}  // namespace xworld
