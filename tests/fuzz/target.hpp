#pragma once

// What libFuzzer and the mutation test both run.

#include <xcore/bytes.hpp>

#include <filesystem>
#include <random>

namespace fuzz {

/// Used without the standard's distributions, it gives the same numbers on every system.
using Random = std::mt19937;

/// A few random changes: to bytes, to 32-bit words, to numbers in text and to the length.
void mutate_bytes(xcore::Bytes& input, Random& random);

/// One of our readers.
struct Target {
    /// Whether the input was accepted. An `Error` from the reader is a refusal; whatever escapes
    /// from here is a fault.
    bool (*run)(xcore::ByteView input);
    /// Good inputs to start from.
    std::vector<xcore::Bytes> (*seeds)();
    void (*mutate)(xcore::Bytes& input, Random& random) = mutate_bytes;
};

[[nodiscard]] Target archive_target();
[[nodiscard]] Target dds_target();
[[nodiscard]] Target fbx_target();
[[nodiscard]] Target font_target();
[[nodiscard]] Target gltf_target();
[[nodiscard]] Target heightmap_target();
[[nodiscard]] Target image_target();
[[nodiscard]] Target level_target();
[[nodiscard]] Target mod_target();
[[nodiscard]] Target obj_target();
[[nodiscard]] Target packet_target();
[[nodiscard]] Target quest_target();
[[nodiscard]] Target replication_target();
[[nodiscard]] Target save_target();
[[nodiscard]] Target settings_target();
[[nodiscard]] Target shader_target();
[[nodiscard]] Target sound_target();
[[nodiscard]] Target xmodel_target();
[[nodiscard]] Target xnav_target();

/// Throws `std::logic_error` unless it holds.
void require(bool holds, const char* promise);

[[nodiscard]] xcore::Bytes to_bytes(std::string_view text);

/// Writes a file in a folder that lasts as long as the program, for readers that take a path.
std::filesystem::path scratch_file(const char* name, xcore::ByteView bytes);

}  // namespace fuzz
