#include "fuzz/target.hpp"

#include <cstdint>

namespace fuzz {
namespace {

constexpr auto edge_words =
    std::to_array<std::uint32_t>({0, 1, 2, 3, 4, 7, 16, 255, 256, 16384, 16385, 60000, 65536,
                                  0x7F80'0000, 0x7FFF'FFFF, 0x8000'0000, 0xFFFF'FFFF});

constexpr auto edge_numbers =
    std::to_array<std::string_view>({"0", "1", "-1", "2", "0.5", "1e-40", "3e38", "1e999", "nan",
                                     "65536", "2147483647", "4000000000", "99999999999999999999"});

void replace_next_number(std::string& text, std::size_t place, Random& random) {
    constexpr std::string_view digits = "0123456789.";
    if (const std::size_t start = text.find_first_of(digits, place); start != std::string::npos) {
        text.replace(start, text.find_first_not_of(digits, start) - start,
                     edge_numbers.at(random() % edge_numbers.size()));
    }
}

void replace_word(std::string& text, std::size_t place, Random& random) {
    xcore::ByteWriter word(random() % 4 == 0 ? std::endian::big : std::endian::little);
    word.write(edge_words.at(random() % edge_words.size()));
    text.replace(place / 4 * 4, 4, xcore::text_of(word.bytes()));
}

void change_once(std::string& text, Random& random) {
    const std::size_t place = random() % text.size();
    const std::size_t length = 1 + random() % 24;
    switch (random() % 8) {
    case 0:
        text.erase(place, random() % 4 == 0 ? text.size() : length);
        break;
    case 1:
        text.insert(place, text.substr(random() % text.size(), length));
        break;
    case 2:
        replace_next_number(text, place, random);
        break;
    case 3:
    case 4:
        replace_word(text, place, random);
        break;
    case 5:
        text[place] = static_cast<char>(text[place] ^ (1 << (random() % 8)));
        break;
    default:
        text[place] = static_cast<char>(random());
    }
}

}  // namespace

void mutate_bytes(xcore::Bytes& input, Random& random) {
    std::string text(xcore::text_of(input));
    for (auto changes = 1 + random() % 3; changes > 0 && !text.empty(); --changes) {
        change_once(text, random);
    }
    input = to_bytes(text);
}

}  // namespace fuzz
