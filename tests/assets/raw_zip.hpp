#pragma once

// Writes zip files field by field after PKWARE's APPNOTE, without libzip, so that they can lie.

#include <xcore/bytes.hpp>

#include <cstdint>
#include <optional>

namespace test {

struct RawEntry {
    std::string name{};
    std::string text{};  ///< At most 65,535 bytes.
    std::uint16_t flags = 0;
    std::uint16_t method = 0;  ///< 0 is stored, and 8 is Deflate.
    std::optional<std::uint32_t> stated_size{};
    std::optional<std::uint32_t> stated_crc{};
};

inline std::uint32_t crc_of(std::string_view text) {
    std::uint32_t crc = ~0U;
    for (const char letter : text) {
        crc ^= static_cast<unsigned char>(letter);
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
        }
    }
    return ~crc;
}

inline xcore::Bytes raw_zip(const std::vector<RawEntry>& entries) {
    const auto u16 = [](std::size_t number) { return static_cast<std::uint16_t>(number); };
    const auto u32 = [](std::size_t number) { return static_cast<std::uint32_t>(number); };
    xcore::ByteWriter file;
    xcore::ByteWriter directory;
    for (const RawEntry& entry : entries) {
        xcore::ByteWriter data;
        if (entry.method == 8) {
            data.write(std::uint8_t{1});  // One final block that is not compressed.
            data.write(u16(entry.text.size()));
            data.write(u16(~entry.text.size()));
        }
        data.write_bytes(xcore::bytes_of(entry.text));

        xcore::ByteWriter shared;  // The fields that both headers have.
        for (const std::uint16_t field : {u16(20), entry.flags, entry.method, u16(0), u16(33)}) {
            shared.write(field);
        }
        shared.write(entry.stated_crc.value_or(crc_of(entry.text)));
        shared.write(u32(data.bytes().size()));
        shared.write(entry.stated_size.value_or(u32(entry.text.size())));
        shared.write(u16(entry.name.size()));
        shared.write(u16(0));

        directory.write(u32(0x02014B50));
        directory.write(u16(20));
        directory.write_bytes(shared.bytes());
        directory.write_bytes(xcore::Bytes(10));
        directory.write(u32(file.bytes().size()));
        directory.write_bytes(xcore::bytes_of(entry.name));

        file.write(u32(0x04034B50));
        file.write_bytes(shared.bytes());
        file.write_bytes(xcore::bytes_of(entry.name));
        file.write_bytes(data.bytes());
    }
    const std::uint32_t start = u32(file.bytes().size());
    file.write_bytes(directory.bytes());
    file.write(u32(0x06054B50));
    file.write(u32(0));
    file.write(u16(entries.size()));
    file.write(u16(entries.size()));
    file.write(u32(directory.bytes().size()));
    file.write(start);
    file.write(u16(0));
    return file.bytes();
}

}  // namespace test
