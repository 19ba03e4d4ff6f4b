#include "base/trace_file.hpp"

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include <iomanip>

namespace xcore::detail {

TraceFile::TraceFile(const std::filesystem::path& path) : file_(path) {
    if (!file_) {
        fail(ErrorCode::io, "cannot write the trace '", to_utf8(path), "'");
    }
    file_.imbue(std::locale::classic());
    file_ << std::fixed << std::setprecision(3)
          << R"([{"name":"process_name","ph":"M","pid":1,"args":{"name":"xengine"}})";
}

TraceFile::~TraceFile() {
    file_ << "]\n";
}

void TraceFile::add_slice(std::string_view name, int thread, std::int64_t start, std::int64_t end) {
    begin_event("", name, start);
    file_ << R"("ph":"X","tid":)" << thread << R"(,"dur":)"
          << static_cast<double>(end - start) / 1e3 << '}';
}

void TraceFile::add_gpu_time(std::string_view name, std::int64_t time, double seconds) {
    begin_event("GPU: ", name, time);
    file_ << R"("ph":"C","args":{"ms":)" << seconds * 1e3 << "}}";
}

void TraceFile::begin_event(std::string_view prefix, std::string_view name, std::int64_t time) {
    file_ << ",\n{\"name\":\"" << prefix;
    for (const char letter : name) {
        file_ << (letter == '"' || letter == '\\' ? "\\" : "")
              << (static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
    }
    file_ << R"(","pid":1,"ts":)" << static_cast<double>(time) / 1e3 << ',';
}

}  // namespace xcore::detail
