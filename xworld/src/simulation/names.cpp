#include "simulation/names.hpp"

#include <xcore/text.hpp>

namespace xworld::detail {

void Names::update() {
    tracker_.update([this](xgame::Object object, const Name* now, const Name* before) {
        const xgame::ObjectId* id = ids_.find(object);
        if (before != nullptr && id != nullptr) {
            const auto named = by_name_.find(before->text);
            if (named != by_name_.end() && named->second.erase(*id) > 0 && named->second.empty()) {
                by_name_.erase(named);
            }
        }
        if (now != nullptr && !now->text.empty()) {
            ids_[object] = objects_.id_of(object);
            by_name_[now->text][ids_[object]] = object;
        }
    });
}

// An update compares every name that was ever handed out, so one that still fits is trusted.
xgame::Object Names::find(std::string_view name) {
    const auto oldest = [&] {
        const auto named = by_name_.find(name);
        return named != by_name_.end() ? named->second.begin()->second : xgame::Object();
    };
    const xgame::Object known = oldest();
    if (const auto* own = objects_.find<const Name>(known); own != nullptr && own->text == name) {
        return known;
    }
    update();
    return oldest();
}

xgame::Object Names::get(std::string_view name) {
    const xgame::Object object = find(name);
    if (!object) {
        xcore::detail::NameIndex known;
        for (const auto& named : by_name_) {
            known.push_back(named.first);
        }
        static_cast<void>(known.at(name, "object"));
    }
    return object;
}

std::string title_of(const xgame::Objects& objects, xgame::Object object) {
    const auto* name = objects.find<Name>(object);
    return name != nullptr ? xcore::concat("the object '", name->text, "'")
                           : xcore::concat("the object with the id ", objects.id_of(object));
}

}  // namespace xworld::detail
