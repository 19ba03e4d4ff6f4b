#include <xworld/bad_objects.hpp>

#include <xcore/log.hpp>

#include "bad_objects.hpp"
#include "world_state.hpp"

#include <set>

namespace xworld {
namespace {

constexpr std::size_t max_complaints = 1000;

using Judge = std::function<bool(const std::exception&)>;

struct Forgiveness final : detail::Extension {
    bool is_on = false;
    std::weak_ptr<const Judge> judge;
    std::set<Object> warned;
};

}  // namespace

std::shared_ptr<const void> forgive_bad_objects(World& world, Judge forgives) {
    const auto judge = std::make_shared<const Judge>(std::move(forgives));
    auto& forgiveness = world.state().extension<Forgiveness>();
    forgiveness.is_on = true;
    forgiveness.judge = judge;
    return judge;
}

bool detail::forgives(World& world, const std::exception& error) {
    const auto judge = world.state().extension<Forgiveness>().judge.lock();
    return judge && (*judge)(error);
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
