#include "shaders/rewriter.hpp"

#include <xcore/error.hpp>

#include "device/driver.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace mingl::detail {
namespace {

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// The length of the comment, word or single character that `text` starts with.
std::size_t token_length(std::string_view text) {
    if (text.starts_with("//")) {
        return std::min(text.find('\n'), text.size());
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size() - 2) + 2;
    }
    return std::max<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin(), 1);
}

}  // namespace

std::string Rewriter::rewrite(std::string_view body) {
    while (!body.empty()) {
        const std::string_view token = body.substr(0, token_length(body));
        body.remove_prefix(token.size());
        if (is_word_letter(token.front())) {
            note_word(token);
            result_ += rewrite_word(token);
        } else {
            note_sign(token.front());
            result_ += token;
        }
    }
    return std::move(result_);
}

void Rewriter::note_word(std::string_view word) {
    if (word == "highp" || word == "mediump" || word == "lowp") {
        return;
    }
    if (std::exchange(after_hash_, false)) {
        conditions_ += (word.starts_with("if") ? 1 : 0) - (word == "endif" ? 1 : 0);
    } else if (depth_ == 0 && word == "layout") {
        layout_start_ = result_.size();
    } else if (layout_start_ && depth_ == 1 && last_word_ == "location") {
        location_ = word;
    } else if (depth_ == 0 && stage_ == Stage::fragment && before_last_ == "out") {
        note_output(word);
    }
    before_last_ = std::exchange(last_word_, word);
}

void Rewriter::note_sign(char sign) {
    after_hash_ |= sign == '#';
    if (sign == '{' && depth_ == 0 && before_last_ == "uniform" && last_word_ != "struct") {
        require(Feature::uniform_blocks, xcore::concat("the block ", last_word_));
    }
    depth_ += (sign == '(' || sign == '{' ? 1 : 0) - (sign == ')' || sign == '}' ? 1 : 0);
    if (sign == ';') {
        layout_start_.reset();
        location_ = {};
    }
}

void Rewriter::note_output(std::string_view name) {
    const bool is_first = location_.empty() || location_ == "0";
    if (last_word_ != "vec4" || (is_first && !color_output_.empty() && color_output_ != name)) {
        xcore::reject("the output ", name,
                      " is not allowed: each is a vec4, and all but one need a "
                      "layout(location = N) from 1 to 3");
    }
    if (is_first) {
        color_output_ = name;
    } else {
        require(Feature::multiple_targets, xcore::concat("the output ", name));
    }
    outputs_.emplace_back(name);
}

// What is under an `#if` may be meant for other devices, and is left to the compiler.
void Rewriter::require(Feature feature, std::string_view purpose) const {
    if (conditions_ == 0) {
        require_feature(*caps_, feature, purpose);
    }
}

std::string_view Rewriter::rewrite_word(std::string_view word) {
    if (word == "gl_InstanceID" && !caps_->is_native(Feature::instancing)) {
        return instance_uniform;
    }
    if (word == "gl_FragCoord") {
        return "mingl_pixel";
    }
    if (word == "__VERSION__" && caps_->api == Api::gles) {
        return "mingl_version";
    }
    if (depth_ > 0) {
        return word;
    }
    if (word == "main" && wraps_main(stage_)) {
        return "mingl_main";
    }
    if (word == "out" && stage_ == Stage::fragment) {
        return rewrite_fragment_out();
    }
    if (caps_->tier == Tier::gl3 || (word != "in" && word != "out")) {
        return word;
    }
    return word == "in" && stage_ == Stage::vertex ? "attribute" : "varying";
}

// Once there are several outputs, OpenGL ES wants a location for each. Before gl3 the one output is
// a plain variable.
std::string_view Rewriter::rewrite_fragment_out() {
    if (caps_->tier == Tier::gl3) {
        return layout_start_ ? "out" : "layout(location = 0) out";
    }
    for (std::size_t place = layout_start_.value_or(result_.size()); place < result_.size();
         ++place) {
        result_[place] = result_[place] == '\n' ? '\n' : ' ';
    }
    return "";
}

}  // namespace mingl::detail
