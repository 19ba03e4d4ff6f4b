#pragma once

// An image is all that a client gets of one object at one moment. It travels as its difference from
// an earlier image that the client has acknowledged, which is called the baseline.

#include "coder.hpp"
#include "layout.hpp"

namespace xworld::detail {

/// Counts a server's ticks from 1. Unlike `World::ticks`, no save sets it back.
using NetTick = std::int64_t;

inline constexpr std::size_t max_image_words = std::size_t{1} << 18U;
inline constexpr std::size_t max_net_types = 4096;

/// A sound or a burst that reaches a client later than this is not played.
inline constexpr float seconds_of_being_new = 0.6F;

/// The words with which each image begins.
enum class Meta : std::size_t {
    life,       ///< It changes when a save has made another object with the same id.
    birth,      ///< The tick of its first snapshot, or 0 if it came from a save.
    parent,     ///< An id, or 0.
    teleports,  ///< It changes when the object must not be seen on its way.
    cues,       ///< It changes when its `Animation` has been captured anew.
    /// The tick of the first snapshot with the last change to a `Sound` or an `Emitter`, of its own
    /// or below it, or 0.
    effect,
    has_died,  ///< It is 1 in a last image, which is sent so that the effect is not lost.
    count,
};

/// The words of one component.
struct Section {
    std::uint32_t type = 0;  ///< Its place in the server's catalogue. The `Meta` words have 0.
    std::uint32_t begin = 0;
    std::uint32_t size = 0;

    friend bool operator==(const Section&, const Section&) = default;
};

struct Image {
    std::vector<Section> sections{};  ///< In the order of their types.
    Words words{};

    [[nodiscard]] Word operator[](Meta meta) const { return words[static_cast<std::size_t>(meta)]; }
    [[nodiscard]] WordView words_of(const Section& section) const {
        return WordView(words).subspan(section.begin, section.size);
    }
    /// Returns no words if it has no such section.
    [[nodiscard]] WordView find(std::uint32_t type) const;
    /// Makes a section of the words that have been appended since the last one.
    void end_section(std::uint32_t type);

    friend bool operator==(const Image&, const Image&) = default;
};

/// Codes differences, and learns what each word of each type is like as it goes.
class DeltaCoder {
public:
    /// Forgets all, for a new packet.
    void reset();

    void write(Coder& coder, const Image& baseline, const Image& image);
    /// Throws an `Error` if the result is not an image or has more than `max_image_words`.
    void read(Coder& coder, const Image& baseline, Image& image);

    /// Codes as many words as the span has. It writes to them only when the coder is reading.
    void code_words(Coder& coder, std::uint32_t type, WordView baseline, std::span<Word> words);

private:
    struct Context {
        NumberModel word{};
        BitModel block_differs{};
        std::uint64_t packet = 0;
    };

    [[nodiscard]] Context& context(std::uint32_t type, std::size_t place);
    std::size_t code_size(Coder& coder, std::uint32_t type, std::size_t before, std::size_t size);

    std::vector<Context> contexts_ = std::vector<Context>(1021);
    BitModel same_types_;
    NumberModel type_gap_;
    std::uint64_t packet_ = 1;
};

/// Returns about how many bytes the difference takes, if the coder has learnt nothing yet.
[[nodiscard]] float estimate_bytes(const Image& baseline, const Image& image);

}  // namespace xworld::detail
