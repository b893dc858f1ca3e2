# Builds studio/bin/assay, which has one more material and another TAA.
cmake_minimum_required(VERSION 3.22)
project(studio LANGUAGES CXX)

find_package(assay REQUIRED)

assay_add_program(studio
  HEADERS velvet.hpp clamped_taa.hpp
  MATERIALS studio::Velvet
  STAGES studio::ClampedTaa)
