#include "overlay/text/bidi_resolver.hpp"

namespace xgfx::detail {
namespace {

constexpr std::size_t most_answers = 512;
constexpr std::size_t most_known_characters = 32'768;

// FriBidi 1.0.8 corrupts memory when isolates nest past the algorithm's 125 levels. An embedding or
// an isolate raises the level by two at most, so those that nest more than 60 deep are ignored.
void limit_nesting(std::span<FriBidiCharType> types) {
    std::array<bool, 60> is_isolate{};
    std::size_t depth = 0;
    for (FriBidiCharType& type : types) {
        if (type == FRIBIDI_TYPE_PDF) {
            depth -= depth > 0 && !is_isolate[depth - 1] ? 1 : 0;
        } else if (type == FRIBIDI_TYPE_PDI) {
            // It also closes the embeddings inside its isolate.
            std::size_t after = depth;
            while (after > 0 && !is_isolate[after - 1]) {
                --after;
            }
            depth = after > 0 ? after - 1 : depth;
        } else if ((type & (FRIBIDI_MASK_EXPLICIT | FRIBIDI_MASK_ISOLATE)) != 0) {
            if (depth < is_isolate.size()) {
                is_isolate[depth++] = (type & FRIBIDI_MASK_ISOLATE) != 0;
            } else {
                type = FRIBIDI_TYPE_BN;
            }
        }
    }
}

}  // namespace

bool BidiResolver::resolve(std::span<const std::uint32_t> text, TextDirection direction,
                           std::vector<FriBidiLevel>& levels) {
    const auto count = static_cast<FriBidiStrIndex>(text.size());
    const bool told_right_to_left = direction == TextDirection::right_to_left;
    levels.assign(text.size(), 0);
    types_.resize(text.size());
    fribidi_get_bidi_types(text.data(), count, types_.data());
    const auto can_reverse = [](FriBidiCharType type) {
        return (type & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC)) != 0;
    };
    if (text.empty() || (!told_right_to_left && std::ranges::none_of(types_, can_reverse))) {
        return told_right_to_left;
    }

    limit_nesting(types_);
    brackets_.resize(text.size());
    fribidi_get_bracket_types(text.data(), count, types_.data(), brackets_.data());
    if (const Answer* answer = recall(direction)) {
        std::copy_n(&known_levels_[answer->first], answer->count, levels.begin());
        return answer->right_to_left;
    }
    FriBidiParType paragraph = FRIBIDI_PAR_ON;
    if (direction != TextDirection::automatic) {
        paragraph = told_right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    }
    if (fribidi_get_par_embedding_levels_ex(types_.data(), brackets_.data(), count, &paragraph,
                                            levels.data()) == 0) {
        throw std::bad_alloc();
    }
    const bool right_to_left = paragraph == FRIBIDI_PAR_RTL;
    remember(direction, right_to_left, levels);
    return right_to_left;
}

const BidiResolver::Answer* BidiResolver::recall(TextDirection direction) const {
    for (const Answer& answer : answers_) {
        if (answer.count == types_.size() && answer.direction == direction &&
            std::equal(types_.begin(), types_.end(), &known_types_[answer.first]) &&
            std::equal(brackets_.begin(), brackets_.end(), &known_brackets_[answer.first])) {
            return &answer;
        }
    }
    return nullptr;
}

void BidiResolver::remember(TextDirection direction, bool right_to_left,
                            std::span<const FriBidiLevel> levels) {
    if (answers_.size() == most_answers ||
        known_levels_.size() + levels.size() > most_known_characters) {
        answers_.clear();
        known_types_.clear();
        known_brackets_.clear();
        known_levels_.clear();
    }
    answers_.reserve(most_answers);
    known_types_.reserve(most_known_characters);
    known_brackets_.reserve(most_known_characters);
    known_levels_.reserve(most_known_characters);

    const std::size_t first = known_levels_.size();
    known_types_.insert(known_types_.end(), types_.begin(), types_.end());
    known_brackets_.insert(known_brackets_.end(), brackets_.begin(), brackets_.end());
    known_levels_.insert(known_levels_.end(), levels.begin(), levels.end());
    answers_.push_back({first, levels.size(), direction, right_to_left});
}

}  // namespace xgfx::detail
