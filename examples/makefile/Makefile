# From CUDA to a cubin: clang writes unoptimised IR, ptxc writes PTX, and ptxas assembles it.
CLANG ?= clang
PTXC ?= ptxc
GPU ?= sm_80

all: sigmoid.cubin

%.ll: %.cu
	$(CLANG) -O3 -Xclang -disable-llvm-passes --cuda-device-only --cuda-gpu-arch=$(GPU) \
		-nocudainc -nocudalib -S -emit-llvm $< -o $@

# ptxc finds libdevice, and lists it in the dependency file.
%.ptx: %.ll
	$(PTXC) --arch $(GPU) -MD -MP $< -o $@

%.cubin: %.ptx
	ptxas -arch=$(GPU) $< -o $@

-include $(wildcard *.d)
.SECONDARY:
