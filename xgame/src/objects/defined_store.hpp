#pragma once

#include <xgame/detail/component_store.hpp>

#include <xcore/fields/fields.hpp>

namespace xgame::detail {

/// Keeps the components of a type that has a field table, but no C++ type.
class DefinedStore final : public ComponentSlots {
public:
    [[nodiscard]] void* address(std::uint32_t slot) override {
        return slot != no_slot ? values_[slot].ref().data : nullptr;
    }

    void add_moved(Object object, void* component) override {
        xcore::Any value(*type);
        copy_fields(value.ref(), {*type, component});
        const std::uint32_t slot = vacancy();
        values_.resize(std::max<std::size_t>(values_.size(), slot + 1));
        values_[slot] = std::move(value);
        attach(object);
    }

    [[nodiscard]] std::string_view cpp_name() const override { return "a defined type"; }

private:
    void announce(std::uint32_t /*slot*/) override {}
    [[nodiscard]] std::span<const std::byte> storage(std::uint32_t /*slot*/) const override {
        return {};
    }
    void destroy(std::uint32_t slot) override { values_[slot] = {}; }

    std::vector<xcore::Any> values_;
};

}  // namespace xgame::detail
