# With no engine, a target gets a plain main that replays files.
function(add_fuzz_target name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE sharkfuzz_problems)
  if(SHARKFUZZ_ENGINE)
    target_link_libraries(${name} PRIVATE ${SHARKFUZZ_ENGINE})
  else()
    target_sources(${name} PRIVATE replay_main.c)
  endif()
  if(SHARKFUZZ_LINK_AS_CXX)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
endfunction()

add_fuzz_target(fuzz-reader reader.c)

# Each folder of the corpus is a problem.
file(GLOB problems CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_SOURCE_DIR}/corpus/*)
foreach(problem IN LISTS problems)
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/corpus/${problem}/seeds)
    add_fuzz_target(fuzz-${problem} differential.c feedback.c mutator.c)
    target_compile_definitions(fuzz-${problem} PRIVATE TARGET_PROBLEM="${problem}")
  endif()
endforeach()

# afl-fuzz loads this into itself, so it must come from a build without instrumentation.
if(NOT SHARKFUZZ_ENGINE AND NOT SHARKFUZZ_SANITIZE)
  add_library(afl-mutator MODULE afl_mutator.c mutator.c)
  target_link_libraries(afl-mutator PRIVATE sharkfuzz_problems)
endif()
