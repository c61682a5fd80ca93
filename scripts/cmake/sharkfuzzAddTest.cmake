# sharkfuzz_add_test(NAME name SOURCES file... [LIBRARIES target...] [FLAGS flag...]
#                    [CORPUS folder] [TIME seconds] [ENGINE name])
# A test that replays the corpus's findings on the C targets in the sources, and then fuzzes them.
#
# The sources become a library that is never built, so that the compilation database has their flags.
function(sharkfuzz_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 this "" "NAME;CORPUS;TIME;ENGINE" "SOURCES;LIBRARIES;FLAGS")
  if(NOT this_NAME OR NOT this_SOURCES OR this_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "sharkfuzz_add_test needs NAME and SOURCES, and no unknown arguments")
  endif()
  if(CMAKE_VERSION VERSION_LESS 3.20 OR NOT CMAKE_GENERATOR MATCHES "Make|Ninja")
    message(FATAL_ERROR "sharkfuzz_add_test needs CMake 3.20, with a Makefile or a Ninja generator")
  endif()
  if(NOT this_CORPUS)
    set(this_CORPUS ${CMAKE_CURRENT_BINARY_DIR}/sharkfuzz-findings)
  endif()
  set(options --corpus ${this_CORPUS})
  if(this_TIME)
    list(APPEND options --time ${this_TIME})
  endif()
  if(this_ENGINE)
    list(APPEND options --engine ${this_ENGINE})
  endif()

  file(RELATIVE_PATH place ${CMAKE_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/${this_NAME})
  string(MAKE_C_IDENTIFIER "sharkfuzz_${place}" holder)
  set(compiled ${this_SOURCES})
  list(FILTER compiled EXCLUDE REGEX "\\.(a|o|so[.0-9]*)$|^\\$<")
  add_library(${holder} OBJECT EXCLUDE_FROM_ALL ${compiled} ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  set_target_properties(${holder} PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(${holder} PRIVATE ${this_LIBRARIES})
  # Once every library has been defined.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                           CALL sharkfuzz_follow_links ${holder} ${holder} 1)")
  add_test(NAME ${this_NAME}
           COMMAND ${SHARKFUZZ_COMMAND} fuzz ${this_SOURCES} ${options}
                   "$<TARGET_GENEX_EVAL:${holder},$<TARGET_PROPERTY:${holder},SHARKFUZZ_OPTIONS>>" -- ${this_FLAGS}
                   "$<TARGET_GENEX_EVAL:${holder},$<TARGET_PROPERTY:${holder},SHARKFUZZ_LINKS>>"
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_EXPAND_LISTS)
endfunction()

# Adds to the holder's options what it takes to build or link an item, and all that this links,
# where the generator expression `condition` holds.
function(sharkfuzz_follow_links holder item condition)
  string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" item "${item}")
  if(item MATCHES "^\\$<(\\$<.*>):([^$<>]+)>$")
    set(condition "$<AND:${condition},${CMAKE_MATCH_1}>")
    set(item "${CMAKE_MATCH_2}")
  endif()
  get_property(seen TARGET ${holder} PROPERTY SHARKFUZZ_SEEN)
  list(FIND seen "${condition}${item}" index)
  if(index GREATER -1 OR item MATCHES "^::@|^\\$<|>$|^$")
    return()
  endif()
  set_property(TARGET ${holder} APPEND PROPERTY SHARKFUZZ_SEEN "${condition}${item}")
  if(NOT TARGET ${item})
    string(REGEX REPLACE "^([^-/].*)$" "-l\\1" item "${item}")
    if(NOT item MATCHES "::") # a package that only another folder sees
      set_property(TARGET ${holder} APPEND PROPERTY SHARKFUZZ_LINKS "$<${condition}:${item}>")
    endif()
    return()
  endif()

  foreach(property ALIASED_TARGET IMPORTED TYPE SOURCES LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(${property} TARGET ${item} PROPERTY ${property})
  endforeach()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(ALIASED_TARGET)
    sharkfuzz_follow_links(${holder} ${ALIASED_TARGET} "${condition}")
    return()
  elseif(IMPORTED AND TYPE MATCHES "STATIC|SHARED|UNKNOWN")
    set_property(TARGET ${holder} APPEND PROPERTY SHARKFUZZ_OPTIONS "$<${condition}:$<TARGET_FILE:${item}>>")
  elseif(NOT IMPORTED AND NOT TYPE STREQUAL INTERFACE_LIBRARY AND
         ((SOURCES MATCHES "\\.c($|[;>])" AND languages MATCHES "(^|;)C($|;)") OR
          (SOURCES MATCHES "\\.(cc|cpp|cxx|C)($|[;>])" AND languages MATCHES "CXX")))
    set_property(TARGET ${item} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    set_property(TARGET ${holder} APPEND PROPERTY SHARKFUZZ_OPTIONS -p ${CMAKE_BINARY_DIR}
                 "$<${condition}:--from=*CMakeFiles/${item}.dir/*>")
  endif()
  string(REGEX MATCHALL "TARGET_OBJECTS:[^>]+" parts "${SOURCES}")
  list(TRANSFORM parts REPLACE "^TARGET_OBJECTS:" "")
  foreach(next IN LISTS parts LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    sharkfuzz_follow_links(${holder} "${next}" "${condition}")
  endforeach()
endfunction()
