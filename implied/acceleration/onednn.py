"""Tune oneDNN, the library of CPU kernels inside PyTorch."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

lazy import torch

lazy from implied.acceleration.versions import has_checked_versions


def limit_kernel_caches() -> None:
    """Limit PyTorch's and oneDNN's kernel caches, whose default 1,024 entries take a gigabyte.

    Both read their size on first use. This sets environment variables, so only the command and the
    workflow's jobs call it.
    """
    for name in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(name, "16")


@contextmanager
def use_single_thread() -> Iterator[None]:
    """Run PyTorch on one thread in the block, then restore the thread count."""
    thread_count = torch.get_num_threads()
    try:
        torch.set_num_threads(1)
        yield
    finally:
        torch.set_num_threads(thread_count)


@contextmanager
def use_onednn_matmul() -> Iterator[None]:
    """Multiply float32 matrices with oneDNN: MKL has half its speed on AMD's AVX-512 processors.

    Only `fp32_precision = "bf16"` routes products to oneDNN. It reduces precision only on
    processors with AMX, so it is not set there, nor on an unchecked version of PyTorch.
    """
    if not has_checked_versions("torch"):
        yield
        return
    capabilities = torch.cpu.get_capabilities()
    matmul: Any = torch.backends.mkldnn.matmul  # type: ignore[attr-defined]
    previous_precision = matmul.fp32_precision
    if capabilities.get("avx512_bf16") and not capabilities.get("amx_bf16"):
        matmul.fp32_precision = "bf16"
    try:
        yield
    finally:
        matmul.fp32_precision = previous_precision
