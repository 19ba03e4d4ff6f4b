#pragma once

#include <xcore/containers/handle.hpp>

namespace xgame {

/// Names one of the things in an `Objects`.
using Object = xcore::Handle<struct ObjectTag>;

}  // namespace xgame
