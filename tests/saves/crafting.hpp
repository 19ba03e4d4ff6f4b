#pragma once

// Takes saves apart and puts them together as docs/saves.md describes, without the engine's help.

#include <xcore/bytes.hpp>

#include <zlib.h>

namespace saves {

struct Sections {
    xcore::Bytes head;
    xcore::Bytes body;
};

[[nodiscard]] inline Sections sections_of(xcore::ByteView save) {
    xcore::ByteReader reader(save.subspan(8));
    const auto section = [&reader] {
        const auto length = reader.read<std::uint32_t>();
        static_cast<void>(reader.read<std::uint32_t>());
        const xcore::ByteView bytes = reader.read_bytes(length);
        return xcore::Bytes(bytes.begin(), bytes.end());
    };
    return {section(), section()};
}

[[nodiscard]] inline xcore::Bytes sealed(xcore::ByteView head, xcore::ByteView body) {
    xcore::ByteWriter writer;
    writer.write_bytes(xcore::bytes_of(std::string_view("XESAVE\r\n")));
    for (const xcore::ByteView section : {head, body}) {
        writer.write(static_cast<std::uint32_t>(section.size()));
        writer.write(static_cast<std::uint32_t>(
            crc32_z(0, reinterpret_cast<const Bytef*>(section.data()), section.size())));
        writer.write_bytes(section);
    }
    return writer.bytes();
}

}  // namespace saves
