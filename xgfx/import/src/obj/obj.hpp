#pragma once

// The pieces of the reader of Wavefront OBJ and MTL files.

#include "import_job.hpp"

#include <functional>

namespace xgfx::importing::obj {

/// A line of either kind of file, with those that continue it.
struct Statement {
    std::string_view keyword;
    std::string_view rest;  ///< Without blanks at its ends, but with any comment.
    std::size_t line = 0;
};

/// Calls `read` for each statement, and puts its line in the message of an `Error` from there.
/// Returns whether a comment before the first says that Blender wrote the file.
bool for_each_statement(xcore::ByteView file, const std::function<void(const Statement&)>& read);

/// The numbers of a statement without the comment after them.
[[nodiscard]] std::string_view numbers_of(std::string_view rest);
/// The name in a statement without the comment after it. "Part#2" and "Material #25" stay whole.
[[nodiscard]] std::string_view name_of(std::string_view rest);
/// What a statement that refers to a material or a file may mean, since any "#" in it may be part
/// of the name or start a comment. The longest is first.
[[nodiscard]] std::vector<std::string_view> spellings_of(std::string_view rest);

inline constexpr std::uint32_t no_index = UINT32_MAX;

struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = no_index;
    std::uint32_t normal = no_index;
};

struct Face {
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;     ///< At least three.
    std::uint32_t smoothing_group = 0;  ///< 0 is flat.
};

/// What an OBJ file states. Every index is in range, and every position in use is finite.
struct Contents {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colors;  ///< Empty, or one for each position.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    std::vector<Corner> corners;

    std::vector<ModelNode> nodes;  ///< A root, its objects and their groups.
    /// By the numbers of their node and their material.
    std::map<std::pair<int, int>, std::vector<Face>> faces;

    std::vector<std::string> materials;  ///< The text after `usemtl`, of those that faces use.
    std::vector<std::string> libraries;  ///< The text after each `mtllib`.
    bool from_blender = false;
};

[[nodiscard]] Contents parse(ImportJob& job);
/// One for each of `contents.materials`, from the libraries.
[[nodiscard]] std::vector<MaterialDesc> read_materials(const Contents& contents, ImportJob& job);

}  // namespace xgfx::importing::obj
