#include <xworld/bad_objects.hpp>

#include <xcore/log.hpp>

#include "bad_objects.hpp"
#include "world_state.hpp"

#include <set>

namespace xworld {
namespace {

constexpr std::size_t max_complaints = 1000;

struct Forgiveness final : detail::Extension {
    bool is_on = false;
    std::set<Object> warned;
};

}  // namespace

void forgive_bad_objects(World& world) {
    world.state().extension<Forgiveness>().is_on = true;
}

void detail::complain_of(World& world, Object object, xcore::ErrorCode code,
                         const std::string& message) {
    auto& forgiveness = world.state().extension<Forgiveness>();
    if (!forgiveness.is_on) {
        xcore::fail(code, message);
    }
    if (forgiveness.warned.size() < max_complaints && forgiveness.warned.insert(object).second) {
        xcore::log(xcore::LogLevel::warning, message);
    }
}

}  // namespace xworld
