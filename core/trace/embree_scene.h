#pragma once

// Only for the source files of this folder.

#include "core/trace/tracer.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <new>

namespace meristem::embree {

inline RTCDevice device() {
    static RTCDevice shared = rtcNewDevice(nullptr);
    return shared;
}

struct ReleaseScene {
    void operator()(RTCScene scene) const { rtcReleaseScene(scene); }
};
using EmbreeScene = std::unique_ptr<RTCSceneTy, ReleaseScene>;

template <typename Item>
Item* newBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
    void* items = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), count);
    if (!items)
        throw std::bad_alloc();
    return static_cast<Item*>(items);
}

inline void attach(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

/// False if it was stopped.
inline bool commit(RTCScene scene, std::stop_token stop) {
    rtcSetSceneProgressMonitorFunction(
        scene, [](void* token, double) { return !static_cast<std::stop_token*>(token)->stop_requested(); },
        &stop);
    rtcCommitScene(scene);
    if (rtcGetDeviceError(device()) == RTC_ERROR_OUT_OF_MEMORY)
        throw std::bad_alloc();
    return !stop.stop_requested();
}

inline RTCRay embreeRay(const Ray& ray) {
    return {ray.origin.x,
            ray.origin.y,
            ray.origin.z,
            0,
            ray.direction.x,
            ray.direction.y,
            ray.direction.z,
            0,
            ray.reach,
            ~0U,
            0,
            0};
}

/// Embree 3 wants a context before the ray, and Embree 4 takes optional arguments after it.
template <typename Cast, typename Query>
void cast(Cast function, RTCScene scene, Query& query) {
#if RTC_VERSION_MAJOR >= 4
    function(scene, &query, nullptr);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    function(scene, &context, &query);
#endif
}

} // namespace meristem::embree
