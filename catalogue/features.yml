---
# A feature sets all its switches to 1 or to 0. Setting the first in armtorch_build_env sets the feature.
# It can be had only where `needs` holds. It is on by default where one of `default` holds too.
# docs/development.md explains conditions.
caffe2:
  switches: [BUILD_CAFFE2, BUILD_CAFFE2_OPS]
  needs: {torch: "<2.4"}
  default: []
cuda:
  switches: [USE_CUDA, USE_CUDNN]
  # It is on by default wherever the board has a GPU.
  needs: {}
distributed:
  switches: [USE_DISTRIBUTED, USE_GLOO, USE_TENSORPIPE]
  # gloo is for 64-bit systems only, and that of 1.x fails on the kernel headers of Debian 12 and later.
  needs: {architecture: [amd64, arm64]}
  default: [{torch: ">=2"}, {glibc: "<2.36"}]
flash_attention:
  switches: [USE_FLASH_ATTENTION, USE_MEM_EFF_ATTENTION]
  needs: {torch: ">=2.1", cuda: true, gpu: ">=8"}
  # One compile of its kernels takes 5.7 GB.
  default: [{memory_gib: ">=14"}]
mkldnn:
  switches: [USE_MKLDNN]
  needs: {architecture: [amd64, arm64]}
  default: []
profiler:
  switches: [USE_KINETO]
  needs: {torch: ">=1.8"}
  default: [{}]
quantized:
  switches: [USE_PYTORCH_QNNPACK]
  needs: {torch: ">=1.3"}
  default: [{}]
xnnpack:
  switches: [USE_XNNPACK]
  needs: {torch: ">=1.5"}
  # Its dot-product kernels do not assemble for ARMv7 with many compilers.
  default: [{architecture: [amd64, arm64]}]
