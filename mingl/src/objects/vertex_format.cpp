#include <xcore/error.hpp>
#include <xcore/half.hpp>

#include "objects/attributes.hpp"

#include <cstring>
#include <functional>

namespace mingl {
namespace {

template <typename Stored, typename Vector, typename Convert>
Vector read_as(const VertexElement& element, const std::byte* bytes, const Convert& convert) {
    Vector value(0, 0, 0, 1);
    for (int component = 0; component < element.components; ++component) {
        Stored stored{};
        std::memcpy(&stored, bytes + component * sizeof(Stored), sizeof(Stored));
        value[component] = convert(stored);
    }
    return value;
}

template <typename Stored>
glm::vec4 read_normalised(const VertexElement& element, const std::byte* bytes) {
    return read_as<Stored, glm::vec4>(element, bytes, [](Stored stored) {
        return std::max(static_cast<float>(stored) / std::numeric_limits<Stored>::max(), -1.0F);
    });
}

}  // namespace

glm::vec4 detail::read_floats(const VertexElement& element, const std::byte* bytes) {
    // The rows of a matrix, for each instance. Stored one by one, they would be slow to load.
    if (element.scalar == Scalar::float32 && element.components == 4) {
        glm::vec4 value(0.0F);
        std::memcpy(&value.x, bytes, sizeof(value));
        return value;
    }
    switch (element.scalar) {
    case Scalar::float32:
        return read_as<float, glm::vec4>(element, bytes, std::identity());
    case Scalar::float16:
        return read_as<std::uint16_t, glm::vec4>(
            element, bytes, [](std::uint16_t bits) { return xcore::to_float({bits}); });
    case Scalar::unorm8:
        return read_normalised<std::uint8_t>(element, bytes);
    case Scalar::snorm8:
        return read_normalised<std::int8_t>(element, bytes);
    case Scalar::unorm16:
        return read_normalised<std::uint16_t>(element, bytes);
    case Scalar::snorm16:
        return read_normalised<std::int16_t>(element, bytes);
    default:
        return read_integers(element, bytes);
    }
}

glm::uvec4 detail::read_integers(const VertexElement& element, const std::byte* bytes) {
    if (element.scalar == Scalar::uint8) {
        return read_as<std::uint8_t, glm::uvec4>(element, bytes, std::identity());
    }
    return element.scalar == Scalar::uint16
               ? read_as<std::uint16_t, glm::uvec4>(element, bytes, std::identity())
               : read_as<std::uint32_t, glm::uvec4>(element, bytes, std::identity());
}

detail::ScalarInfo detail::info_of(Scalar scalar) {
    static constexpr std::array<ScalarInfo, 9> infos{{
        {GL_FLOAT, 4, false, false},
        {GL_HALF_FLOAT, 2, false, false},
        {GL_UNSIGNED_BYTE, 1, true, false},
        {GL_BYTE, 1, true, false},
        {GL_UNSIGNED_SHORT, 2, true, false},
        {GL_SHORT, 2, true, false},
        {GL_UNSIGNED_BYTE, 1, false, true},
        {GL_UNSIGNED_SHORT, 2, false, true},
        {GL_UNSIGNED_INT, 4, false, true},
    }};
    return infos.at(static_cast<std::size_t>(scalar));
}

detail::AttributeSet detail::attributes_of(const VertexFormat& format) {
    AttributeSet set;
    for (const VertexElement& element : format.elements()) {
        const unsigned bit = 1U << static_cast<unsigned>(element.attribute);
        set.all |= bit;
        set.integers |= info_of(element.scalar).integer ? bit : 0U;
    }
    return set;
}

VertexFormat::VertexFormat(std::initializer_list<VertexElement> elements) {
    for (const VertexElement& element : elements) {
        add(element);
    }
}

void VertexFormat::add(const VertexElement& element) {
    const auto location = static_cast<unsigned>(element.attribute);
    const char* name = detail::attribute_names.at(location);
    if ((detail::attributes_of(*this).all >> location & 1U) != 0) {
        xcore::reject("the vertex format has ", name, " twice");
    }
    if (element.components < 1 || element.components > 4) {
        xcore::reject(name, " has ", element.components, " components, not 1 to 4");
    }
    const std::size_t bytes = element.components * detail::info_of(element.scalar).bytes;
    elements_[count_] = element;
    offsets_[count_] = static_cast<std::uint8_t>(stride_);
    stride_ += (bytes + 3) / 4 * 4;
    ++count_;
}

}  // namespace mingl
