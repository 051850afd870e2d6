#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace meristem {

/// Lets several threads and pipelines share what any of them still holds. It keeps nothing alive itself.
template <typename Key, typename Item>
class SharedCache {
public:
    template <typename Make>
    std::shared_ptr<const Item> get(const Key& key, const Make& make) {
        std::unique_lock lock(m_mutex);
        std::erase_if(m_items, [](const auto& entry) { return entry.second.expired(); });
        if (auto held = m_items[key].lock())
            return held;
        // Making it may be slow and parallel, so others must not wait.
        lock.unlock();
        auto made = std::make_shared<const Item>(make());
        lock.lock();
        m_items[key] = made;
        return made;
    }

private:
    std::mutex m_mutex;
    std::map<Key, std::weak_ptr<const Item>> m_items;
};

} // namespace meristem
