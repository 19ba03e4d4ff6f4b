#include <xcore/random.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

namespace xcore {

// After Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators" (2014).
std::uint64_t Random::next() {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBU;
    return bits ^ (bits >> 31U);
}

int Random::below(int limit) {
    if (limit <= 0) {
        reject("the limit of a random number must be positive, not ", limit);
    }
    return static_cast<int>(next() % static_cast<std::uint64_t>(limit));
}

float Random::between(float least, float most) {
    const float share = static_cast<float>(next() >> 40U) * 0x1p-24F;
    return least + (most - least) * share;
}

// By rejection, because sines differ between systems.
glm::vec2 Random::in_disc(float radius) {
    while (true) {
        const glm::vec2 point{between(-1.0F, 1.0F), between(-1.0F, 1.0F)};
        if (glm::dot(point, point) <= 1.0F) {
            return point * radius;
        }
    }
}

void describe(FieldTable<Random>& table) {
    table.name("random").field("state", &Random::state_);
}

}  // namespace xcore
