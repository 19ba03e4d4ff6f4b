// The lighting follows the equation in section 2.13.1 of the OpenGL 1.4 specification.

#include "render/tiers/fixed_skinning.hpp"

#include <xcore/text.hpp>

#include <algorithm>

namespace xgfx::detail {
namespace {

using xcore::concat;

// With room to spare, for four spot lights on a shiny surface with two sides.
constexpr int longest_skinning_program = 160;
constexpr int parameters_besides_bones = 56;

bool has_highlight(const mingl::FixedLight& light) {
    return !light.position && light.specular != glm::vec3(0.0F);
}

// All that the text depends on. Only directional lights have highlights on this tier.
std::uint32_t program_key(const std::optional<mingl::FixedLighting>& lighting) {
    if (!lighting) {
        return 0;
    }
    std::uint32_t key = lighting->two_sided ? 3 : 2;
    for (const mingl::FixedLight& light : lighting->lights) {
        const bool is_special =
            light.position ? light.spot_angle.has_value() : has_highlight(light);
        key = key << 2U | (light.position ? 2U : 0U) | (is_special ? 1U : 0U);
    }
    return key;
}

// A matrix times a vector, by one dot product for each of its three or four rows.
std::string product_code(const char* result, const char* matrix, const char* vector, int rows) {
    std::string code;
    for (int row = 0; row < rows; ++row) {
        code += concat("DP", rows, " ", result, ".", std::string_view("xyzw").substr(row, 1), ", ",
                       matrix, ".row[", row, "], ", vector, ";\n");
    }
    return code;
}

// Blends the bones into row0 to row2, and leaves the vertex as the eye sees it in `seen`.
std::string placing_code(std::size_t bones) {
    std::string code = concat("PARAM bones[", 3 * bones, "] = {program.local[0..", 3 * bones - 1,
                              "]};\nADDRESS bone;\nTEMP row0, row1, row2, own, seen;\n"
                              "MUL own, vertex.attrib[6], 3;\n");
    for (const std::string_view slot : {"x", "y", "z", "w"}) {
        code += concat("ARL bone.x, own.", slot, ";\n");
        for (int row = 0; row < 3; ++row) {
            const std::string product =
                concat(" row", row, ", bones[bone.x + ", row, "], vertex.attrib[7].", slot);
            code += slot == "x" ? concat("MUL", product, ";\n")
                                : concat("MAD", product, ", row", row, ";\n");
        }
    }
    return concat(
        code, R"(
        DP4 own.x, row0, vertex.position;
        DP4 own.y, row1, vertex.position;
        DP4 own.z, row2, vertex.position;
        MOV own.w, 1;
        )",
        product_code("seen", "state.matrix.modelview", "own", 4),
        product_code("result.position", "state.matrix.projection", "seen", 4),
        product_code("result.texcoord[0]", "state.matrix.texture[0]", "vertex.texcoord[0]", 4), R"(
        DP4 result.texcoord[1].x, state.texgen[1].eye.s, seen;
        DP4 result.texcoord[1].y, state.texgen[1].eye.t, seen;
        DP4 result.texcoord[1].z, state.texgen[1].eye.r, seen;
        DP4 result.texcoord[1].w, state.texgen[1].eye.q, seen;
        MOV result.fogcoord.x, -seen.z;
        )");
}

// Leaves the light's cosine, dimmed by its falloff and its cone, in `terms.x`.
std::string cosine_code(const mingl::FixedLight& light, const std::string& name) {
    if (!light.position) {
        return concat("DP3 terms.x, facing, ", name, ".position;\n");
    }
    std::string code = concat("SUB way, ", name, R"(.position, seen;
        DP3 way.w, way, way;
        RSQ terms.y, way.w;
        MUL way.xyz, way, terms.y;
        MUL way.w, way.w, )",
                              name, R"(.attenuation.z;
        ADD way.w, way.w, 1;
        RCP way.w, way.w;
        DP3 terms.x, facing, way;
        MUL terms.x, terms.x, way.w;
        )");
    if (light.spot_angle) {
        code += concat("DP3 terms.y, -way, ", name, ".spot.direction;\nSGE terms.y, terms.y, ",
                       name, ".spot.direction.w;\nMUL terms.x, terms.x, terms.y;\n");
    }
    return code;
}

std::string lighting_code(const mingl::FixedLighting& lighting) {
    const std::array both_sides{"front", "back"};
    const std::span sides(both_sides.data(), lighting.two_sided ? 2 : 1);
    std::string code =
        concat(R"(TEMP facing, way, terms, shares;
        DP3 own.x, row0, vertex.normal;
        DP3 own.y, row1, vertex.normal;
        DP3 own.z, row2, vertex.normal;
        )",
               product_code("facing", "state.matrix.modelview.invtrans", "own", 3), R"(
        DP3 facing.w, facing, facing;
        RSQ facing.w, facing.w;
        MUL facing.xyz, facing, facing.w;
        MOV terms, state.material.shininess.x;
        )");
    for (const char* side : sides) {
        code += concat("TEMP lit_", side, ", shine_", side, ";\nMOV lit_", side,
                       ", state.lightmodel.ambient;\nMOV shine_", side, ", 0;\n");
    }
    for (std::size_t index = 0; index < lighting.lights.size(); ++index) {
        const std::string name = concat("state.light[", index, "]");
        const bool shines = has_highlight(lighting.lights[index]);
        code += cosine_code(lighting.lights[index], name);
        code += shines ? concat("DP3 terms.y, facing, ", name, ".half;\n") : "";
        for (const std::string_view side : sides) {
            code += side == "back" ? "MOV terms.xy, -terms;\n" : "";
            code += concat("LIT shares, terms;\nMAD lit_", side, ".xyz, shares.y, ", name,
                           ".diffuse, lit_", side, ";\n");
            if (shines) {
                code += concat("MAD shine_", side, ", shares.z, ", name, ".specular, shine_", side,
                               ";\n");
            }
        }
    }
    for (const char* side : sides) {
        code += concat("MUL result.color.", side, ", lit_", side, ", vertex.color;\n",
                       "MOV result.color.", side, ".secondary, shine_", side, ";\n");
    }
    return code;
}

}  // namespace

FixedSkinning::FixedSkinning(mingl::Device& device) : device_(&device) {
    const mingl::Caps& caps = device.caps();
    if (caps.max_vertex_instructions >= longest_skinning_program) {
        max_bones_ = std::clamp((caps.max_vertex_uniforms - parameters_besides_bones) / 3, 0, 128);
    }
}

const mingl::AssemblyProgram& FixedSkinning::program_for(const mingl::FixedFunction& shading) {
    const std::uint32_t key = program_key(shading.lighting);
    if (const auto known = programs_.find(key); known != programs_.end()) {
        return known->second;
    }
    const std::string text = concat(
        "!!ARBvp1.0\n", placing_code(max_bones_),
        shading.lighting ? lighting_code(*shading.lighting) : "MOV result.color, vertex.color;\n",
        "END\n");
    return programs_.try_emplace(key, *device_, mingl::ShaderSource{text, "skinning"})
        .first->second;
}

}  // namespace xgfx::detail
