#pragma once

#include "core/document.hpp"

namespace xeditor {

/// Adds the model in a file to a character, and selects its roots. A name that is in use gets a
/// number. What is left out is logged.
void import_into_character(Document& document, const std::filesystem::path& path);

}  // namespace xeditor
