#pragma once

#include <mingl/program.hpp>

#include "objects/attributes.hpp"
#include "objects/program_uniforms.hpp"

namespace mingl::detail {

class ProgramState : public GlObject {
public:
    ProgramState(const Device& device, const ProgramDesc& desc);

    AttributeSet attributes;
    ProgramUniforms uniforms;
};

}  // namespace mingl::detail
