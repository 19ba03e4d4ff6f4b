#include "layout.hpp"

#include <xworld/components/identity.hpp>

#include <algorithm>
#include <bit>

namespace xworld::detail {
namespace {

// Hashes all that decides what a type's words mean, with FNV-1a.
class LayoutSurvey {
public:
    explicit LayoutSurvey(Layout& layout) : layout_(layout) { layout.hash = 0xCBF29CE484222325; }

    void visit(const xcore::Type& type, const NumberStyle& style, const std::string& field_name) {
        using enum xcore::TypeKind;
        add(static_cast<std::uint64_t>(type.kind));
        if (const auto outer = std::ranges::find(path_, &type); outer != path_.end()) {
            add(static_cast<std::uint64_t>(outer - path_.begin()));
            return;
        }
        if (type.kind == integer || type.kind == real) {
            add_number(type, style, field_name);
        }
        layout_.has_references |= type.kind == reference;
        add(type.count);
        for (const xcore::Enumerator& enumerator : type.enumerators) {
            add(enumerator.name);
            add(static_cast<std::uint64_t>(enumerator.number));
        }
        path_.push_back(&type);
        if (type.element != nullptr) {
            const bool is_bounded = type.is_rotation && style.max == DBL_MAX;
            visit(*type.element, style, is_bounded ? std::string() : field_name);
        }
        each_sent_field(type, layout_.purpose, [&](const xcore::Field& field) {
            add(field.name);
            visit(*field.type, style.within(field.options, layout_.purpose), field.name);
        });
        path_.pop_back();
        add("end");
    }

private:
    void add_number(const xcore::Type& type, const NumberStyle& style, const std::string& name) {
        add(type.size);
        add(type.is_signed ? 1U : 0U);
        for (const double number : {style.min, style.max, style.step}) {
            add(std::bit_cast<std::uint64_t>(number));
        }
        layout_.is_interpolated |= type.kind == xcore::TypeKind::real && style.interpolated;
        const bool has_range = (style.min > -DBL_MAX || !type.is_signed) && style.max < DBL_MAX;
        if (!has_range && layout_.unbounded_field.empty()) {
            layout_.unbounded_field = name;
        }
    }

    void add(std::uint64_t number) {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            layout_.hash = (layout_.hash ^ ((number >> shift) & 0xFFU)) * 0x100000001B3;
        }
    }
    void add(std::string_view text) {
        add(text.size());
        for (const char letter : text) {
            add(static_cast<unsigned char>(letter));
        }
    }

    Layout& layout_;
    std::vector<const xcore::Type*> path_;  // A type may hold a list of itself.
};

// A name is stored as a plain text, so it has no field to mark.
bool is_replicated(const xcore::Type& type) {
    return type.kind == xcore::TypeKind::adapter
               ? &type == &xcore::type_of<Name>() || has_replicated_field(*type.element)
               : is_tag(type) || has_replicated_field(type);
}

}  // namespace

bool has_replicated_field(const xcore::Type& type) {
    for (const xcore::Field& field : type.fields) {  // NOLINT(readability-use-anyofallof): speed.
        if (field.options.replicated) {
            return true;
        }
    }
    return false;
}

bool is_tag(const xcore::Type& type) {
    return type.kind == xcore::TypeKind::structure && type.fields.empty();
}

Layout layout_of(const xcore::Type& type, Purpose purpose) {
    Layout layout{.type = &type, .purpose = purpose};
    LayoutSurvey(layout).visit(type, {}, type.name.empty() ? "value" : type.name);
    return layout;
}

std::vector<Layout> replicated_layouts(const xgame::Objects& objects) {
    std::vector<Layout> layouts;
    for (const xcore::Type* type : objects.types()) {
        if (is_replicated(*type)) {
            layouts.push_back(layout_of(*type, Purpose::component));
        }
    }
    return layouts;
}

Word word_of_real(double number, std::size_t size) {
    if (size == sizeof(float)) {
        const auto single = static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
        return ordered_bits(std::bit_cast<std::int32_t>(single));
    }
    return ordered_bits(std::bit_cast<std::int64_t>(number));
}

}  // namespace xworld::detail
