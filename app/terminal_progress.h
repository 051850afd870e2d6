#pragma once

#include "core/base/progress.h"

#include <fmt/format.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace meristem {

/// Calls `work(progress)`. A terminal shows the verb and a percentage meanwhile.
template <typename Work>
auto withTerminalProgress(std::string_view verb, const Work& work) {
    if (isatty(fileno(stderr)) == 0)
        return work(Progress{});
    auto result = work(
        Progress{.report = [&](float share) { fmt::print(stderr, "\r{} {:3.0f}%", verb, 100 * share); }});
    fmt::print(stderr, "\r{:{}}\r", "", verb.size() + 5);
    return result;
}

} // namespace meristem
