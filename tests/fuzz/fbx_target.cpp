// The model's name has no folder, so nothing that it refers to is looked for on the disk.

#include <xcore/error.hpp>
#include <xgfx/import.hpp>

#include "fbx/fbx_writer.hpp"
#include "fuzz/play_model.hpp"

namespace fuzz {
namespace {

bool run(xcore::ByteView input) {
    return import_and_play([&] { return xgfx::import_model(input, "fuzz.fbx"); });
}

std::vector<xcore::Bytes> seeds() {
    const test::fbx::File file = test::fbx::showcase();
    return {to_bytes(file.text()), to_bytes(file.binary()),
            to_bytes(file.binary({.version = 7500, .deflate = true}))};
}

// Most changes to bytes break the syntax, so half of those to a text file go to its numbers
// instead. Small ones also tie its objects together in new ways.
void mutate(xcore::Bytes& input, Random& random) {
    constexpr auto edges = std::to_array<std::string_view>(
        {"-1", "0.001", "1e-30", "1e19", "-3e38", "1e300", "nan", "2147483648", "9e15", "520"});
    constexpr std::string_view digits = "0123456789";
    std::string text(xcore::text_of(input));
    if (!text.starts_with("; FBX") || random() % 2 == 0) {
        mutate_bytes(input, random);
        return;
    }
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
        const std::size_t start = text.find_first_of(digits, random() % text.size());
        if (start != std::string::npos) {
            const std::string number = random() % 2 == 0
                                           ? std::to_string(random() % 32)
                                           : std::string(edges.at(random() % edges.size()));
            text.replace(start, text.find_first_not_of(digits, start) - start, number);
        }
    }
    input = to_bytes(text);
}

}  // namespace

Target fbx_target() {
    return {run, seeds, mutate};
}

}  // namespace fuzz
