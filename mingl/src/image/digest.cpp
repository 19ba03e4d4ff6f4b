// BLAKE2b without a key, as RFC 7693 defines it. Each block of 128 bytes is mixed into eight words
// of state in twelve rounds, which take the block's words in fixed orders.

#include "image/digest.hpp"

#include <utility>

namespace mingl {
namespace {

static_assert(std::endian::native == std::endian::little, "blocks are read as words");

using HashState = std::array<std::uint64_t, 8>;
using HashWords = std::array<std::uint64_t, 16>;

constexpr HashState initial_state{0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B,
                                  0xA54FF53A5F1D36F1, 0x510E527FADE682D1, 0x9B05688C2B3E6C1F,
                                  0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179};

// A digit for each word, from the left.
constexpr std::array<std::uint64_t, 10> word_orders{
    0x0123456789ABCDEF, 0xEA489FD61C02B753, 0xB8C052FDAE367194, 0x7931DCBE265A40F8,
    0x905724AFE1BC683D, 0x2C6A0B834D75FE19, 0xC51FED4A0763928B, 0xDB7EC13950F4862A,
    0x6FE9B308C2D714A5, 0xA2847615FB9E3CD0};

// The RFC's function G. A round has four steps down the columns of the 4 x 4 words, and then four
// along their diagonals.
template <std::size_t Step>
void mix_step(HashWords& work, const HashWords& block) {
    constexpr std::size_t column = Step % 4;
    constexpr std::size_t slant = Step / 4 % 2;
    constexpr std::uint64_t order = word_orders[Step / 8 % 10] >> (56 - Step % 8 * 8);
    std::uint64_t& a = work[column];
    std::uint64_t& b = work[4 + (column + slant) % 4];
    std::uint64_t& c = work[8 + (column + 2 * slant) % 4];
    std::uint64_t& d = work[12 + (column + 3 * slant) % 4];
    a += b + block[order >> 4U & 15U];
    d = std::rotr(d ^ a, 32);
    c += d;
    b = std::rotr(b ^ c, 24);
    a += b + block[order & 15U];
    d = std::rotr(d ^ a, 16);
    c += d;
    b = std::rotr(b ^ c, 63);
}

template <std::size_t... Steps>
void mix_block(HashState& state, const HashWords& block, std::uint64_t length, bool is_last,
               std::index_sequence<Steps...> /*steps*/) {
    HashWords work{};
    std::ranges::copy(initial_state, std::ranges::copy(state, work.begin()).out);
    work[12] ^= length;
    work[14] = is_last ? ~work[14] : work[14];
    (mix_step<Steps>(work, block), ...);
    for (std::size_t index = 0; index < state.size(); ++index) {
        state[index] ^= work[index] ^ work[index + 8];
    }
}

}  // namespace

Digest digest_of(xcore::ByteView data) {
    constexpr std::size_t rounds = 12;
    constexpr std::uint64_t sequential_mode = 0x0101'0000;
    HashState state = initial_state;
    state[0] ^= sequential_mode | sizeof(Digest);
    std::size_t done = 0;
    do {
        HashWords block{};
        const std::size_t count = std::min(sizeof(block), data.size() - done);
        std::copy_n(data.data() + done, count, reinterpret_cast<std::byte*>(block.data()));
        done += count;
        mix_block(state, block, done, done == data.size(), std::make_index_sequence<8 * rounds>());
    } while (done < data.size());
    return {state[0], state[1], state[2], state[3]};
}

}  // namespace mingl
