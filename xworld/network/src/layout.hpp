#pragma once

// Turns a described value into a list of whole numbers, called words, and back. All that follows,
// from differences to packets, works on words and knows no types.
//
// A real number with a step is two words: the nearest count of steps, and a remainder that makes it
// exact, which is usually left 0. Any other real is its bits. A list is its length and its items, a
// text is its length and six bytes to a word, and a reference is an id.

#include <xgame/objects.hpp>

namespace xworld::detail {

using Word = std::int64_t;
using Words = std::vector<Word>;
using WordView = std::span<const Word>;

/// Says what a value is to the network.
enum class Purpose {
    component,  ///< Only its replicated fields count. Numbers that are not finite are made so.
    whole,      ///< The same for all its fields.
    message,    ///< All its fields count, and a number that is not finite is an error.
    request,    ///< A message from a player, whose texts have no line breaks.
    input,      ///< A request whose sticks are cut to the length 1.
};

/// What there is to know about the words of one type.
struct Layout {
    const xcore::Type* type = nullptr;
    Purpose purpose = Purpose::component;
    std::uint64_t hash = 0;  ///< Two ends that have the same one understand each other's words.
    bool has_references = false;
    bool is_interpolated = false;
    std::string unbounded_field{};  ///< The first that holds a number and has no range.
};

[[nodiscard]] Layout layout_of(const xcore::Type& type, Purpose purpose);
/// Returns the layouts of the components that clients get, which are those with a replicated field
/// and the tags, which have no fields.
[[nodiscard]] std::vector<Layout> replicated_layouts(const xgame::Objects& objects);
[[nodiscard]] bool is_tag(const xcore::Type& type);

/// Appends the value's words. Throws if it lies too deep, or as `Purpose` says.
void flatten(const Layout& layout, const void* value, const xgame::Objects& objects, Words& words,
             bool is_exact = false);

/// A reference that was read, and the object that stood for it then, which may be null.
struct Link {
    xgame::ObjectId id = 0;
    xgame::Object object{};
};

struct Reading {
    WordView words{};
    WordView towards{};  ///< Interpolated fields go this `share` of the way to these words.
    float share = 0.0F;
    std::vector<Link>* links = nullptr;  ///< The references are appended to this.
};

/// Sets the fields that count, with each number clamped to its range. Throws an `Error` if the
/// words are not valid, and may have set some fields by then.
void unflatten(const Layout& layout, void* value, const xgame::Objects& objects,
               const Reading& reading);

// The rest is shared by the files that walk types.

/// Returns whether only the replicated fields of this structure count. A structure that has none is
/// sent whole, since the field that holds it is replicated.
[[nodiscard]] bool has_replicated_field(const xcore::Type& type);

/// The options that apply to a number.
struct NumberStyle {
    double min = -DBL_MAX;
    double max = DBL_MAX;
    double step = 0.0;
    bool interpolated = false;
    bool is_angle = false;

    /// Returns the style of a field within this one. It inherits the step and the interpolation.
    /// A stick that has no step gets one that no hand can tell, which halves its size.
    [[nodiscard]] NumberStyle within(const xcore::FieldOptions& options, Purpose purpose) const {
        const bool is_stick =
            purpose == Purpose::input && options.min == -1.0 && options.max == 1.0;
        const double usual = is_stick && step <= 0.0 ? 0x1p-12 : step;
        return {options.min, options.max, options.step > 0.0 ? options.step : usual,
                options.interpolated || interpolated, options.hint == xcore::FieldHint::angle};
    }
};

/// Calls `visit` for each field of a structure that counts, and returns whether that was all.
template <typename Visit>
bool each_sent_field(const xcore::Type& type, Purpose purpose, const Visit& visit) {
    const bool picks = purpose == Purpose::component && has_replicated_field(type);
    bool is_whole = true;
    for (const xcore::Field& field : type.fields) {
        if (picks && !field.options.replicated) {
            is_whole = false;
        } else {
            visit(field);
        }
    }
    return is_whole;
}

inline constexpr std::size_t bytes_in_a_word = 6;

/// Maps a real number's bits to an integer and back, so that near numbers give near integers.
template <typename Integer>
[[nodiscard]] Integer ordered_bits(Integer bits) {
    return bits < 0 ? bits ^ std::numeric_limits<Integer>::max() : bits;
}
/// Returns the word of a finite number as a `float`, or else a `double`, of that many bytes.
[[nodiscard]] Word word_of_real(double number, std::size_t size);

}  // namespace xworld::detail
