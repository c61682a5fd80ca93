cmake_minimum_required(VERSION 3.16)
project(sharkfuzz VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "Differential testing and fuzzing of code against a reference")

option(SHARKFUZZ_SANITIZE "Build with ASan and UBSan" OFF)
option(SHARKFUZZ_WERROR "Treat warnings as errors" OFF)
option(SHARKFUZZ_HELPERS_WANTED "Build the sanitized core and the engines' targets, where they can be" ON)
option(SHARKFUZZ_CORE_ONLY "Build only the core library, which needs nothing but libc" OFF)
option(SHARKFUZZ_LINK_AS_CXX "Link the fuzz targets with CXX, as an engine archive needs" OFF)
set(SHARKFUZZ_ENGINE "" CACHE STRING
    "Build only the fuzz targets, linked with this engine, such as -fsanitize=fuzzer")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers)
if(SHARKFUZZ_WERROR)
  add_compile_options(-Werror)
endif()
if(SHARKFUZZ_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(SHARKFUZZ_LINK_AS_CXX)
  enable_language(CXX)
endif()

include(GNUInstallDirs)
include(scripts/cmake/testing.cmake)

add_subdirectory(core)
if(NOT SHARKFUZZ_CORE_ONLY)
  add_subdirectory(reference)
  add_subdirectory(fuzz)
endif()
include(scripts/cmake/install.cmake)
