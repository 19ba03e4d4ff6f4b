#include <xcore/error.hpp>

#include "objects/attributes.hpp"

namespace mingl {

detail::ScalarInfo detail::info_of(Scalar scalar) {
    constexpr std::array<ScalarInfo, 9> infos{{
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
