#pragma once

#include <xcore/tasks.hpp>

namespace xnet::detail {

/// Looks up names and hashes passwords. It outlasts every endpoint, so that none has to wait for
/// that work when it is destroyed.
inline xcore::Tasks& background() {
    static xcore::Tasks tasks(2);
    return tasks;
}

}  // namespace xnet::detail
