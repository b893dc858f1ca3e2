# What `cmake --install` puts where, and the Debian package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR}/assay)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/assay)

install(TARGETS assay assay_library EXPORT assay)
if(TARGET assay-vulkan)
  install(TARGETS assay-vulkan EXPORT assay)
endif()
install(DIRECTORY library/include/ TYPE INCLUDE)
install(DIRECTORY scenes DESTINATION ${data} PATTERN generate EXCLUDE)
install(FILES docs/scene.schema.json DESTINATION ${data})
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md NOTICES.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

# A user's stages are templates, so `assay_add_program` compiles assay again around them.
install(DIRECTORY ${ASSAY_MODULES} cli cmake library DESTINATION ${data}/sources)
install(FILES CMakeLists.txt DESTINATION ${data}/sources)

install(EXPORT assay NAMESPACE assay:: FILE assay-targets.cmake DESTINATION ${package})
configure_package_config_file(cmake/package/assay-config.cmake.in assay-config.cmake
  INSTALL_DESTINATION ${package} PATH_VARS data NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(assay-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/assay-config.cmake ${PROJECT_BINARY_DIR}/assay-config-version.cmake
  DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The assay developers" CACHE STRING "The package's maintainer")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS mesa-vulkan-drivers)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It writes golden images of every render target, checks a GPU backend against them, and traces\nany pixel.")
  include(CPack)
endif()
