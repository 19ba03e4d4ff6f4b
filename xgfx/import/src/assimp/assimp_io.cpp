#include <xcore/files/files.hpp>

#include "assimp/assimp.hpp"

#include <assimp/MemoryIOWrapper.h>

#include <list>

namespace xgfx::importing::assimp {
namespace {

// Assimp's text readers take a byte-order mark for part of the first word, and so skip that line.
xcore::ByteView without_byte_order_mark(xcore::ByteView bytes) {
    return xcore::text_of(bytes).starts_with("\xEF\xBB\xBF") ? bytes.subspan(3) : bytes;
}

class JobFiles final : public Assimp::IOSystem {
public:
    JobFiles(ImportJob& job, std::string name) : job_(&job), name_(std::move(name)) {}

    bool Exists(const char* reference) const override {
        return reference == name_ || job_->files().find(reference).has_value();
    }

    [[nodiscard]] char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* reference, const char* /*mode*/) override {
        if (reference == name_) {
            return stream_over(job_->bytes());
        }
        if (const auto path = job_->files().find(reference)) {
            return stream_over(opened_.emplace_back(xcore::read_file(*path)));
        }
        // Assimp goes on to guess other names, which the model's author never wrote.
        if (!std::exchange(has_warned_, true)) {
            job_->warn(ImportJob::missing_file_message("file", reference));
        }
        return nullptr;
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    static Assimp::IOStream* stream_over(xcore::ByteView file) {
        const xcore::ByteView bytes = without_byte_order_mark(file);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                          bytes.size());
    }

    ImportJob* job_;
    std::string name_;
    std::list<xcore::Bytes> opened_;
    bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<Assimp::IOSystem> make_io_system(ImportJob& job, const std::string& name) {
    return std::make_unique<JobFiles>(job, name);
}

}  // namespace xgfx::importing::assimp
