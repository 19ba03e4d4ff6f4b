#pragma once

#include "fbx/fbx_document.hpp"

namespace xgfx::importing::fbx {

/// Finds the texture that has the image behind one that a material names, which may be a stack of
/// layers or one of 3ds Max's shader nodes. It is null if there is none.
[[nodiscard]] const Object* find_file_texture(const Object& texture, ImportJob& job);

/// Loads each of a file's images once for each use.
class TextureReader {
public:
    explicit TextureReader(const Document& document);

    /// `texture` is a result of `find_file_texture`. The slot is on the first UV set.
    [[nodiscard]] TextureSlot read(const Object& texture, ImageUse use);

private:
    [[nodiscard]] const Object* find_embedded(const Object& texture) const;
    [[nodiscard]] mingl::Image load(const Object& texture, ImageUse use);

    const Document* document_;
    std::map<std::string, const Object*> embedded_;  // By path, in lower case.
    std::map<std::pair<const Object*, ImageUse>, mingl::Image> decoded_;
};

}  // namespace xgfx::importing::fbx
