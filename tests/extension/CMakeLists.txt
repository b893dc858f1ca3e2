# A project of its own, with the example's stages and every other kind.
cmake_minimum_required(VERSION 3.22)
project(every_kind LANGUAGES CXX)

find_package(assay REQUIRED)

set(example ../../examples/stages)
assay_add_program(every_kind
  HEADERS every_kind.hpp ${example}/velvet.hpp ${example}/clamped_taa.hpp
  MATERIALS every_kind::DimmedBody studio::Velvet
  STAGES
    every_kind::Exposed every_kind::Warp every_kind::Inspect every_kind::Shift
    every_kind::PlainLighting studio::ClampedTaa)

add_executable(render ../../examples/consumer/render.cpp)
target_link_libraries(render PRIVATE every_kind::assay)
