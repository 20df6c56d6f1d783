"""Times PyTorch on a GPU, on the operands and by the method of shoal_fusion's softmax."""

import statistics
import time
from collections.abc import Callable

import torch

ENTRIES = 2**27
BURST = 16
TRIALS = 9
TYPES = {"f32": torch.float32, "f64": torch.float64, "bf16": torch.bfloat16}


def report(name: str, moved_bytes: int, call: Callable[[], object]) -> None:
    call()
    seconds = []
    for _ in range(TRIALS):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(BURST):
            call()
        torch.cuda.synchronize()
        seconds.append((time.perf_counter() - start) / BURST)
    median = statistics.median(seconds)
    print(f"{name:32} {1e6 * median:10.0f} us {1e-9 * moved_bytes / median:8.0f} GB/s")


def time_length(type_name: str, length: int) -> None:
    x = (8 * torch.rand(ENTRIES // length, length, device="cuda") - 4).to(TYPES[type_name])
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


def main() -> None:
    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}")
    for type_name in TYPES:
        for length in (64, 1024, 32768, 131072):
            time_length(type_name, length)


if __name__ == "__main__":
    main()
