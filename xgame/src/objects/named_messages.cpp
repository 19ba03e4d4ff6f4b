// Messages that have a field table, which scripts and tools send and hear by name.

#include <xgame/objects.hpp>

#include <xcore/error.hpp>

#include <algorithm>

namespace xgame {

void Objects::name_message(std::optional<std::size_t> number, const xcore::Type& type) {
    if (type.name.empty()) {
        xcore::reject("the field table of a message gives it no name");
    }
    const auto index = message_names_.find(type.name);
    if (!index) {
        messages_.push_back(&type);
        message_names_.push_back(type.name);
    } else if (messages_[*index] != &type) {
        if (number || message_numbers_.contains(messages_[*index])) {
            xcore::reject("two types of message are called '", type.name, "'");
        }
        messages_[*index] = &type;
    }
    if (number) {
        message_numbers_.emplace(&type, *number);
        message_by_number_.resize(std::max(message_by_number_.size(), *number + 1));
        message_by_number_[*number] = &type;
    }
}

void Objects::add_defined_message(const xcore::Type& type) {
    if (!message_numbers_.contains(&type)) {
        name_message(std::nullopt, type);
    }
}

const xcore::Type* Objects::find_message(std::string_view name) const {
    const auto index = message_names_.find(name);
    return index ? messages_[*index] : nullptr;
}

const xcore::Type& Objects::message(std::string_view name) const {
    return *messages_[message_names_.at(name, "type of message")];
}

void Objects::send_any(Object object, xcore::ConstAnyRef message) {
    if (!message || find_message(message.type->name) != message.type) {
        xcore::reject("the message's type has not been given to `Objects::add_messages`");
    }
    const auto number = message_numbers_.find(message.type);
    if (number == message_numbers_.end()) {
        tell_listeners(object, message);
    } else if (object) {
        deliver(object, number->second, message.data);
    } else {
        deliver_to_all(number->second, message.data);
    }
}

Subscription Objects::listen(Listener listener) {
    check_handler(static_cast<bool>(listener));
    if (!is_busy()) {
        std::erase_if(listeners_, [](const auto& held) { return held.expired(); });
    }
    auto held = std::make_shared<const Listener>(std::move(listener));
    listeners_.emplace_back(held);
    return held;
}

void Objects::tell_listeners(Object object, std::size_t number, const void* message) {
    if (number < message_by_number_.size() && message_by_number_[number] != nullptr) {
        tell_listeners(object, {*message_by_number_[number], message});
    }
}

void Objects::tell_listeners(Object object, xcore::ConstAnyRef message) {
    const Visiting visiting(*this);
    // NOLINTNEXTLINE(modernize-loop-convert): a listener can add another.
    for (std::size_t index = 0, count = listeners_.size(); index < count; ++index) {
        const auto listener = listeners_[index].lock();
        if (listener && (!object || alive(object))) {
            (*listener)(object, message);
        }
    }
}

}  // namespace xgame
