#include <xcore/detail/guest_watch.hpp>

#include <utility>

namespace xcore::detail {
namespace {

thread_local GuestWatch* innermost_watch = nullptr;

}  // namespace

GuestWatch::GuestWatch() : outer_(std::exchange(innermost_watch, this)) {}

GuestWatch::~GuestWatch() {
    innermost_watch = outer_;
}

bool GuestWatch::has_seen_guest() {
    return innermost_watch != nullptr && innermost_watch->has_guest_;
}

}  // namespace xcore::detail
