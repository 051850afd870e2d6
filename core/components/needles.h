#pragma once

#include "core/evaluate/component.h"

namespace meristem {

const Component& needlesType();

} // namespace meristem
