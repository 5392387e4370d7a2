"""Let Stanza read its own checkpoints.

Stanza saves in PyTorch's pre-zip format, and loads with `weights_only=True`, which PyTorch 2.16
refuses for that format. Such a file is read here by an unpickler that builds only tensors and
containers, so that it still cannot name arbitrary code.
"""

import pickle
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import torch

_ALLOWED_GLOBALS = frozendict(
    {
        "__builtin__": {"set", "frozenset", "bytearray", "complex"},
        "_codecs": {"encode"},
        "collections": {"OrderedDict", "Counter"},
        "torch": {"Size", "device"},
        "torch._utils": {"_rebuild_tensor_v2", "_rebuild_parameter"},
    }
)


class _RestrictedUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name not in _ALLOWED_GLOBALS.get(module, ()):
            raise pickle.UnpicklingError(f"a checkpoint names {module}.{name}, which is not data")
        return super().find_class(module, name)


_RESTRICTED_PICKLE = SimpleNamespace(
    __name__=__name__,
    Unpickler=_RestrictedUnpickler,
    load=lambda file, **options: _RestrictedUnpickler(file, **options).load(),
)


@contextmanager
def allow_legacy_checkpoints() -> Iterator[None]:
    """In the block, `torch.load(path, weights_only=True)` also reads the pre-zip format."""
    stock_load = torch.load

    def load_checkpoint(path: Any, *arguments: Any, **options: Any) -> Any:
        if options.get("weights_only") and not zipfile.is_zipfile(path):
            options |= {"weights_only": False, "pickle_module": _RESTRICTED_PICKLE}
        return stock_load(path, *arguments, **options)

    try:
        torch.load = load_checkpoint  # type: ignore[assignment]
        yield
    finally:
        torch.load = stock_load
