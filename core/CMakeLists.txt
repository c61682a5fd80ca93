add_library(sharkfuzz_core STATIC
  adult/board.c adult/long_smell.c adult/short_smell.c adult/solve.c adult/validity.c
  wizard/dispatch.c wizard/kernel_portable.c wizard/solve.c wizard/tables.c wizard/validity.c)
add_library(sharkfuzz::core ALIAS sharkfuzz_core)
set_target_properties(sharkfuzz_core PROPERTIES OUTPUT_NAME sharkfuzz EXPORT_NAME core)
target_include_directories(sharkfuzz_core PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(sharkfuzz_core INTERFACE -pthread) # for pthread_once before glibc 2.34

# Only these two files may use the wider instructions; dispatch.c asks the processor first.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SHARKFUZZ_X86_64)
if(SHARKFUZZ_X86_64)
  target_sources(sharkfuzz_core PRIVATE wizard/kernel_avx2.c wizard/kernel_avx512.c)
  set_source_files_properties(wizard/kernel_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(wizard/kernel_avx512.c PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()

add_cmocka_tests(sharkfuzz_core tests/*_test.c)
