"""Load a pretrained model, and run it on batches of token ids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from logging import ERROR
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    logging,
)

from implied.acceleration.deberta import accelerate_attention
from implied.errors import ImpliedError

Inputs = dict[str, list[int]]  # one sequence, as the tokenizer gives it

_MAX_LENGTH = 512
_PADDING_MULTIPLE = 8


def select_dtype(gpu: bool) -> torch.dtype:
    """Select bfloat16 if the device has it: it is twice as fast there, and slow elsewhere."""
    if gpu:
        has_bfloat16 = torch.cuda.is_available() and torch.cuda.is_bf16_supported(False)
    else:
        capabilities = torch.cpu.get_capabilities()
        has_bfloat16 = bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
    return torch.bfloat16 if has_bfloat16 else torch.float32


@contextmanager
def silence_transformers() -> Iterator[None]:
    """Hide Transformers' warnings and progress bars in the block, then restore its settings."""
    logger = logging.get_logger()
    level = logger.level
    empty_tqdm: Any = logging.EmptyTqdm
    hook = logging.set_tqdm_hook(lambda _factory, args, kwargs: empty_tqdm(*args, **kwargs))
    try:
        logger.setLevel(ERROR)
        yield
    finally:
        logger.setLevel(level)
        logging.set_tqdm_hook(hook)


@silence_transformers()
def load_tokenizer(directory: Path) -> tuple[Any, int]:
    """Return the tokenizer of the model in `directory`, and the maximum length of an input."""
    tokenizer: Any = AutoTokenizer.from_pretrained(directory, trust_remote_code=False)
    config = AutoConfig.from_pretrained(directory, trust_remote_code=False)
    positions = getattr(config, "max_position_embeddings", _MAX_LENGTH)
    return tokenizer, min(_MAX_LENGTH, tokenizer.model_max_length, positions)


class PretrainedModel:
    """A Transformers model in evaluation mode, with its tokenizer and lower-case `labels`."""

    @silence_transformers()
    @torch.random.fork_rng(devices=[])  # weights that the checkpoint lacks are drawn at random
    def __init__(self, directory: Path, gpu: bool = False, for_inference: bool = True) -> None:
        """An entailment model is loaded with its classifier, so one copy serves both uses.

        Unless `for_inference`, the model is in float32 and unaccelerated, so it can be trained.
        """
        if gpu and not torch.cuda.is_available():
            raise ImpliedError("The job was given a GPU, but PyTorch sees none.")
        self.directory = directory
        self.device = torch.device("cuda" if gpu else "cpu")
        self._batch_token_count = 16_384 if gpu else 1024  # tokens; more would exceed a CPU's cache
        try:
            self.tokenizer, self.max_length = load_tokenizer(directory)
            config = AutoConfig.from_pretrained(directory, trust_remote_code=False)
            names = config.id2label
            self.labels = [str(names[index]).lower() for index in range(len(names))]
            model_type = (
                AutoModelForSequenceClassification if "entailment" in self.labels else AutoModel
            )
            model = model_type.from_pretrained(
                directory,
                dtype=select_dtype(gpu) if for_inference else torch.float32,
                use_safetensors=True,
                trust_remote_code=False,
                attn_implementation="eager",  # no other returns attention weights
            )
        except (OSError, ValueError) as error:
            raise ImpliedError(f"The model in {directory} does not load: {error}") from error
        self.model = model.to(self.device).eval()
        if for_inference:
            self.prepare_inference()

    def prepare_inference(self) -> None:
        """Convert the model to the device's fastest type, and accelerate it for inference."""
        accelerate_attention(self.model.to(select_dtype(self.device.type == "cuda")))

    def make_batches(self, sequences: Sequence[Inputs]) -> Iterator[tuple[list[int], int]]:
        """Yield each batch's indices into `sequences`, and the length to pad them to.

        A sequence's padding depends on its own length alone, so others cannot change its result.
        """
        by_length: dict[int, list[int]] = defaultdict(list)
        for index, sequence in enumerate(sequences):
            length = -(-len(sequence["input_ids"]) // _PADDING_MULTIPLE) * _PADDING_MULTIPLE
            by_length[min(length, self.max_length)].append(index)
        for length, indices in sorted(by_length.items()):
            size = max(1, self._batch_token_count // length)
            for start in range(0, len(indices), size):
                yield indices[start : start + size], length

    def run_batches(
        self, sequences: Sequence[Inputs], network: Any, **options: bool
    ) -> Iterator[tuple[list[int], Any]]:
        """Yield each batch's indices into `sequences`, and the output of the module `network`."""
        for batch, length in self.make_batches(sequences):
            padded = self.tokenizer.pad(
                [sequences[index] for index in batch],
                padding="max_length",
                max_length=length,
                padding_side="right",
                return_tensors="pt",
            )
            with torch.inference_mode():
                output = network(**padded.to(self.device), **options)
            yield batch, output
