#include "image.hpp"

#include <xcore/error.hpp>

namespace xworld::detail {
namespace {

constexpr std::size_t block_words = 32;   // One bit says whether any of so many differs.
constexpr std::size_t known_places = 96;  // The words further on share their models.

Word word_at(WordView words, std::size_t place) {
    return place < words.size() ? words[place] : 0;
}

bool same_range(WordView baseline, WordView words, std::size_t begin, std::size_t end) {
    return end <= baseline.size() && std::ranges::equal(baseline.subspan(begin, end - begin),
                                                        words.subspan(begin, end - begin));
}

}  // namespace

WordView Image::find(std::uint32_t type) const {
    const auto found = std::ranges::lower_bound(sections, type, {}, &Section::type);
    return found != sections.end() && found->type == type ? words_of(*found) : WordView();
}

void Image::end_section(std::uint32_t type) {
    const std::uint32_t begin = sections.empty() ? 0 : sections.back().begin + sections.back().size;
    sections.push_back({type, begin, static_cast<std::uint32_t>(words.size()) - begin});
}

void DeltaCoder::reset() {
    ++packet_;
    same_types_ = {};
    type_gap_ = {};
}

// Types may share a context, which costs a few bits and no more.
DeltaCoder::Context& DeltaCoder::context(std::uint32_t type, std::size_t place) {
    Context& found = contexts_[(std::size_t{type} * (known_places + 1) + place) % 1021];
    if (found.packet != packet_) {
        found = {.packet = packet_};
    }
    return found;
}

void DeltaCoder::code_words(Coder& coder, std::uint32_t type, WordView baseline,
                            std::span<Word> words) {
    const bool reads = coder.is_reading();
    for (std::size_t begin = 0; begin < words.size(); begin += block_words) {
        const std::size_t end = std::min(begin + block_words, words.size());
        const bool differs = coder.bit(context(type, begin % known_places).block_differs,
                                       !reads && !same_range(baseline, words, begin, end));
        for (std::size_t place = begin; place < end && (differs || reads); ++place) {
            const Word before = word_at(baseline, place);
            const Word change = differs ? coder.number(context(type, place % known_places).word,
                                                       wrapping_difference(words[place], before))
                                        : 0;
            if (reads) {
                words[place] = wrapping_sum(before, change);
            }
        }
    }
}

std::size_t DeltaCoder::code_size(Coder& coder, std::uint32_t type, std::size_t before,
                                  std::size_t size) {
    const auto old_size = static_cast<Word>(before);
    const Word new_size = wrapping_sum(old_size, coder.number(context(type, known_places).word,
                                                              static_cast<Word>(size) - old_size));
    return static_cast<std::size_t>(std::clamp<Word>(new_size, 0, max_image_words + 1));
}

void DeltaCoder::write(Coder& coder, const Image& baseline, const Image& image) {
    if (!coder.bit(same_types_, std::ranges::equal(baseline.sections, image.sections, {},
                                                   &Section::type, &Section::type))) {
        for (std::size_t index = 1; index <= image.sections.size(); ++index) {
            const std::uint32_t type = image.sections[index - 1].type;
            const bool is_last = index == image.sections.size();
            coder.number(type_gap_, is_last ? 0 : image.sections[index].type - type);
        }
    }
    for (const Section& section : image.sections) {
        const WordView before = baseline.find(section.type);
        code_size(coder, section.type, before.size(), section.size);
        code_words(coder, section.type, before,
                   {const_cast<Word*>(image.words.data()) + section.begin, section.size});
    }
}

void DeltaCoder::read(Coder& coder, const Image& baseline, Image& image) {
    image.words.clear();
    if (coder.bit(same_types_, false)) {
        image.sections = baseline.sections;
    } else {
        image.sections.assign(1, {});
        while (const Word gap = coder.number(type_gap_, 0)) {
            const std::uint32_t last = image.sections.back().type;
            if (gap < 0 || gap >= static_cast<Word>(max_net_types - last)) {
                xcore::fail(xcore::ErrorCode::bad_data, "an object has a type that is not valid");
            }
            image.sections.push_back({.type = last + static_cast<std::uint32_t>(gap)});
        }
    }
    for (Section& section : image.sections) {
        const WordView before = baseline.find(section.type);
        const std::size_t begin = image.words.size();
        const std::size_t size = code_size(coder, section.type, before.size(), 0);
        if (size == 0 || begin + size > max_image_words) {
            xcore::fail(xcore::ErrorCode::too_large, "an object has a size that is not valid");
        }
        section.begin = static_cast<std::uint32_t>(begin);
        section.size = static_cast<std::uint32_t>(size);
        image.words.resize(begin + size);
        code_words(coder, section.type, before, std::span(image.words).subspan(begin));
    }
    if (image.find(0).size() != static_cast<std::size_t>(Meta::count)) {
        xcore::fail(xcore::ErrorCode::bad_data, "an object has no head");
    }
}

float estimate_bytes(const Image& baseline, const Image& image) {
    std::size_t bits = 16;
    for (const Section& section : image.sections) {
        const WordView before = baseline.find(section.type);
        const WordView now = image.words_of(section);
        if (std::ranges::equal(before, now)) {
            continue;
        }
        bits += before.size() != now.size() ? 24 + now.size() : now.size() / block_words;
        for (std::size_t place = 0; place < now.size(); ++place) {
            const Word change = wrapping_difference(now[place], word_at(before, place));
            const auto size = static_cast<std::uint64_t>(change < 0 ? ~change : change);
            bits += change != 0 ? static_cast<std::size_t>(std::bit_width(size)) + 8 : 0;
        }
    }
    return static_cast<float>(bits) / 8.0F;
}

}  // namespace xworld::detail
