cmake_minimum_required(VERSION 3.28)
project(separable LANGUAGES CXX CUDA)

add_library(norms STATIC norms.cu)
add_executable(app app.cu)
target_link_libraries(app PRIVATE norms)
set_target_properties(norms app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
