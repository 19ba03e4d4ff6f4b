// xscript does not link navigation, so this does through the fields what `xgame::go_to` does.

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include "flow/tree_nodes.hpp"

namespace xscript::detail {
namespace {

using xgame::Outcome;

xcore::AnyRef walker_of(const TreeAgent& agent) {
    const xcore::Type* type = agent.objects->find_type("nav_agent");
    return type != nullptr ? agent.objects->edit(agent.object, *type) : xcore::AnyRef();
}

void stop_walking(TreeAgent& agent) {
    if (const xcore::AnyRef walker = walker_of(agent)) {
        xcore::set_field(walker, "goal", {});
        xcore::set_field(walker, "stalled_seconds", 0);
    }
}

Outcome walk_on(xcore::AnyRef walker, const glm::vec3& place, bool is_first, float patience) {
    const std::string status = xcore::get_field(walker, "status").as_text();
    const bool sets_out = is_first || xcore::get_field(walker, "goal").is_null();
    xcore::set_field(walker, "goal", xcore::to_value(place));
    if (status != "moving" && status != "crossing") {
        if (!sets_out && status != "idle") {
            return status == "arrived" ? Outcome::success : Outcome::failure;
        }
        xcore::set_field(walker, "status", "moving");
        xcore::set_field(walker, "path.points", xcore::Value::List());
    }
    return xcore::get_field(walker, "stalled_seconds").as_number() > patience ? Outcome::failure
                                                                              : Outcome::running;
}

}  // namespace

TreeBehavior walk_to(const std::function<std::optional<glm::vec3>(TreeAgent&)>& place_of,
                     float patience) {
    const auto act = [=](TreeAgent& agent, const xgame::ActionStep& step) {
        const std::optional<glm::vec3> place = place_of(agent);
        const xcore::AnyRef walker = walker_of(agent);
        if (!walker && agent.has_tree()) {
            xcore::reject("bt.go_to needs an object that has a nav_agent");
        }
        const Outcome outcome =
            place && walker ? walk_on(walker, *place, step.is_first, patience) : Outcome::failure;
        if (outcome != Outcome::running) {
            stop_walking(agent);
        }
        return outcome;
    };
    return TreeBehavior::action("go to", act, stop_walking);
}

}  // namespace xscript::detail
