#include "warnings.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/log.hpp>

namespace xworld::detail {

void Warnings::add(xgame::Object object, std::string_view component, std::string_view fault) {
    constexpr std::size_t most_remembered = 100'000;
    if (given_.size() >= most_remembered) {
        given_.clear();
    }
    // A bad number that keeps changing is still one fault.
    std::string kind = xcore::concat(component, fault);
    std::erase_if(kind, [](char letter) { return letter >= '+' && letter <= '9'; });
    const xgame::ObjectId id = objects_->id_of(object);
    if (!given_.emplace(id, std::move(kind)).second) {
        return;
    }
    const auto* name = objects_->find<Name>(object);
    xcore::log(xcore::LogLevel::warning,
               xcore::concat("object ", id, name != nullptr ? " '" + name->text + "'" : "", ": ",
                             component, ": ", fault));
}

}  // namespace xworld::detail
