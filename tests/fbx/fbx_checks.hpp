#pragma once

// What the tests of FBX ask of a model.

#include "fbx/fbx_writer.hpp"
#include "import/sample_files.hpp"

namespace test::fbx {

inline xgfx::Model load(const File& file) {
    return import_text(file.text(), "test.fbx");
}

inline const xgfx::Tile& first_tile(const xgfx::Model& model) {
    return model.meshes().front().tiles().front();
}

inline const xcore::Affine& at_rest(const xgfx::Model& model, std::string_view node) {
    return model.rest_matrix(model.index_of(node));
}

/// A node's matrix in the model, at a moment of the first clip.
inline xcore::Affine at_time(const xgfx::Model& model, std::string_view node, double seconds) {
    const xanim::Skeleton& skeleton = model.clips().skeleton();
    xanim::Pose pose(skeleton);
    xanim::sample(model.clips()[0], static_cast<float>(seconds), pose);
    std::vector<xcore::Affine> matrices(skeleton.size());
    xanim::to_model_space(pose, matrices);
    return matrices.at(model.joint_of(model.index_of(node)).value_or(SIZE_MAX));
}

inline xcore::Affine moved(const glm::vec3& way) {
    return xcore::to_affine(xcore::Transform{.position = way});
}

inline xcore::Affine scaled(const glm::vec3& scale) {
    return xcore::to_affine(xcore::Transform{.scale = scale});
}

/// Turns about each axis that `order` names, the first one first.
inline xcore::Affine turned(const glm::vec3& degrees, std::string_view order = "XYZ") {
    xcore::Affine matrix;
    for (const char letter : order) {
        glm::vec3 axis(0.0F);
        axis[letter - 'X'] = 1.0F;
        const glm::quat turn = glm::angleAxis(glm::radians(degrees[letter - 'X']), axis);
        matrix = xcore::to_affine(xcore::Transform{.rotation = turn}) * matrix;
    }
    return matrix;
}

inline void check_same(const xcore::Affine& actual, const xcore::Affine& expected,
                       float tolerance = 1e-4F) {
    for (int column = 0; column < 4; ++column) {
        CAPTURE(column);
        CHECK_NEAR(actual.column(column), expected.column(column), tolerance);
    }
}

}  // namespace test::fbx
