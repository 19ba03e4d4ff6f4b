#include "overlay/fonts/kerning.hpp"

#include <optional>
#include <set>

namespace xgfx::detail {
namespace {

constexpr std::uint32_t pair_lookup = 2;
constexpr std::uint32_t extension_lookup = 9;
constexpr std::uint32_t x_advance_bit = 4;
constexpr std::size_t range_bytes = 6;  // First glyph, last glyph, value.
constexpr std::size_t old_pair_bytes = 6;

// The records that follow a count at `offset`.
FontTable counted(const FontTable& table, std::size_t offset, std::size_t record_bytes) {
    return table.part(offset + 2, table.u16(offset) * record_bytes);
}

// Where the record that starts with `glyph` is.
std::optional<std::size_t> find_record(const FontTable& records, std::size_t record_bytes,
                                       std::uint32_t glyph) {
    const auto key_at = [&](std::size_t index) { return records.u16(index * record_bytes); };
    const std::size_t count = records.size() / record_bytes;
    const std::size_t index = first_at_least(count, glyph, key_at);
    return index < count && key_at(index) == glyph ? std::optional(index) : std::nullopt;
}

std::optional<FontTable> find_range(const FontTable& ranges, std::uint32_t glyph) {
    const std::size_t start =
        range_bytes * first_at_least(ranges.size() / range_bytes, glyph, [&](std::size_t index) {
            return ranges.u16(index * range_bytes + 2);
        });
    if (start == ranges.size() || ranges.u16(start) > glyph) {
        return std::nullopt;
    }
    return ranges.from(start);
}

std::optional<std::size_t> coverage_index(const FontTable& coverage, std::uint32_t glyph) {
    if (coverage.u16(0) == 1) {
        return find_record(counted(coverage, 2, 2), 2, glyph);
    }
    const auto range = find_range(counted(coverage, 2, range_bytes), glyph);
    return range ? std::optional(range->u16(4) + glyph - range->u16(0)) : std::nullopt;
}

std::size_t class_of(const FontTable& classes, std::uint32_t glyph) {
    if (classes.u16(0) == 1) {
        const FontTable values = counted(classes, 4, 2);
        const std::size_t index = glyph - classes.u16(2);
        return index < values.size() / 2 ? values.u16(index * 2) : 0;
    }
    const auto range = find_range(counted(classes, 2, range_bytes), glyph);
    return range ? range->u16(4) : 0;
}

/// A subtable of pair adjustments, by glyph or by class.
class PairTable {
public:
    explicit PairTable(const FontTable& table)
        : table_(table),
          fields_(table.u16(4)),
          value_bytes_(
              2 * static_cast<std::size_t>(std::popcount(fields_) + std::popcount(table.u16(6)))) {}

    // Makes every view that `find` can make, and gives their number.
    [[nodiscard]] std::size_t check() const {
        static_cast<void>(coverage_index(table_.follow(2), 0));
        if (by_class()) {
            static_cast<void>(find_by_class(0, 0));
            return 1;
        }
        for (std::size_t index = 0; index < table_.u16(8); ++index) {
            static_cast<void>(pair_set(index));
        }
        return 1 + table_.u16(8);
    }

    [[nodiscard]] std::optional<float> find(std::uint32_t left, std::uint32_t right) const {
        const auto covered = coverage_index(table_.follow(2), left);
        if (covered && by_class()) {
            return find_by_class(left, right);
        }
        if (!covered || *covered >= table_.u16(8)) {
            return std::nullopt;
        }
        const FontTable pairs = pair_set(*covered);
        const auto index = find_record(pairs, 2 + value_bytes_, right);
        return index ? std::optional(advance_in(pairs.from(*index * (2 + value_bytes_) + 2)))
                     : std::nullopt;
    }

private:
    [[nodiscard]] bool by_class() const { return table_.u16(0) == 2; }

    [[nodiscard]] FontTable pair_set(std::size_t index) const {
        return counted(table_.follow(10 + 2 * index), 0, 2 + value_bytes_);
    }

    [[nodiscard]] float find_by_class(std::uint32_t left, std::uint32_t right) const {
        const std::size_t rows = table_.u16(12);
        const std::size_t columns = table_.u16(14);
        const FontTable values = table_.part(16, rows * columns * value_bytes_);
        const std::size_t row = class_of(table_.follow(8), left);
        const std::size_t column = class_of(table_.follow(10), right);
        return row < rows && column < columns
                   ? advance_in(values.from((row * columns + column) * value_bytes_))
                   : 0.0F;
    }

    [[nodiscard]] float advance_in(const FontTable& value) const {
        const auto fields_before =
            static_cast<std::size_t>(std::popcount(fields_ & (x_advance_bit - 1)));
        return (fields_ & x_advance_bit) != 0 ? value.s16(2 * fields_before) : 0.0F;
    }

    FontTable table_;
    std::uint32_t fields_;  // A bit for each number that the left glyph's value has.
    std::size_t value_bytes_;
};

// Each script has a 'kern' feature. Text is not told apart by script, so all of them count.
std::set<std::size_t> kerning_lookups(const FontTable& features) {
    constexpr std::size_t most_per_feature = 256;
    std::set<std::size_t> lookups;
    const FontTable records = counted(features, 0, 6);
    for (std::size_t record = 0; record < records.size(); record += 6) {
        if (xcore::text_of(records.bytes(record, 4)) != "kern") {
            continue;
        }
        const FontTable indices = counted(features.from(records.u16(record + 4)), 2, 2);
        for (std::size_t index = 0; index < std::min(indices.size() / 2, most_per_feature);
             ++index) {
            lookups.insert(indices.u16(2 * index));
        }
    }
    return lookups;
}

}  // namespace

Kerning::Kerning(const FontTable& gpos, const FontTable& kern) {
    if (gpos.size() > 0 && gpos.u16(6) != 0) {
        for (const std::size_t index : kerning_lookups(gpos.follow(6))) {
            add_lookup(gpos.follow(8).follow(2 + 2 * index));
        }
    }
    const bool has_horizontal_pairs =
        kern.size() > 0 && kern.u16(0) == 0 && kern.u16(2) > 0 && kern.u16(8) == 1;
    if (lookups_.empty() && has_horizontal_pairs) {
        old_pairs_ = kern.part(18, kern.u16(10) * old_pair_bytes);
    }
}

void Kerning::add_lookup(const FontTable& lookup) {
    std::vector<FontTable> subtables;
    for (std::size_t index = 0; index < lookup.u16(4); ++index) {
        FontTable subtable = lookup.follow(6 + 2 * index);
        std::uint32_t type = lookup.u16(0);
        if (type == extension_lookup) {
            type = subtable.u16(2);
            subtable = subtable.from(subtable.u32(4));
        }
        if (type != pair_lookup) {
            return;
        }
        const std::size_t checks = PairTable(subtable).check();
        if (checks > checks_left_) {
            damaged_font("its GPOS table has no end of pairs");
        }
        checks_left_ -= checks;
        subtables.push_back(subtable);
    }
    lookups_.push_back(std::move(subtables));
}

float Kerning::between(std::uint32_t left, std::uint32_t right) const {
    const std::uint32_t pair = left << 16U | right;
    const auto pair_at = [this](std::size_t index) {
        return old_pairs_.u32(index * old_pair_bytes);
    };
    const std::size_t count = old_pairs_.size() / old_pair_bytes;
    if (const std::size_t index = first_at_least(count, pair, pair_at);
        index < count && pair_at(index) == pair) {
        return old_pairs_.s16(index * old_pair_bytes + 4);
    }

    float sum = 0.0F;
    for (const std::vector<FontTable>& subtables : lookups_) {
        for (const FontTable& subtable : subtables) {
            if (const auto advance = PairTable(subtable).find(left, right)) {
                sum += *advance;
                break;
            }
        }
    }
    return sum;
}

}  // namespace xgfx::detail
