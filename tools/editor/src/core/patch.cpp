// Bytes that are equal are skipped. At a difference, both sides are searched for the nearest place
// where they agree again for a whole block, so an insertion or a removal in a long list is one run.

#include "core/patch.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>

#include <unordered_map>

namespace xeditor {
namespace {

using xcore::ByteView;

struct Skip {
    std::size_t before = 0;
    std::size_t after = 0;
};

std::size_t common_start(ByteView first, ByteView second) {
    return static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
}

// Returns how much of each comes before a block that both have. Only one place in each
// block's length is noted, which still finds each match of two blocks.
Skip next_agreement(ByteView before, ByteView after, std::size_t block_size) {
    const auto block_at = [block_size](ByteView bytes, std::size_t start) {
        return xcore::text_of(bytes.subspan(start, block_size));
    };
    const bool has_same_length = before.size() == after.size();
    std::unordered_map<std::string_view, std::size_t> seen_before;
    std::unordered_map<std::string_view, std::size_t> seen_after;
    const auto search = [&](ByteView bytes, std::size_t place, auto& own, const auto& other) {
        if (place + block_size > bytes.size()) {
            return other.end();
        }
        if (place % block_size == 0) {
            own.emplace(block_at(bytes, place), place);
        }
        return other.find(block_at(bytes, place));
    };
    const std::size_t shorter = std::min(before.size(), after.size());
    for (std::size_t place = 0; place < std::max(before.size(), after.size()); ++place) {
        if (place + block_size <= shorter && block_at(before, place) == block_at(after, place)) {
            return {place, place};
        }
        // Most differences are a few numbers that were overwritten, and need no search.
        if (has_same_length && place < 4 * block_size) {
            continue;
        }
        if (const auto found = search(before, place, seen_before, seen_after);
            found != seen_after.end()) {
            return {place, found->second};
        }
        if (const auto found = search(after, place, seen_after, seen_before);
            found != seen_before.end()) {
            return {found->second, place};
        }
    }
    return {before.size(), after.size()};
}

xcore::Bytes runs_between(ByteView before, ByteView after, std::size_t block_size) {
    const auto common_end = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
        before.rbegin());
    before = before.first(before.size() - common_end);
    after = after.first(after.size() - common_end);

    xcore::ByteWriter runs;
    while (!before.empty() || !after.empty()) {
        const std::size_t kept = common_start(before, after);
        before = before.subspan(kept);
        after = after.subspan(kept);
        const Skip skip = before.empty() || after.empty()
                              ? Skip{before.size(), after.size()}
                              : next_agreement(before, after, block_size);
        xcore::write_varint(runs, kept);
        for (const ByteView run : {before.first(skip.before), after.first(skip.after)}) {
            xcore::write_varint(runs, run.size());
            runs.write_bytes(run);
        }
        before = before.subspan(skip.before);
        after = after.subspan(skip.after);
    }
    return runs.bytes();
}

}  // namespace

Patch Patch::between(ByteView before, ByteView after) {
    xcore::Bytes runs = runs_between(before, after, 16);
    // In a list whose items are much alike, as a mesh's are, short blocks agree out of line.
    if (runs.size() > 1024 && before.size() != after.size()) {
        xcore::Bytes coarse = runs_between(before, after, 128);
        if (coarse.size() < runs.size()) {
            runs = std::move(coarse);
        }
    }
    return Patch(std::move(runs));
}

xcore::Bytes Patch::apply(ByteView source, bool backwards) const {
    xcore::ByteReader runs(bytes_, "a patch");
    xcore::ByteReader rest(source, "what a patch is applied to");
    xcore::Bytes result;
    const auto append = [&](ByteView run) { result.insert(result.end(), run.begin(), run.end()); };
    while (runs.remaining() > 0) {
        append(rest.read_bytes(xcore::read_varint(runs)));
        ByteView old_run = runs.read_bytes(xcore::read_varint(runs));
        ByteView new_run = runs.read_bytes(xcore::read_varint(runs));
        if (backwards) {
            std::swap(old_run, new_run);
        }
        if (!std::ranges::equal(rest.read_bytes(old_run.size()), old_run)) {
            xcore::fail(xcore::ErrorCode::bad_data, "a patch does not fit what it is applied to");
        }
        append(new_run);
    }
    append(rest.read_bytes(rest.remaining()));
    return result;
}

}  // namespace xeditor
