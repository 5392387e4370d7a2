"""Features 1, 2, 7 and 12 over as many relations as RCV1 has."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.speed.context import BenchmarkContext, run_snakemake
from benchmarks.speed.measurement import Comparison, measure_function, record_lap
from implied.features.counts.counting import (
    RELATION_KEY,
    count_unigrams,
    sum_counts,
    write_postings,
)
from implied.features.counts.statistics import CorpusStatistics
from implied.features.evidence import Evidence
from implied.features.sets import PAPER
from implied.features.table import compute_feature_table
from implied.files.parquet import read_parquet, scan_parquet

_DOCUMENTS = 806_000
_RELATIONS_PER_DOCUMENT = 56
_SHARDS = 32
_TEXTS = 5_000
_INSTANCES = 100_000
_FEATURES = [PAPER[number - 1] for number in (1, 2, 7, 12)]


def benchmark_counts(context: BenchmarkContext) -> Iterator[Comparison]:
    directory = context.scratch_directory
    measure_function(_generate_relations, directory)
    baseline, counting, measured = (
        measure_function(side, directory)
        for side in (_compute_baseline_features, _count_relations, _compute_features)
    )
    is_equal = np.allclose(baseline.value, measured.value, equal_nan=True)
    relation_count = _DOCUMENTS * _RELATIONS_PER_DOCUMENT
    work = f"features for {_INSTANCES:,} instances on {relation_count:,} relations"
    check = f"same: {is_equal}; the baseline counts for {baseline.laps[0]:.0f} s of its time"
    yield Comparison(
        work, baseline, measured, min_speedup=15, megabytes=2_000, check=check, agrees=is_equal
    )
    memory = max(measured.megabytes or 0, counting.megabytes or 0)
    both = measured._replace(seconds=measured.seconds + counting.seconds, megabytes=memory)
    yield Comparison("the same, with counting", baseline, both, min_speedup=8, megabytes=2_000)


def _generate_relations(directory: Path) -> None:
    """Six in ten relations are Reuters' own, three mix its words, and one has a rare argument."""
    run_snakemake(directory / "reuters", 2, "corpus")
    real = pl.read_parquet(directory / "reuters/results/corpus/relations", columns=RELATION_KEY)
    random = np.random.default_rng(0)

    def sample_relations(documents: int) -> pl.DataFrame:
        size = documents * _RELATIONS_PER_DOCUMENT
        first, second = (real[random.integers(len(real), size=size)] for _ in range(2))
        kind = pl.Series(random.random(size))
        rare = "name" + pl.Series(np.exp(random.uniform(0, 14, size)).astype(int)).cast(pl.String)
        docs = np.sort(random.integers(2**64, size=documents, dtype=np.uint64))
        token_index = 2 * pl.int_range(size, dtype=pl.Int32) % (2 * _RELATIONS_PER_DOCUMENT)
        return first.with_columns(
            argument=pl.when(kind < 0.6)
            .then("argument")
            .when(kind < 0.9)
            .then(second["argument"])
            .otherwise(rare),
            doc=docs.repeat(_RELATIONS_PER_DOCUMENT),
            predicate_token=token_index,
            argument_token=token_index + 1,
        )

    for shard in np.array_split(np.arange(_DOCUMENTS), _SHARDS):
        sample_relations(len(shard)).write_parquet(directory / f"relations{shard[0]}")
    texts = sample_relations(_TEXTS)
    texts.write_parquet(directory / "texts")
    start = random.integers(_TEXTS, size=_INSTANCES) * _RELATIONS_PER_DOCUMENT
    first, second = (
        texts[start + random.integers(_RELATIONS_PER_DOCUMENT, size=_INSTANCES)] for _ in range(2)
    )
    instances = first.select("doc", "predicate", second["argument"]).with_row_index("instance")
    instances.write_parquet(directory / "instances")


def _compute_baseline_features(directory: Path) -> np.ndarray:
    with record_lap():
        documents: dict[tuple[str, str], set[int]] = defaultdict(set)
        pairs: Counter[tuple[str, str]] = Counter()
        for shard in directory.glob("relations*"):
            rows = read_parquet(shard)
            keys = list(zip(*(rows[word].to_list() for word in RELATION_KEY), strict=True))
            pairs.update(keys)
            for key, doc in zip(keys, rows["doc"].to_list(), strict=True):
                documents[key].add(doc)
        predicates: Counter[str] = Counter()
        words: Counter[str] = Counter()
        for (predicate, argument), count in pairs.items():
            predicates[predicate] += count
            words[argument] += count
    with record_lap():
        stated = defaultdict(set)
        for doc, *both in read_parquet(directory / "texts").select("doc", *RELATION_KEY).rows():
            stated[doc].add(tuple(both))
        cooccurrences: dict[object, float] = {}

        def compute_cooccurrence(key: tuple[str, str], doc: int, shared: int) -> float:
            others = [o for o in stated[doc] if o[shared] == key[shared] and o != key]
            others = [other for other in others if other in documents]
            for other in (other for other in others if (key, other) not in cooccurrences):
                conditioning_documents = documents[other]
                cooccurrences[key, other] = len(
                    documents.get(key, set()) & conditioning_documents
                ) / len(conditioning_documents)
            return max((cooccurrences[key, other] for other in others), default=np.nan)

        outcomes = words.total() + len(words) + 1
        feature_rows = [
            (
                compute_cooccurrence((p, a), doc, 1),
                compute_cooccurrence((p, a), doc, 0),
                log((words[a] + 1) / outcomes),
                pairs[p, a] / predicates[p] if predicates[p] else np.nan,
            )
            for doc, p, a in read_parquet(directory / "instances")
            .select("doc", *RELATION_KEY)
            .rows()
        ]
    return np.array(feature_rows)


def _count_relations(directory: Path) -> None:
    """Mirror `count_shard` and `sum_counts`, with the arguments as the corpus's words."""
    with record_lap():
        for index, shard in enumerate(directory.glob("relations*")):
            write_postings(str(shard), str(directory / f"postings{index}"))
            words = scan_parquet(shard).select(lemma="argument", upos=pl.lit("NOUN"))
            count_unigrams(words).write_parquet(directory / f"words{index}")
        sum_counts(scan_parquet(directory.glob("postings*")), RELATION_KEY).sink_parquet(
            directory / "relation_counts"
        )
        sum_counts(scan_parquet(directory.glob("words*")), ["lemma"]).sink_parquet(
            directory / "unigrams"
        )


def _compute_features(directory: Path) -> np.ndarray:
    with record_lap():
        names = ("postings", "relation_counts", "unigrams")
        postings, counts, unigrams = (scan_parquet(directory.glob(f"{name}*")) for name in names)
        corpus, unused = CorpusStatistics(postings, counts, unigrams), pl.DataFrame()
        evidence = Evidence(
            read_parquet(directory / "instances"),
            unused,
            read_parquet(directory / "texts"),
            unused,
            corpus,
        )
        table = compute_feature_table(evidence, _FEATURES)
    return table.drop("instance").to_numpy()
