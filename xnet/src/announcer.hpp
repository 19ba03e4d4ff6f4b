#pragma once

#include <xcore/bytes.hpp>
#include <xnet/discovery.hpp>

#include <optional>

namespace xnet::detail {

/// Answers finders for one host.
class Announcer {
public:
    /// Throws if the port cannot be had.
    Announcer(std::string_view name, const Options& options, const std::string& host_address,
              int port);
    ~Announcer();

    [[nodiscard]] int port() const;
    void answer(int guests);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// What a host says of itself.
struct Answer {
    std::string game;
    std::uint16_t port = 0;
    Listing listing;  ///< Its address is not sent.
};

[[nodiscard]] xcore::Bytes write_question(std::string_view game);
[[nodiscard]] xcore::Bytes write_answer(const Answer& answer);
/// Returns nothing unless the datagram is a valid answer.
[[nodiscard]] std::optional<Answer> read_answer(xcore::ByteView datagram);

}  // namespace xnet::detail
