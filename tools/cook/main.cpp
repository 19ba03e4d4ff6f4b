// Cooks a model, or packs a folder of assets with its models cooked. It needs no GL context.

#include <xgfx/cooked_model.hpp>
#include <xgfx/import.hpp>

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include "common/arguments.hpp"
#include "cook_folder.hpp"

#include <cstdio>

namespace {

namespace fs = std::filesystem;
using examples::UsageError;

constexpr const char* usage = R"(usage: cook MODEL OUT.xmodel [FLAGS]
       cook FOLDER OUT.zip [FLAGS]

The first form stores a model ready to use. The second packs a game's assets, and redoes only what
has changed. In the archive each model is cooked and keeps its name. Hidden files, editors' sources
and backups, and the .bin and .mtl files of models are left out.

  --compress-textures       Compress the models' textures, with all their mip levels.
  --quality fast|best       For that compression. The default is best.
  --scale N                 For one model: make it N times as large.
  --allow-outside-folder    For one model: let it refer to files outside its folder.
  --help
)";

std::optional<mingl::Quality> texture_quality(examples::Arguments& arguments) {
    const bool compress = arguments.flag("--compress-textures");
    const auto name = arguments.text("--quality");
    if (name && *name != "fast" && *name != "best") {
        throw UsageError(xcore::concat("--quality needs fast or best, not '", *name, "'"));
    }
    if (name && !compress) {
        throw UsageError("--quality goes with --compress-textures");
    }
    const mingl::Quality quality = name == "fast" ? mingl::Quality::fast : mingl::Quality::best;
    return compress ? std::optional(quality) : std::nullopt;
}

void cook_one(const fs::path& input, const fs::path& output, const xgfx::ImportOptions& options) {
    const xcore::Bytes bytes = xgfx::cook_model(xgfx::import_model(input, options));
    xcore::write_file(output, bytes);
    std::puts(xcore::concat(xcore::to_utf8(output), ": ", bytes.size(), " bytes").c_str());
}

void run_cook(examples::Arguments& arguments) {
    const auto scale = arguments.number("--scale");
    const xgfx::ImportOptions options{
        .scale = scale.value_or(1.0F),
        .allow_outside_folder = arguments.flag("--allow-outside-folder"),
        .compress_textures = texture_quality(arguments),
        .allow_rare_formats = true};
    const auto from = arguments.operand();
    const auto to = arguments.operand();
    arguments.finish();
    if (!from || !to) {
        throw UsageError("name a model or a folder to read, and a file to write");
    }
    if (options.scale <= 0.0F) {
        throw UsageError("--scale needs a number above 0");
    }

    const fs::path input = xcore::path_from_utf8(*from);
    const fs::path output = xcore::path_from_utf8(*to);
    if (!exists(input)) {
        xcore::fail(xcore::ErrorCode::not_found, "cannot find '", *from, "'");
    }
    const bool is_folder = is_directory(input);
    if (const char* ending = is_folder ? ".zip" : ".xmodel";
        !xcore::to_lower(*to).ends_with(ending)) {
        throw UsageError(xcore::concat("'", *to, "' should end in ", ending));
    }
    if (is_folder && (scale || options.allow_outside_folder)) {
        throw UsageError("--scale and --allow-outside-folder are for one model");
    }
    // This is checked before the long work, rather than after it.
    if (!is_directory(absolute(output).parent_path())) {
        xcore::fail(xcore::ErrorCode::not_found, "cannot write '", *to,
                    "': there is no such folder");
    }
    if (is_folder) {
        cook::cook_folder(input, output, options.compress_textures);
    } else {
        cook_one(input, output, options);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, run_cook, examples::Draws::no);
}
