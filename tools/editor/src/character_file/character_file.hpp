#pragma once

// Turns a model file into the objects of a character, and those into glTF.

#include "core/document.hpp"

namespace xeditor {

/// Adds the types of the components that hold materials, textures and all else of a file that is no
/// node, mesh, skin, bone or clip.
void add_character_file_types(xgame::Objects& objects);

/// Makes the objects of `document.file`, whose bytes these are. It may be in any format that
/// `xgfx::import_model` reads. Throws an `Error` that names the file and the cause.
void load_character(Document& document, xcore::ByteView bytes);

/// Returns the one file that saving as `path` writes. That is JSON if the path ends in ".gltf".
[[nodiscard]] std::vector<OutputFile> encode_character(Document& document,
                                                       const std::filesystem::path& path);

/// Returns a sentence for each thing in the opened file that `encode_character` leaves out.
[[nodiscard]] std::vector<std::string> character_losses(Document& document);

/// Adds the actions "file.import_model" and "material.*".
void add_character_file(Session& session);

}  // namespace xeditor
