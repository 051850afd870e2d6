#pragma once

#include "core/components/starter.h"

namespace meristem {

Starter weberPennStarter(const Site& site);

} // namespace meristem
