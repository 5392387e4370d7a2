"""Train real Stanza models, laid out as Stanza's own download site is."""

import hashlib
import json
from pathlib import Path

from stanza._version import __resources_version__
from stanza.models import lemmatizer, mwt_expander, ner_tagger, parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

from tests.support.trees import tree

# Words that start with "+" are the second half of a multi-word token.
SENTENCES = [
    "Maria/NNP/3/nsubj/PERSON Ortiz/NNP/1/flat/PERSON sold=sell/VBD/0/root the/DT/5/det "
    "mill/NN/3/obj ././3/punct",
    "The/DT/2/det firm/NN/5/nsubj did=do/VBD/5/aux +n't=not/RB/5/advmod sell/VB/0/root "
    "the/DT/7/det drug/NN/5/obj ././5/punct",
    "The/DT/2/det firm/NN/3/nsubj makes=make/VBZ/0/root a/DT/5/det drug/NN/3/obj ././3/punct",
    "The/DT/2/det sale/NN/3/nsubj hurt/VBD/0/root Acme/NNP/3/obj/ORG ././3/punct",
    "The/DT/2/det firm/NN/3/nsubj sold=sell/VBD/0/root a/DT/5/det drug/NN/3/obj ././3/punct",
]


def build_treebank():
    """The sentences as CoNLL-U, each several times over, with entities in the last column."""
    blocks = []
    for sentence in SENTENCES:
        words = tree(sentence).to_dicts()
        lines = []
        for n, word in enumerate(words, start=1):
            next_form = words[n]["form"] if n < len(words) else ""
            if next_form.startswith("+"):
                lines.append(f"{n}-{n + 1}\t{word['form']}{next_form[1:]}" + "\t_" * 8)
            head = 0 if word["deprel"] == "root" else word["head"] + 1
            misc = f"NER={word['entity']}" if word["entity"] else "_"
            tags = [word["lemma"], word["upos"], word["xpos"], "_", str(head), word["deprel"]]
            lines.append("\t".join([str(n), word["form"].lstrip("+"), *tags, "_", misc]))
        text = " ".join(w["form"] for w in words).replace(" +", "").replace(" .", ".")
        blocks.append("\n".join([f"# text = {text}", *lines]))
    return "\n\n".join(blocks * 8) + "\n\n"


def train_models(conllu, site, steps=120, width=32):
    """Write the models under `site/en/`, with the index that lists them."""
    data = Path(site, "data")
    data.mkdir(parents=True)
    gold, text, labels, mwt, ner = (data / n for n in ("a.conllu", "a.txt", "a.lab", "m", "n.json"))
    gold.write_text(conllu)
    blocks = [block.split("\n") for block in conllu.strip().split("\n\n")]
    texts = [line[9:] for block in blocks for line in block if line.startswith("# text = ")]
    text.write_text(
        "\n\n".join(" ".join(texts[n : n + 3]) for n in range(0, len(texts), 3)) + "\n\n"
    )
    ner.write_text(json.dumps([_build_entity_tags(block) for block in blocks]))
    prepare_tokenizer_data.main(list(map(str, [text, gold, "-o", labels, "-m", mwt])))

    files = f"--train_file {gold} --eval_file {gold} --output_file {data}/out.conllu"
    network = f"--no_pretrain --hidden_dim {width} --num_layers 1 --max_steps {steps}"
    network += f" --eval_interval {steps} --optim adam --lr 0.01 --dropout 0.1 --word_dropout 0.05"
    biaffine = (
        f"{files} {network} --no_char --lang en --deep_biaff_hidden_dim {width} --word_cutoff 1"
    )
    trainers = {
        "tokenize": (
            tokenizer,
            f"--txt_file {text} --label_file {labels} --dev_txt_file {text}"
            f" --dev_label_file {labels}"
            f" --mwt_json_file {mwt} --conll_file {data}/out.conllu --lang en --lr0 0.01"
            f" --steps {steps} --eval_steps {steps} --hidden_dim 32 --unit_dropout 0.05",
        ),
        "mwt": (mwt_expander, f"{files} --gold_file {gold} --lang en --dict_only"),
        "pos": (tagger, f"{biaffine} --batch_size 40 --no_second_optim"),
        "lemma": (lemmatizer, f"{files} --dict_only"),
        "depparse": (parser, f"{biaffine} --batch_size 400 --no_second_optim --no_checkpoint"),
        "ner": (
            ner_tagger,
            f"--train_file {ner} --eval_file {ner} {network} --char_hidden_dim 16",
        ),
    }
    english = {"lang_name": "English", "packages": {"default": dict.fromkeys(trainers, "tiny")}}
    for name, (trainer, options) in trainers.items():
        model_directory = Path(site, "en", name)
        saving = [
            "--save_dir",
            str(model_directory),
            "--save_name",
            "tiny.pt",
            "--shorthand",
            "en_tiny",
        ]
        trainer.main([*options.split(), *saving, "--cpu"])
        english[name] = {
            "tiny": {"md5": hashlib.md5((model_directory / "tiny.pt").read_bytes()).hexdigest()}
        }
    for name in ("resources.json", f"resources_{__resources_version__}.json"):
        Path(site, name).write_text(json.dumps({"en": english}))


def _build_entity_tags(block):
    words, previous_type = [], None
    for word in (line.split("\t") for line in block):
        if word[0].isdecimal():
            entity_type = word[9].partition("NER=")[2] or None
            tag = (
                f"{'I' if entity_type == previous_type else 'B'}-{entity_type}"
                if entity_type
                else "O"
            )
            words.append({"text": word[1], "ner": tag})
            previous_type = entity_type
    return words
