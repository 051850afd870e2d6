#pragma once

#include "core/document/document.h"

#include <nlohmann/json.hpp>

namespace meristem {

nlohmann::ordered_json editsToJson(const Document& document);

/// Gives the document the edits of a list. Its nodes must have been read.
Result<Document> withEditsFromJson(Document document, const nlohmann::json& list);

} // namespace meristem
