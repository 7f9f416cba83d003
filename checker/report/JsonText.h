// What the writers of JSON share.
#pragma once

#include <nlohmann/json.hpp>

namespace accthreadlint::report {

/// Keeps its keys in the order that they were written.
using Json = nlohmann::ordered_json;

/// Indented, or on one line. Bytes that are not UTF-8 become U+FFFD, and all
/// that is not ASCII is escaped.
inline std::string jsonText(const Json &Value, bool Indented = true) {
  return Value.dump(Indented ? 2 : -1, ' ', /*ensure_ascii=*/true,
                    Json::error_handler_t::replace);
}

} // namespace accthreadlint::report
