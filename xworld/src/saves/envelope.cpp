#include "saves/envelope.hpp"

#include <xcore/error.hpp>

#include <zlib.h>

#include <cmath>

namespace xworld::detail {
namespace {

using xcore::ErrorCode;

// The line end shows up a transfer as text.
constexpr std::string_view save_signature = "XESAVE\r\n";
constexpr std::uint64_t save_format = 1;
constexpr std::size_t section_header_bytes = 8;

std::uint32_t checksum_of_section(xcore::ByteView bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void check_save_size(std::size_t size) {
    if (size > max_save_bytes) {
        xcore::fail(ErrorCode::too_large, "it has ", size, " bytes; the limit is ", max_save_bytes);
    }
}

// Returns a reader that stands at the first section.
xcore::ByteReader sections_of(xcore::ByteView bytes) {
    check_save_size(bytes.size());
    if (bytes.empty()) {
        xcore::fail(ErrorCode::bad_data, "it is damaged: it is empty");
    }
    if (!xcore::text_of(bytes).starts_with(save_signature)) {
        xcore::fail(ErrorCode::bad_data, "it is not a save, or its start is damaged");
    }
    return xcore::ByteReader(bytes.subspan(save_signature.size()), "the save");
}

xcore::ByteView read_save_section(xcore::ByteReader& reader) {
    const bool has_header = reader.remaining() >= section_header_bytes;
    const std::size_t length = has_header ? reader.read<std::uint32_t>() : 0;
    const std::uint32_t checksum = has_header ? reader.read<std::uint32_t>() : 0;
    if (!has_header || length > reader.remaining()) {
        xcore::fail(ErrorCode::bad_data, "it is damaged: it ends too soon");
    }
    // Zeros, as a power cut can leave, would otherwise pass for a section with nothing in it.
    const xcore::ByteView section = reader.read_bytes(length);
    if (section.empty() || checksum_of_section(section) != checksum) {
        xcore::fail(ErrorCode::bad_data, "it is damaged: its checksum does not match");
    }
    return section;
}

xcore::ByteView checked_contents(xcore::ByteView bytes) {
    xcore::ByteReader reader = sections_of(bytes);
    read_save_section(reader);
    const xcore::ByteView contents = read_save_section(reader);
    if (reader.remaining() > 0) {
        xcore::fail(ErrorCode::bad_data, "it is damaged: there are bytes after its end");
    }
    return contents;
}

}  // namespace

xcore::Bytes seal_save(const SaveInfo& info, xcore::ByteView contents) {
    xcore::ByteWriter head;
    xcore::write_varint(head, save_format);
    head.write<std::int32_t>(info.version);
    head.write(info.ticks);
    head.write(info.seconds);
    xcore::with_context("the summary", [&] { xcore::write_value(head, info.summary); });
    if (!info.mods.empty()) {
        xcore::write_varint(head, info.mods.size());
    }
    for (const ModVersion& mod : info.mods) {
        xcore::write_value(head, mod.name);
        xcore::write_value(head, mod.version);
    }
    check_save_size(save_signature.size() + 2 * section_header_bytes + head.bytes().size() +
                    contents.size());

    xcore::ByteWriter writer;
    writer.write_bytes(xcore::bytes_of(save_signature));
    for (const xcore::ByteView section : {xcore::ByteView(head.bytes()), contents}) {
        writer.write(static_cast<std::uint32_t>(section.size()));
        writer.write(checksum_of_section(section));
        writer.write_bytes(section);
    }
    return writer.bytes();
}

SaveInfo open_save_info(xcore::ByteView bytes) {
    xcore::ByteReader sections = sections_of(bytes);
    xcore::ByteReader head(read_save_section(sections), "the save");
    if (const std::uint64_t format = xcore::read_varint(head); format != save_format) {
        xcore::fail(ErrorCode::unsupported, "it has format ", format,
                    ", which needs a newer game; this one reads format ", save_format);
    }
    SaveInfo info{.version = head.read<std::int32_t>(),
                  .ticks = head.read<std::uint64_t>(),
                  .seconds = head.read<double>(),
                  .summary = xcore::read_value(head)};
    if (!std::isfinite(info.seconds) || info.seconds < 0.0) {
        xcore::fail(ErrorCode::bad_data, "it cannot have been played for ", info.seconds, " s");
    }
    for (auto left = head.remaining() > 0 ? xcore::read_varint(head) : 0; left > 0; --left) {
        info.mods.push_back({xcore::read_value(head).as_text(), xcore::read_value(head).as_text()});
    }
    return info;
}

OpenedSave open_save(xcore::ByteView bytes) {
    const xcore::ByteView contents = checked_contents(bytes);
    return {open_save_info(bytes), contents};
}

bool is_whole_save(xcore::ByteView bytes) {
    try {
        checked_contents(bytes);
        return true;
    } catch (const xcore::Error&) {
        return false;
    }
}

}  // namespace xworld::detail
