file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(meristem_core STATIC ${sources})
target_include_directories(meristem_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(meristem_core SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR} ${XSIMD_INCLUDE_DIR} ${DEFLATE_INCLUDE_DIR})
target_include_directories(meristem_core SYSTEM PRIVATE ${NANOFLANN_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_compile_definitions(meristem_core PUBLIC MERISTEM_VERSION="${PROJECT_VERSION}" QT_NO_KEYWORDS)
target_link_libraries(meristem_core
  PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json TBB::tbb tl::expected
  PRIVATE assimp::assimp embree Qt6::Gui ${DEFLATE_LIBRARY})
target_precompile_headers(meristem_core PRIVATE
  <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <stop_token> <variant> <vector>
  <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp> <tbb/parallel_for.h> <tl/expected.hpp>)

file(GLOB presets CONFIGURE_DEPENDS ${resources}/presets/*.plant)
qt_add_resources(meristem_core presets PREFIX / BASE ${resources} FILES ${presets})

# The loops that every stem and leaf passes through gain from unrolling and inlining. It changes no result.
set_source_files_properties(
  components/branch/shoot.cpp components/branch/side_sockets.cpp components/organ.cpp evaluate/settings.cpp
  editing/carrier.cpp editing/picking.cpp
  growth/buds/light.cpp growth/buds/simulation.cpp growth/buds/year_plan.cpp
  mesh/build_geometry.cpp mesh/flatten.cpp mesh/stem_mesher.cpp
  mesh/wood/collar.cpp mesh/wood/hull.cpp mesh/wood/limb_mesher.cpp mesh/wood/triangulation.cpp
  mesh/wood/ends.cpp mesh/wood/openings.cpp mesh/wood/path.cpp mesh/wood/rings.cpp
  mesh/wood/junction.cpp mesh/wood/relax_bark.cpp mesh/wood/relief.cpp mesh/wood/triangulation_holes.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3;-fno-semantic-interposition>" SKIP_PRECOMPILE_HEADERS ON)
