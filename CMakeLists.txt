cmake_minimum_required(VERSION 3.25)
project(Meristem VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
option(CMAKE_COMPILE_WARNING_AS_ERROR "Treat warnings as errors" ON)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

find_program(CCACHE ccache)
if(CCACHE)
  # ccache needs this sloppiness to cache files that use a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

if(MSVC)
  add_compile_options(/W4 /fp:precise /utf-8)
else()
  # A saved plant must grow alike on every processor, so multiplies and adds are never fused.
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
  # These change no result, and let loops with square roots and comparisons be vectorised.
  add_compile_options(-fno-math-errno -fno-trapping-math -ftree-vectorize)
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg Concurrent 3DCore 3DRender)
find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(tl-expected REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)
find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)
find_path(BOOTSTRAP_ICONS_DIR tree.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)

set(resources ${PROJECT_SOURCE_DIR}/resources)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
