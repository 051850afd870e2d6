#include "core/components/weber_penn/starter.h"

namespace meristem {

Starter weberPennStarter(const Site& site) {
    const Role role = site.parent.type->info().role;
    if (role == Role::Root)
        return {{{"length", "6"},
                 {"thickness", "from_length"},
                 {"flare", "0.7"},
                 {"children", "30"},
                 {"bare", "0.3"},
                 {"crown", "dome"},
                 {"child_angle", "55"},
                 {"angle_fall", "25"},
                 {"weld", "true"},
                 {"adaptive", "true"},
                 {"texture_size", "0.3"}}};
    if (role != Role::Stem || !site.parent.type->findParameter("length"))
        return {{{"length", metres(site.room)}, {"thickness", "from_length"}}};
    return {{{"length", metres(0.42 * numberOf(site.parent, "length"))},
             {"joints", "5"},
             {"curve", "-25"},
             {"crookedness", "110"},
             {"children", "16"},
             {"child_angle.spread", "10"},
             {"weld", "true"},
             {"adaptive", "true"},
             {"texture_size", "0.3"}}};
}

} // namespace meristem
