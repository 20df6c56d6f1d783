"""Times PyTorch on a GPU, on shoal_fusion's operands and in its bursts. It gives medians."""

import statistics
import time
from collections.abc import Callable

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

ENTRIES = 2**27
TRIALS = 9
TYPES = {"f32": torch.float32, "f64": torch.float64, "bf16": torch.bfloat16}
HEADS = ((16384, 64, 64), (4096, 256, 64), (256, 1024, 128), (64, 4096, 128))
ATTENTION_KERNELS = (
    ("cudnn", "bf16", SDPBackend.CUDNN_ATTENTION),
    ("flash2", "bf16", SDPBackend.FLASH_ATTENTION),
    ("efficient", "f32", SDPBackend.EFFICIENT_ATTENTION),
)


def uniform(type_name: str, *shape: int) -> torch.Tensor:
    return (2 * torch.rand(*shape, device="cuda") - 1).to(TYPES[type_name])


def report(name: str, moved_bytes: int, call: Callable[[], object], burst: int = 16) -> None:
    call()
    seconds = []
    for _ in range(TRIALS):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(burst):
            call()
        torch.cuda.synchronize()
        seconds.append((time.perf_counter() - start) / burst)
    median = statistics.median(seconds)
    print(f"{name:40} {1e6 * median:10.0f} us {1e-9 * moved_bytes / median:8.0f} GB/s")


def time_softmax(type_name: str, length: int) -> None:
    x = 4 * uniform(type_name, ENTRIES // length, length)
    y = torch.softmax(x, -1)
    size = ENTRIES * x.element_size()
    cell = f"{type_name}/{length}"
    report(f"softmax/{cell}", 2 * size, lambda: torch.softmax(x, -1))
    report(f"log_softmax/{cell}", 2 * size, lambda: torch.log_softmax(x, -1))
    report(f"softmax_backward/{cell}", 3 * size,
           lambda: torch._softmax_backward_data(x, y, -1, x.dtype))
    if length <= 1024:
        columns = x.view(length, -1)
        report(f"softmax_axis_0/{cell}", 2 * size, lambda: torch.softmax(columns, 0))


def time_gemm(n: int) -> None:
    """torch.bmm calls cuBLAS's strided batched gemm."""
    a, b, c = (uniform("bf16", ENTRIES // 2 // n**2, n, n) for _ in range(3))
    report(f"gemm/bf16/{n}", 3 * c.nbytes, lambda: torch.bmm(a, b, out=c))


def time_attention(kernel: str, type_name: str, heads: int, length: int, size: int) -> None:
    shape = (heads // 16, 16, length, size)
    inputs = [uniform(type_name, *shape).requires_grad_() for _ in range(3)]
    d_o = uniform(type_name, *shape)
    attend = torch.nn.functional.scaled_dot_product_attention
    o = attend(*inputs)
    cell = f"{type_name}/{length}/{kernel}"
    report(f"attention/{cell}", 4 * o.nbytes, lambda: attend(*inputs), burst=8)
    report(f"attention_backward/{cell}", 8 * o.nbytes,
           lambda: torch.autograd.grad(o, inputs, d_o, retain_graph=True), burst=8)


def main() -> None:
    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}")
    for type_name in TYPES:
        for length in (64, 1024, 32768, 131072):
            time_softmax(type_name, length)
    for n in (16, 32, 64, 128):
        time_gemm(n)
    for kernel, type_name, backend in ATTENTION_KERNELS:
        with sdpa_kernel(backend):
            for heads in HEADS:
                time_attention(kernel, type_name, *heads)


if __name__ == "__main__":
    main()
