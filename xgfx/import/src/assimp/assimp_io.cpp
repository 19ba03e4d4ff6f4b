#include "assimp/assimp.hpp"

#include <assimp/MemoryIOWrapper.h>

#include <utility>

namespace xgfx::importing::assimp {
namespace {

// A scene file stays open while Assimp loads the models that it names, and may name itself.
constexpr long max_open_files = 16;

// Assimp's text readers take a byte-order mark for part of the first word, and so skip that line.
xcore::ByteView without_byte_order_mark(xcore::ByteView bytes) {
    return xcore::text_of(bytes).starts_with("\xEF\xBB\xBF") ? bytes.subspan(3) : bytes;
}

// Assimp 6 never gets past a comment in the header of an OFF file.
std::string without_comments(std::string_view text) {
    std::string plain;
    bool in_comment = false;
    for (const char letter : text) {
        if (letter == '#' && !in_comment) {
            plain.erase(plain.find_last_not_of(" \t") + 1);
        }
        in_comment = letter == '#' || (in_comment && letter != '\r' && letter != '\n');
        if (!in_comment) {
            plain += letter;
        }
    }
    return plain;
}

// What Assimp is given in place of a text that it would misread.
std::optional<std::string> mended(std::string_view text, const std::string& name) {
    if (name.ends_with(".off") || text.starts_with("OFF")) {
        return without_comments(text);
    }
    return std::nullopt;
}

class Stream final : public Assimp::MemoryIOStream {
public:
    Stream(xcore::ByteView bytes, std::shared_ptr<const void> ticket)
        : MemoryIOStream(reinterpret_cast<const std::uint8_t*>(
                             bytes.empty() ? "" : xcore::text_of(bytes).data()),
                         bytes.size()),
          ticket_(std::move(ticket)) {}

private:
    std::shared_ptr<const void> ticket_;  // Most readers delete a stream without closing it.
};

class JobFiles final : public Assimp::IOSystem {
public:
    JobFiles(ImportJob& job, std::string name)
        : job_(&job),
          name_(std::move(name)),
          bytes_(without_byte_order_mark(job.bytes())),
          mended_(mended(xcore::text_of(bytes_), xcore::to_lower(name_))) {}

    bool Exists(const char* reference) const override {
        return reference == name_ || job_->files().find(reference).has_value();
    }

    [[nodiscard]] char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* reference, const char* /*mode*/) override {
        if (ticket_.use_count() > max_open_files) {
            xcore::fail(xcore::ErrorCode::too_large, "its files name each other without end");
        }
        if (reference == name_) {
            return new Stream(mended_ ? xcore::bytes_of(*mended_) : bytes_, ticket_);
        }
        if (const auto path = job_->files().find(reference)) {
            return new Stream(without_byte_order_mark(job_->open(*path)), ticket_);
        }
        // Assimp goes on to guess other names, which the model's author never wrote.
        if (!std::exchange(has_warned_, true)) {
            job_->warn(job_->missing_file_message("file", reference));
        }
        return nullptr;
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    ImportJob* job_;
    std::string name_;
    xcore::ByteView bytes_;
    std::optional<std::string> mended_;
    std::shared_ptr<const void> ticket_ = std::make_shared<char>();
    bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<Assimp::IOSystem> make_io_system(ImportJob& job, const std::string& name) {
    return std::make_unique<JobFiles>(job, name);
}

}  // namespace xgfx::importing::assimp
