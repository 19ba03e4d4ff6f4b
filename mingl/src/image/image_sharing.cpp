// Shares images by content. Each image is named by a digest: of its file, of its recipe and the
// names of its sources, or of its pixels. One table finds the live images by name. It holds only
// weak references, and a name holds nothing, so neither keeps a file or a source in memory.

#include <mingl/image_sharing.hpp>

#include <xcore/text.hpp>

#include "image/image_data.hpp"
#include "image/pixel_layout.hpp"

#include <condition_variable>
#include <map>

namespace mingl {
namespace detail {

class SharedImages {
public:
    static SharedImages& instance() {
        static SharedImages images;
        return images;
    }

    // Hashing the text apart from the content keeps the two from running into each other.
    static Digest name_for(std::string_view text, xcore::ByteView content) {
        const std::array parts{digest_of(xcore::bytes_of(text)), digest_of(content)};
        return digest_of(xcore::bytes_of(parts));
    }

    static Digest name_of(const Image& image) {
        if (!image) {
            return {};
        }
        std::call_once(image.data_->named, [&image] {
            const std::string shape =
                xcore::concat("pixels ", to_string(image.format()), ' ', image.size().x, ' ',
                              image.size().y, ' ', image.levels(), ' ', image.faces());
            image.data_->name = name_for(shape, all_pixels(image));
        });
        return image.data_->name;
    }

    Image find_or_make(const Digest& name, const std::function<Image()>& make) {
        Image image = find_or_claim(name);
        if (image) {
            return image;
        }
        try {
            image = make();
        } catch (...) {
            publish(name, {});
            throw;
        }
        if (image) {
            // An image that `make` only passed on may have a name already, and keeps it.
            std::call_once(image.data_->named, [&] { image.data_->name = name; });
        }
        publish(name, image);
        return image;
    }

private:
    struct Entry {
        std::weak_ptr<const Image::Data> image;
        bool is_being_made = false;
    };

    // If it returns no image, the caller must make one and publish it.
    Image find_or_claim(const Digest& name) {
        std::unique_lock lock(mutex_);
        published_.wait(lock, [&] { return !entries_[name].is_being_made; });
        Entry& entry = entries_[name];
        Image image;
        image.data_ = entry.image.lock();
        entry.is_being_made = !image;
        return image;
    }

    void publish(const Digest& name, const Image& image) {
        const std::scoped_lock lock(mutex_);
        entries_[name] = {image.data_, false};
        // Sweeping whenever the table has doubled takes constant time for each image.
        if (entries_.size() > 2 * size_after_sweep_) {
            std::erase_if(entries_, [](const auto& entry) {
                return !entry.second.is_being_made && entry.second.image.expired();
            });
            size_after_sweep_ = entries_.size();
        }
        published_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable published_;
    std::map<Digest, Entry> entries_;
    std::size_t size_after_sweep_ = 0;
};

}  // namespace detail

using detail::SharedImages;

Image shared_file_image(xcore::ByteView file, std::string_view options,
                        const std::function<Image()>& decode) {
    return SharedImages::instance().find_or_make(
        SharedImages::name_for(xcore::concat("file ", options), file), decode);
}

Image derived_image(std::string_view recipe, std::initializer_list<Image> sources,
                    const std::function<Image()>& make) {
    std::vector<Digest> names(sources.size());
    std::ranges::transform(sources, names.begin(), SharedImages::name_of);
    return SharedImages::instance().find_or_make(
        SharedImages::name_for(xcore::concat("recipe ", recipe), xcore::bytes_of(names)), make);
}

}  // namespace mingl
