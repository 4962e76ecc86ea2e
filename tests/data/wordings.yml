---
# Short logs by their cause, written from the tools' wordings. The causes are model-labelled.
apt-lock:
  - "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 812 (apt-get)"
  - "dpkg: error: dpkg frontend lock was locked by another process with pid 901"
apt-interrupted:
  - "E: dpkg was interrupted, you must manually run 'sudo dpkg --configure -a' to correct the problem."
apt-package-gone:
  - "E: Unable to locate package python3-distutils"
  - "Could not get lock /var/lib/dpkg/lock\nretrying in 5 s\nE: Package 'python-pip' has no installation candidate"
apt-conflict:
  - "The following packages have unmet dependencies:\n g++ : Depends: gcc-9\nE: Unable to correct problems, you have held broken packages."
apt-source-gone:
  - "E: The repository 'http://apt.example buster Release' does no longer have a Release file.\nE: Unable to locate package cmake"
  - "E: Release file for http://apt.example/dists/jessie/InRelease is expired (invalid since 900d)."
  - "Err:4 http://apt.example wheezy Release\n  404  Not Found [IP: 192.0.2.1 80]"
apt-index-stale:
  - "Fetched 6 MB in 5s (1 MB/s)\nE: Failed to fetch http://apt.example/pool/z/zlib_1_arm64.deb  404  Not Found\nE: Unable to fetch some archives"
  - "E: Failed to fetch http://apt.example/Packages.xz  Hash Sum mismatch"
apt-key:
  - "W: GPG error: http://apt.example InRelease: NO_PUBKEY 0123456789ABCDEF\nE: The repository 'http://apt.example InRelease' is not signed."
clock-wrong:
  - "fatal: unable to access 'https://git.example/x/': SSL certificate problem: certificate is not yet valid"
  - "WARNING: Retrying after '[SSL: CERTIFICATE_VERIFY_FAILED] certificate is not yet valid'\nERROR: No matching distribution found for six"
  - "ninja: error: manifest 'build.ninja' still dirty after 100 tries"
  - "Err:1 http://apt.example trixie InRelease\n  Sub-process /usr/bin/sqv returned an error code (1): Not live until 2026-01-01"
oom-kill:
  - "./build.sh: line 4:    99 Killed    MAX_JOBS=4 python3 setup.py bdist_wheel"
  - "Determining if f exists failed with the following output:\nninja: build stopped: subcommand failed.\nKilled"
  - "c++: internal compiler error: Killed (program cc1plus)\nPlease submit a full bug report,"
  - "clang: error: unable to execute command: Killed\nclang: error: clang frontend command failed due to signal"
  - "collect2: fatal error: ld terminated with signal 9 [Killed]"
  - "nvcc error   : 'cicc' died due to signal 9 (Kill signal)"
  - "cc1plus: out of memory allocating 65536 bytes after a total of 2 bytes"
  - "virtual memory exhausted: Cannot allocate memory"
  - "[ 9123.4] Out of memory: Killed process 4242 (cc1plus) total-vm:2400000kB"
  - "Killed\nCMake Error at a_generated.cu.o.Release.cmake:281 (message):\n  Error generating file"
  - "FAILED: [code=9] a.cu.o"
  - "[ 41%] Building CXX object a.cpp.oc++: fatal error: Killed signal terminated program cc1plus"
  - "c++: fatal error: Killed signal terminated program cc1plus\n{standard input}:9: Error: unknown mnemonic `ld'\n[8/9] Building CXX object b.o"
  - "error: RPC failed; curl 18\nfatal: early EOF\nCloning into 'x'...\n[1/9] Building CXX object a.o\n/usr/bin/ld: failed: memory exhausted"
disk-full:
  - "a.cpp:9:1: fatal error: error writing to /tmp/cc1.s: No space left on device\n[3/9] Linking CXX library\nld: a.o: file truncated"
  - "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"
  - "E: You don't have enough free space in /var/cache/apt/archives/."
  - "fatal: write error: No space left on device\nfatal: index-pack failed"
  - "ccache: error: Failed to create temporary file: Disk quota exceeded"
  - "c++: fatal error: Killed signal terminated program cc1plus\nninja: build stopped\n[1/5] Building CXX object a.o\nar: No space left on device"
disk-read-only: ["mkdir: cannot create directory \u2018/var/lib/armtorch\u2019: Read-only file system"]
disk-failing: ["blk_update_request: I/O error, dev mmcblk0, sector 88\ntouch: cannot touch 'x': Read-only file system"]
permission-denied:
  - "E: Could not open lock file /var/lib/dpkg/lock - open (13: Permission denied)\nE: Unable to lock the administration directory, are you root?"
under-voltage:
  - "[   12.3] hwmon hwmon1: Undervoltage detected!"
  - "Under-voltage detected! (0x00050005)\na.cpp:1:1: internal compiler error: Segmentation fault"
overheating: ["thermal thermal_zone0: critical temperature reached (101 C), shutting down", "throttled=0x80008"]
swap-on-btrfs:
  - "swapon: /swapfile: skipping - it appears to have holes."
  - "Cannot swap to /s. Choose a path on ext4.\n`swapon /s` failed with status 255:\nswapon: /s: swapon failed: Invalid argument"
swap-refused:
  - "swapon: /swapfile: swapon failed: Operation not permitted"
  - "swapoff: /swapfile: swapoff failed: Cannot allocate memory"
network-unreachable:
  - "fatal: unable to access 'https://git.example/x/': Failed to connect to git.example port 443: Connection timed out"
  - "W: Failed to fetch http://apt.example/InRelease  Temporary failure resolving 'apt.example'\nE: Unable to locate package cmake"
  - "WARNING: Retrying after 'Failed to establish a new connection: [Errno -3]'\nERROR: No matching distribution found for numpy"
  - "Err:2 http://apt.example b Release\n  Connection failed [IP: 192.0.2.1 80]\nE: The repository 'b Release' does not have a Release file."
git-network-drop:
  - "error: RPC failed; curl 92 HTTP/2 stream 5 was not closed cleanly: CANCEL (err 8)\nfatal: fetch-pack: invalid index-pack output"
  - "fatal: unable to access 'https://git.example/x/': The requested URL returned error: 502\nFailed to clone 'x' a second time, aborting"
  - "E: Failed to fetch http://apt.example/pool/x.deb  503  Service Unavailable"
  - "urllib3.exceptions.ReadTimeoutError: HTTPSConnectionPool(host='index.example', port=443): Read timed out."
connection-lost: ["Failed to connect to the host via ssh: ssh: connect to host pi port 22: No route to host"]
tls-certificate: ["fatal: unable to access 'https://git.example/': server certificate verification failed. CAfile: none"]
repository-denied: ["fatal: could not read Username for 'https://git.example': terminal prompts disabled"]
download-missing: ["Cannot download https://files.example/a.tar.gz.\n  https://files.example/a.tar.gz: HTTP 404"]
git-ref-missing:
  - "fatal: remote error: upload-pack: not our ref 0a1b\nfatal: Fetched in submodule path 'third_party/a', but it did not contain 0a1b."
  - "fatal: reference is not a tree: 0a1b\nUnable to checkout '0a1b' in submodule path 'third_party/a'"
git-damaged: ["error: object file .git/objects/0a/1b is empty\nfatal: loose object 0a1b (stored in .git/objects/0a/1b) is corrupt"]
submodule-empty:
  - "CMake Error at a.cmake:1 (add_subdirectory):\n  The source directory\n\n    /s/third_party/fmt\n\n  does not contain a CMakeLists.txt file."
  - "CMake Error at a.cmake:1 (add_subdirectory):\n  add_subdirectory given source \"/s/third_party/onnx\" which is not an existing\n  directory."
  - "Could not find /s/third_party/gloo/CMakeLists.txt\nDid you run 'git submodule update --init --recursive'?"
cmake-too-old:
  - "RuntimeError: no cmake or cmake3 with version >= 3.18.0 found"
  - "CMake Error at CMakeLists.txt:1 (cmake_minimum_required):\n  CMake 3.27...3.31 or higher is required.  You are running version 3.22.1"
cmake-4: ["CMake Error at a:1 (cmake_policy):\n  Policy CMP0025 may not be set to OLD behavior because this version of CMake"]
cmake-cache-stale:
  - "CMake Error: Error: generator : Ninja\nDoes not match the generator used previously: Unix Makefiles"
  - "make: *** No rule to make target 'install'.  Stop."
build-tool-missing:
  - "CMake Error at CMakeLists.txt:1 (project):\n  No CMAKE_CXX_COMPILER could be found."
  - "error: command 'aarch64-linux-gnu-gcc' failed: No such file or directory"
  - "FileNotFoundError: [Errno 2] No such file or directory: 'cmake'"
cmake-package-missing:
  - "CMake Error at F.cmake:230 (message):\n  Could NOT find Protobuf (missing: Protobuf_LIBRARIES)"
  - "CMake Error at a.cmake:2 (message):\n  OpenBLAS not found.  Install it."
feature-dropped: ["USE_DISTRIBUTED is OFF, but the recipe says 1. Install what the feature needs, or change the setting."]
patch-rejected: ["The patch a.patch does not apply to /s, which is unchanged.\nHunk #1 FAILED at 3."]
python-headers-missing:
  - "stub.c:1:10: fatal error: Python.h: No such file or directory"
  - "stub.c:1:10: fatal error: 'Python.h' file not found"
  - "CMake Error at F.cmake:230 (message):\n  Could NOT find Python (missing: Python_INCLUDE_DIRS Development.Module)"
setuptools-too-new:
  - "AttributeError: module 'distutils' has no attribute 'version'"
  - "ImportError: cannot import name 'packaging' from 'pkg_resources' (/v/pkg_resources/__init__.py)"
python-package-too-old: ["ImportError: cannot import name 'TypeIs' from 'typing_extensions' (/v/typing_extensions.py)"]
pyyaml-too-new: ["TypeError: load() missing 1 required positional argument: 'Loader'"]
python-module-missing: ["ImportError: No module named yaml", "error: invalid command 'bdist_wheel'"]
python-too-old: ["ERROR: Package 'torch' requires a different Python: 3.6.9 not in '>=3.8'"]
armv7-xnnpack-dotprod: ["/tmp/c.s:62: Error: selected processor does not support \u2018vsdot.s8 q8,q11,d7[0]\u2019 in Thumb mode"]
gcc-neon-intrinsic-missing: ["v.h:9:7: error: 'vld1q_f32_x2' was not declared in this scope; did you mean 'vld1q_f32'?"]
cpu-flags-unsupported:
  - "cc1: error: invalid feature modifier \u2018bf16\u2019 in \u2018-march=armv8.2-a+bf16\u2019"
  - "c++: error: unrecognized command-line option \u2018-mfpu=neon\u2019"
compiler-too-old:
  - "CMake Error at CMakeLists.txt:50 (message):\n  GCC-9.3 or newer is required to compile PyTorch, but found 7.5.0"
  - "c++: error: unrecognized command line option \u2018-std=c++20\u2019; did you mean \u2018-std=c++2a\u2019?"
  - "a.cpp:3:10: fatal error: filesystem: No such file or directory"
compiler-too-new:
  - "a.h:9:3: error: \u2018uint8_t\u2019 does not name a type"
  - "a.cc:9:3: error: \u2018x\u2019 may be used uninitialized [-Werror=maybe-uninitialized]\ncc1plus: some warnings being treated as errors"
compiler-crash:
  - "a.cpp:9:1: internal compiler error: in expand_insn, at optabs.cc:8185"
  - "c++: internal compiler error: Segmentation fault signal terminated program cc1plus"
  - "/usr/bin/ld.gold: internal error in relocate, at ../../gold/aarch64.cc:7"
compiler-broken:
  - "CMake Error at CMakeTestCCompiler.cmake:6 (message):\n  The C compiler\n  is not able to compile a simple test program.\n  ld: cannot find -lc"
header-missing: ["fatal error: impl.cc: No such file or directory", "a.c:1:10: fatal error: jpeglib.h: No such file or directory"]
armv7-libatomic: ["ld.gold: error: undefined reference to '__atomic_load_8'", "ImportError: /v/_C.so: undefined symbol: __atomic_fetch_add_8"]
library-missing: ["/usr/bin/ld.gold: error: cannot find -lopenblas"]
link-too-large: ["a.cpp:(.text+0x1c): relocation truncated to fit: R_AARCH64_CALL26 against `f'\ncollect2: error: ld returned 1 exit status"]
corrupt-object:
  - "a.o: file not recognized: File format not recognized\ncollect2: error: ld returned 1 exit status"
  - "/usr/bin/ld.gold: error: a.cpp.o: file is empty"
  - "lib/libc10.a: error adding symbols: malformed archive"
  - "ImportError: /v/torch/lib/libtorch_cpu.so: file too short"
nvcc-host-compiler:
  - "host_config.h:119:2: error: #error -- unsupported GNU version! gcc versions later than 6 are not supported!"
  - "CMake Error at C.cmake:7 (message):\n  Compiling the CUDA compiler identification source file failed.\n  #error -- unsupported clang version!"
nvcc-architecture: ["nvcc fatal   : Unsupported gpu architecture 'compute_87'", "ValueError: Unknown CUDA arch (8.7) or GPU not supported"]
cuda-toolkit-missing:
  - "CMake Error at cuda.cmake:47 (enable_language):\n  No CMAKE_CUDA_COMPILER could be found."
  - "error: [Errno 2] No such file or directory: '/usr/local/cuda/bin/nvcc'"
  - "a.h:3:10: fatal error: cudnn.h: No such file or directory"
cuda-version-unsupported: ["CMake Error at cuda.cmake:70 (message):\n  PyTorch requires CUDA 11.0 or above."]
cublas-not-found:
  - "CMake Error: The following variables are used in this project, but they are set to NOTFOUND.\nCUDA_cublas_LIBRARY (ADVANCED)"
nccl-on-tegra: ["nvlink error   : entry function '_Z9ncclKernel' with max regcount of 80 calls function 'f' with regcount of 96"]
jetpack-mismatch:
  - "ImportError: libcudnn.so.8: cannot open shared object file: No such file or directory"
  - "ValueError: libcublas.so.*[0-9] not found in the system path ['/v']"
missing-libcudss: ["ImportError: libcusparseLt.so.0: cannot open shared object file: No such file or directory"]
cpu-torch-installed:
  - "AssertionError: Torch not compiled with CUDA enabled"
  - "The self-test failed: cuda: torch sees no GPU; the login user must be in the group that owns it"
gpu-unavailable: ["NvRmMemInitNvmap failed with Permission denied\n>>> torch.cuda.is_available()\nFalse"]
cuda-arch-missing:
  - "RuntimeError: cuda runtime error (8) : invalid device function"
  - "/v/cuda.py:1: UserWarning:\nOrin with CUDA capability sm_87 is not compatible with the current PyTorch installation."
cuda-launch-resources: ["RuntimeError: CUDA error: too many resources requested for launch"]
gpu-out-of-memory: ["torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB"]
userland-32-on-64: ["OSError: /v/libtorch.so: wrong ELF class: ELFCLASS64"]
wheel-tag-mismatch:
  - "torch-1.1.0-cp37-cp37m-linux_armv7l.whl is not a supported wheel on this platform."
  - "ImportError: /v/libtorch_python.so: undefined symbol: PyObject_GC_IsTracked"
corrupt-download:
  - "dpkg-deb (subprocess): decompressing archive member: lzma error\ndpkg: error processing archive a.deb (--unpack):"
  - "zipfile.BadZipFile: File is not a zip file"
  - "ERROR: Wheel 'torch' located at /tmp/torch-2.6.0-cp311-cp311-linux_aarch64.whl is invalid."
  - "torch.whl was damaged on its way to the board. Check its storage, and run again."
externally-managed: ["error: externally-managed-environment"]
pip-no-distribution: ["ERROR: Could not find a version that satisfies the requirement torch (from versions: none)"]
pip-conflict: ["ERROR: Cannot install a and b because these package versions have conflicting dependencies."]
dependency-too-new-for-python:
  - "  File \"/v/lib/python3.5/site-packages/a.py\", line 3\n    x: int = 0\nSyntaxError: invalid syntax"
  - "RuntimeError: Python version >= 3.8 required."
dependency-too-new: ["ImportError: cannot import name 'PILLOW_VERSION' from 'PIL'", "AttributeError: module 'numpy' has no attribute 'float'."]
missing-libopenblas:
  - "The self-test failed: import: ImportError('libopenblas.so.0: cannot open shared object file: No such file or directory')"
  - "Original error was: libf77blas.so.3: cannot open shared object file: No such file or directory"
missing-library: ["OSError: libmpi_cxx.so.40: cannot open shared object file: No such file or directory"]
glibc-too-old: ["ImportError: /usr/lib/libstdc++.so.6: version \u2018GLIBCXX_3.4.30\u2019 not found (required by /v/_C.so)"]
libgomp-static-tls: ["ImportError: dlopen: cannot load any more object with static TLS"]
page-size-16k: ["ImportError: /v/_C.so: ELF load command alignment not page-aligned"]
sigill-numpy-openblas: ["+ python3 -c 'import numpy'\nIllegal instruction", "The self-test died in import: Illegal instruction."]
illegal-instruction: ["The self-test died in matmul: Illegal instruction.", "Command '['protoc']' died with <Signals.SIGILL: 4>."]
crash: ["The self-test died in convolution: Segmentation fault."]
numpy-2-abi:
  - "ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject"
  - "/v/t.py:20: UserWarning: Failed to initialize NumPy: _ARRAY_API not found\nRuntimeError: Numpy is not available"
built-without-numpy: ["The self-test failed: numpy: RuntimeError('Numpy is not available')"]
import-from-source-dir: ["ImportError: Failed to load PyTorch C extensions:", "ImportError: No module named _C"]
torchvision-nms-missing:
  - "  File \"/v/torchvision/ops/boxes.py\", line 43\nAttributeError: module 'torch.jit' has no attribute '_script_if_tracing'"
  - "RuntimeError: Couldn't load custom C++ ops. This can happen if your PyTorch and torchvision versions are incompatible"
  - "NotImplementedError: Could not run 'torchvision::nms' with arguments from the 'CUDA' backend."
  - "OSError: /v/torchaudio/lib/libtorchaudio.so: undefined symbol: _ZN2at4_ops5zeros4callE"
torchvision-codec-missing: ["RuntimeError: decode_jpeg: torchvision not compiled with libjpeg support"]
symbol-missing: ["ImportError: /v/torch/lib/libtorch_cpu.so: undefined symbol: GOMP_parallel"]
gcc-neon-miscompile: ["The self-test failed: elementwise: exp gave 0.0 at 0, not 0.0235"]
wrong-results: ["The self-test failed: elementwise: sum gave 26.125 at 0, not 25.125"]
wrong-version: ["The self-test failed: import: torch is 1.0, not 2.6.0"]
self-test-hung: ["The self-test hung, and was stopped after 1800 seconds."]
unknown:
  - "Performing C++ SOURCE FILE Test HAS_AVX failed with the following output:\nc++: error: unrecognized option '-mavx2'\nfatal error: cpuid.h: No such file"
  - "W: Download is performed unsandboxed as root as file 'x' couldn't be accessed by user '_apt'. (13: Permission denied)"
  - "Waiting for cache lock: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 7\nSetting up git (1:2.39.5) ..."
  - ""
  - "throttled=0x0"
  - "-- Performing Test HAS_SVE - Failed\n-- Could NOT find CUDA (missing: CUDA_NVCC_EXECUTABLE)\n-- Looking for pthread_create - not found"
  - "Exception ignored in: <function remove>\n  File \"/usr/lib/python3.5/weakref.py\", line 117\nTypeError: 'NoneType' object is not callable"
  - "CMake Warning at cuda.cmake:31 (message):\n  Could not find CUDA.  Turning it off.\nCMake Error at a:1 (foo):\n  Unknown CMake command"
  - "CMake Deprecation Warning at a:1 (cmake_minimum_required):\n  Compatibility with CMake < 3.5 will be removed from a future version"
  - "/tmp/CMakeTmp/CheckIncludeFile.c:1:10: fatal error: numa.h: No such file or directory\n/usr/bin/ld: cannot find -lpthreads"
  - "[7/9] Building CXX object out_of_memory_error.cpp.o\na.cpp:9:3: warning: unused: Illegal instruction\n    9 | f(\"No space left on device\");"
  - "/v/a.py:2: RuntimeWarning: numpy.dtype size changed, may indicate binary incompatibility."
  - "a.cpp:9:3: error: expected \u2018;\u2019 before \u2018}\u2019 token\nninja: build stopped: subcommand failed."
  - "WARNING: Retrying after 'Read timed out.'\nCollecting six\nSuccessfully installed six-1.17.0"
  - "fatal: early EOF\nFailed to clone 'a'. Retry scheduled\nCloning into 'a'...\nSubmodule path 'a': checked out '0a1b'"
  - "c++: fatal error: Killed signal terminated program cc1plus\nretrying a.cpp alone\n[2/9] Building CXX object a.o\nb.cpp:1:1: error: no"
  - "W: Failed to fetch http://apt.example/InRelease  Could not resolve 'apt.example'\nKeyError: 'version'"
