"""The encoder and the entailment model, against direct calls of the same models."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
import torch
from transformers import (
    AutoModel,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    DebertaV2Config,
)

from implied.acceleration.deberta import accelerate_attention
from implied.download import hub
from implied.download.cache import get_default_cache
from implied.download.model_files import check_required_files
from implied.errors import ImpliedError
from implied.models.encoder import pretrained
from implied.models.encoder.encodings import encode_instances
from implied.models.encoder.entailment import EntailmentScorer
from implied.models.encoder.pretrained import PretrainedModel
from implied.models.encoder.word_encoder import WordEncoder
from tests.support.pretrained import save_tiny_model
from tests.support.trees import tree


@pytest.fixture(autouse=True)
def use_float32(monkeypatch):
    monkeypatch.setattr(pretrained, "select_dtype", lambda gpu: torch.float32)


def encode(encoder, words, links):
    tokens = tree(" ".join(f"{word}/NN/0/root" for word in words))
    instances = pl.DataFrame(links, ["predicate_token", "argument_token"], orient="row")
    instances = instances.cast(pl.Int32).with_columns(doc=tokens["doc"][0:1].item())
    instances = instances.cast({"doc": pl.UInt64})
    actual = encode_instances(instances, tokens, lambda r: r.select("key").hstack(encoder(r)))
    return actual[0]["vector"].to_numpy(), actual[1]["attention"].to_numpy()


def score_pairs(scorer, *nli_pairs):
    return scorer(pl.DataFrame(nli_pairs, ["premise", "claim"], orient="row"))


def test_encodings_equal_the_models_states_and_attention(tiny_model):
    vectors, attention = encode(
        WordEncoder(PretrainedModel(tiny_model)), ["ab", "c", "def"], [(2, 0)]
    )
    model = AutoModel.from_pretrained(tiny_model, attn_implementation="eager")
    inputs = AutoTokenizer.from_pretrained(tiny_model)("ab c def", return_tensors="pt")
    with torch.no_grad():
        output = model(**inputs, output_attentions=True)
    first, last = slice(1, 3), slice(4, 7)  # a token a letter, after [CLS]
    assert vectors[1] == pytest.approx(output.last_hidden_state[0, last].mean(0).numpy(), abs=5e-3)
    weights = torch.cat(output.attentions, dim=1)[0]
    both = [weights[:, one, other].sum(2).mean(1) for one, other in [(last, first), (first, last)]]
    assert attention[0] == pytest.approx((torch.cat(both) + 1e-4).log().numpy(), abs=5e-3)


def test_a_long_text_is_read_to_its_end_once_however_many_candidates(tiny_model):
    encoder, words = WordEncoder(PretrainedModel(tiny_model)), ["abcd"] * 200
    read = []
    encoder._pretrained.model.base_model.register_forward_hook(
        lambda model, inputs, output: read.append(len(output.last_hidden_state))
    )
    neighbours = [(word, word + 1) for word in range(199)]
    vectors, attention = encode(encoder, words, neighbours)
    windows, floor = sum(read), np.float16(np.log(1e-4))
    assert windows == 19  # 800 tokens, in windows of 62 that move on by 41
    assert np.abs(vectors).sum(axis=1).all()
    assert (attention > floor).any(axis=1).all()

    more, far = encode(encoder, words, [*neighbours, *((0, word) for word in range(2, 200))])
    assert sum(read) == 2 * windows
    assert (more == vectors).all()
    assert (far[198] == floor).all()  # the first word and the last share no window


def test_nli_scores_equal_the_models_log_odds(tiny_model):
    model = AutoModelForSequenceClassification.from_pretrained(tiny_model)
    inputs = AutoTokenizer.from_pretrained(tiny_model)("It fell.", "It sank.", return_tensors="pt")
    contradiction, entailment, _ = model(**inputs).logits[0].softmax(0).logit().tolist()
    actual = score_pairs(
        EntailmentScorer(PretrainedModel(tiny_model)),
        ("A longer premise.", "No."),
        ("It fell.", "It sank."),
    )
    assert actual.row(1) == pytest.approx((entailment, contradiction), abs=1e-4)


def test_a_long_premise_and_a_long_claim_are_read_whole(tiny_model):
    """The stand-in model entails a claim unless it has a Z and the premise has none."""
    scorer = EntailmentScorer(PretrainedModel(tiny_model))
    z, separator = scorer._pretrained.tokenizer.convert_tokens_to_ids(["Z", "[SEP]"])

    def model(input_ids, **_):
        assert input_ids.shape[1] <= 64
        in_hypothesis = (input_ids == separator).cumsum(1) > 0
        needs, has = (((input_ids == z) & part).any(1) for part in (in_hypothesis, ~in_hypothesis))
        return SimpleNamespace(logits=torch.eye(3)[(has | ~needs).long()] * 9)

    scorer._pretrained.model, long = model, "a " * 300
    actual = score_pairs(
        scorer, (long + "Z", "Z"), (long, "Z"), ("a", long + "Z"), (long + "Z", long + "Z")
    )
    assert (actual["entailment"] > 0).to_list() == [True, False, False, True]


@pytest.mark.parametrize("buckets", [8, -1])
def test_tuned_deberta_equals_the_stock_model(buckets):
    torch.manual_seed(0)
    config = DebertaV2Config(
        **{"vocab_size": 50, "hidden_size": 16, "pooler_hidden_size": 16, "intermediate_size": 16},
        **{"num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.5},
        **{"relative_attention": True, "position_buckets": buckets, "max_relative_positions": 20},
        **{"share_att_key": True, "pos_att_type": ["p2c", "c2p"], "norm_rel_ebd": "layer_norm"},
    )
    model = AutoModelForSequenceClassification.from_config(config).eval()
    mask = (torch.arange(30) < torch.tensor([[30], [21], [4]])).long()
    inputs = {"input_ids": torch.randint(50, (3, 30)), "attention_mask": mask}

    @torch.inference_mode()
    def outputs():
        read = model.base_model(**inputs, output_attentions=True)
        weights = torch.cat(read.attentions, dim=1).transpose(1, 2)
        return model(**inputs).logits, read.last_hidden_state[mask == 1], weights[mask == 1]

    stock, attention = outputs(), model.deberta.encoder.layer[0].attention.self
    accelerate_attention(model)
    assert model.deberta.encoder.layer[0].attention.self is not attention
    torch.testing.assert_close(outputs(), stock, atol=1e-4, rtol=1e-4)


def test_model_without_nli_labels_or_safetensors_is_an_error(tmp_path):
    with pytest.raises(ImpliedError, match="has the labels yes, no"):
        EntailmentScorer(PretrainedModel(save_tiny_model(tmp_path, labels=["yes", "no"])))
    (tmp_path / "model.safetensors").rename(tmp_path / "pytorch_model.bin")
    with pytest.raises(ImpliedError, match=r"weights as \.safetensors"):
        check_required_files(tmp_path)


def test_the_small_model_from_the_hub():
    """A 290 MB download, kept in the user's cache."""
    scorer = EntailmentScorer(
        PretrainedModel(hub.fetch_model(hub.SIZES["small"], get_default_cache()))
    )
    text = "The weather stayed dry. " * 150 + "The bank sold the mill."
    actual = score_pairs(
        scorer, (text, "Someone sold the mill."), (text[-23:], "The bank kept the mill.")
    )
    assert actual["entailment"][0] > 0 > actual["entailment"][1]
    assert actual["contradiction"][1] > 0


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
def test_a_gpu_gives_the_processors_results(tiny_model):
    outputs = [
        [
            *encode(WordEncoder(PretrainedModel(tiny_model, gpu)), ["ab", "c"], [(1, 0)]),
            score_pairs(EntailmentScorer(PretrainedModel(tiny_model, gpu)), ("a", "b")),
        ]
        for gpu in (False, True)
    ]
    for on_cpu, on_gpu in zip(*outputs, strict=True):
        assert np.asarray(on_gpu) == pytest.approx(np.asarray(on_cpu), abs=0.02)
