#pragma once

#include <xcore/fields/any.hpp>

#include <span>
#include <string_view>

namespace xscript {

namespace detail {
struct KeptFunction;

/// What a parameter or a result of type `T` is held in.
template <typename T>
using Held =
    std::conditional_t<std::is_convertible_v<T, std::string_view>, std::string, std::decay_t<T>>;
}  // namespace detail

/// A Lua function that C++ has been given as an argument, or inside one. It may be kept and copied,
/// and may outlive its script. After a reload it is still the code that was given.
class Function {
public:
    /// Makes one that does nothing.
    Function() = default;

    /// Returns whether it has a function whose script still runs.
    explicit operator bool() const;
    /// Returns the name of its script, which is empty if that has gone.
    [[nodiscard]] std::string_view script() const;

    /// Calls it with copies of described values, under its script's budget, and returns whether it
    /// ran to its end. A fault is reported as any other is, and is not thrown.
    template <typename... Arguments>
    bool operator()(const Arguments&... arguments) const {
        return call_with<Arguments...>({}, arguments...);
    }

    /// As the above, but returns its result. One that is no `Result` is a fault of the script. As
    /// in Lua, any result is a `bool`.
    template <typename Result, typename... Arguments>
    [[nodiscard]] std::optional<Result> call(const Arguments&... arguments) const {
        Result result{};
        return call_with<Arguments...>(result, arguments...) ? std::optional(std::move(result))
                                                             : std::nullopt;
    }

    /// The same for types that are chosen at run time. `result` may be null.
    [[nodiscard]] bool call_any(std::span<const xcore::ConstAnyRef> arguments,
                                xcore::AnyRef result = {}) const;

private:
    friend struct detail::KeptFunction;

    template <typename... Arguments>
    [[nodiscard]] bool call_with(xcore::AnyRef result, const Arguments&... arguments) const {
        const auto call_held = [&](const detail::Held<Arguments>&... held) {
            const std::array<xcore::ConstAnyRef, sizeof...(held)> all{xcore::ConstAnyRef(held)...};
            return call_any(all, result);
        };
        return call_held(detail::Held<Arguments>(arguments)...);
    }

    std::shared_ptr<const detail::KeptFunction> kept_;
};

/// Lets a function be a parameter, or a field of one. It cannot be saved.
void describe(xcore::FieldTable<Function>& table);

}  // namespace xscript
