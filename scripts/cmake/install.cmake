# What `cmake --install` and the .deb hold.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sharkfuzz)
install(TARGETS sharkfuzz_core EXPORT sharkfuzz ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY core/include/sharkfuzz DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT sharkfuzz NAMESPACE sharkfuzz:: FILE sharkfuzzTargets.cmake DESTINATION ${package_folder})
file(RELATIVE_PATH package_to_bin ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/sharkfuzz ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(scripts/cmake/sharkfuzzConfig.cmake.in sharkfuzzConfig.cmake @ONLY)
write_basic_package_version_file(sharkfuzzConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/sharkfuzzConfig.cmake ${PROJECT_BINARY_DIR}/sharkfuzzConfigVersion.cmake
              scripts/cmake/sharkfuzzAddTest.cmake DESTINATION ${package_folder})

# Paths start from the .pc file itself, so that they hold for any prefix.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(core/sharkfuzz.pc.in sharkfuzz.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sharkfuzz.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT TARGET sharkfuzz)
  return()
endif()

configure_file(docs/sharkfuzz.1.in sharkfuzz.1 @ONLY)
file(GLOB manual docs/*.md)
install(TARGETS sharkfuzz RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
install(FILES ${PROJECT_BINARY_DIR}/sharkfuzz.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES fuzz/commands/completion.bash RENAME sharkfuzz
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY fuzz/domain/target/runtime/sharkfuzz DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sharkfuzz maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, python3, afl++, clang, libclang-rt-dev, binutils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, nodejs, kotlin, pypy3")
include(CPack)
