include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cistron)

get_property(modules GLOBAL PROPERTY CISTRON_MODULES)
add_library(cistron_library INTERFACE)
target_link_libraries(cistron_library INTERFACE ${modules})
set_target_properties(cistron_library PROPERTIES EXPORT_NAME cistron)

install(TARGETS cistron)
install(TARGETS cistron_library ${modules} EXPORT cistronTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cistron)
install(DIRECTORY src/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cistron
        FILES_MATCHING PATTERN *.hpp PATTERN cli EXCLUDE PATTERN report EXCLUDE)
install(EXPORT cistronTargets NAMESPACE cistron:: DESTINATION ${package_folder})
write_basic_package_version_file(cistronConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cistronConfig.cmake cmake/Dependencies.cmake
              ${PROJECT_BINARY_DIR}/cistronConfigVersion.cmake DESTINATION ${package_folder})

install(DIRECTORY grammar workflow DESTINATION ${CMAKE_INSTALL_DATADIR}/cistron)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md CITATION.cff LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cistron developers")
set(CPACK_PACKAGE_DESCRIPTION
    "cistron parses a genome with a probabilistic grammar and writes a catalog of
its transcription units, with a posterior probability on each element.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libbigwig0)
include(CPack)
