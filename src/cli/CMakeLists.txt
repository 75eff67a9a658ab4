find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cistron ${sources})
get_property(modules GLOBAL PROPERTY CISTRON_MODULES)
target_link_libraries(cistron PRIVATE ${modules} CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(cistron PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# mimalloc takes the place of the C library's allocator. The sanitizers bring their own.
# libstdc++ goes first for its operator new, which throws where mimalloc's aborts.
find_package(mimalloc QUIET)
if(mimalloc_FOUND AND NOT CMAKE_BUILD_TYPE STREQUAL Sanitize)
  target_link_libraries(cistron PRIVATE stdc++ mimalloc)
endif()
