#pragma once

#include <xcore/containers/handle.hpp>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xgame {

/// Names one of the things in an `Objects`. It differs from run to run.
using Object = xcore::Handle<struct ObjectTag>;

/// Names an object for good: it is the same in every run, a save keeps it, and no later object
/// gets it. The first is 1, and 0 stands for none.
using ObjectId = std::uint64_t;

/// Lets a field refer to an object.
void describe(xcore::FieldTable<Object>& table);

}  // namespace xgame
