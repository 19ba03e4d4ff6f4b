#pragma once

#include <utility>

namespace xgame {

/// Holds a flag up while the game's own code is being called, which may call back or throw.
class ScopedFlag {
public:
    explicit ScopedFlag(bool& flag) : flag_(flag), was_(std::exchange(flag, true)) {}
    ScopedFlag(const ScopedFlag&) = delete;
    ScopedFlag& operator=(const ScopedFlag&) = delete;
    ~ScopedFlag() { flag_ = was_; }

private:
    bool& flag_;
    bool was_;
};

}  // namespace xgame
