#pragma once

// How `Scripts::expose` wraps a C++ function. Nothing here is part of the API.

#include <xscript/function.hpp>

#include <tuple>

namespace xscript::detail {

/// One call from Lua.
class Call {
public:
    /// Fills the values from the call's arguments, and throws if those do not fit.
    virtual void take(std::span<const xcore::AnyRef> arguments) = 0;
    /// Adds a result.
    virtual void give(xcore::ConstAnyRef result) = 0;

protected:
    ~Call() = default;
};

struct Binding {
    std::vector<const xcore::Type*> parameters{};
    std::vector<const xcore::Type*> results{};
    std::function<void(Call&)> call{};
};

template <typename Result>
struct Results {
    using Tuple = std::tuple<Held<Result>>;
};
template <>
struct Results<void> {
    using Tuple = std::tuple<>;
};
template <typename... Each>
struct Results<std::tuple<Each...>> {
    using Tuple = std::tuple<Held<Each>...>;
};

template <typename... Each>
std::vector<const xcore::Type*> types_in(const std::tuple<Each...>* /*tuple*/) {
    return {&xcore::type_of<Each>()...};
}

template <typename Callable, typename Result, typename... Parameters>
Binding bind(Callable callable, const std::function<Result(Parameters...)>* /*signature*/) {
    using Given = typename Results<Result>::Tuple;
    auto call = [callable = std::move(callable)](Call& from) mutable {
        const auto run = [&](Held<Parameters>... held) {
            const std::array<xcore::AnyRef, sizeof...(held)> all{xcore::AnyRef(held)...};
            from.take(all);
            if constexpr (std::is_void_v<Result>) {
                callable(std::move(held)...);
            } else {
                std::apply([&](const auto&... results) { (from.give(results), ...); },
                           Given(callable(std::move(held)...)));
            }
        };
        run(Held<Parameters>()...);
    };
    return {{&xcore::type_of<Held<Parameters>>()...},
            types_in(static_cast<const Given*>(nullptr)),
            std::move(call)};
}

template <typename Callable>
Binding bind(Callable callable) {
    using Signature = decltype(std::function(callable));
    return detail::bind(std::move(callable), static_cast<const Signature*>(nullptr));
}

}  // namespace xscript::detail
