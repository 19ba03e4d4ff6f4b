#pragma once

// The part of `Network` that needs Lua, and that knows nothing of a network. It is not in the API.

#include <xscript/scripts.hpp>

#include <xgame/object.hpp>

namespace xscript::detail {

/// Says where a script wants a message to go.
struct MessageRoute {
    bool is_server = false;
    std::optional<std::uint32_t> player{};  ///< Without one, a message from the server is for all.
    xgame::Object object{};
};

using SendMessage =
    std::function<void(const MessageRoute& destination, xcore::ConstAnyRef message)>;
/// Calls the handlers of `network.on`. The sender is empty for the server.
using HearMessage = std::function<void(std::optional<std::uint32_t> sender, xgame::Object receiver,
                                       xcore::ConstAnyRef message)>;

/// Adds `network.on` and the functions that send. The result may outlive the scripts.
[[nodiscard]] HearMessage add_network_messages(Scripts& scripts, SendMessage send);

/// Returns the message of that name. Throws if there is none, or if the caller may not use it.
[[nodiscard]] const xcore::Type& network_message(Scripts& scripts, std::string_view name);

}  // namespace xscript::detail
