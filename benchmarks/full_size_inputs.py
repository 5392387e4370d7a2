"""Write inputs in the shape of RCV1 and RTE-6, from Reuters-21578's paragraphs, to size jobs by.

    python -m benchmarks.full_size_inputs DIRECTORY [--stories N]

Stories have RCV1's 250 tokens on average. The data set has 20 topics of 10 documents, 440
Hypotheses and 35,200 candidates. Its gold answers are random, so its scores mean nothing.
"""

import argparse
import io
import random
import tarfile
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.speed.context import load_paragraphs


def write_rcv1(path: Path, paragraphs: list[str], stories: int) -> None:
    with tarfile.open(path, "w:xz", preset=0) as archive:
        for item in range(stories):
            body = "".join(f"<p>{p}</p>" for p in random.sample(paragraphs, random.randint(2, 13)))
            story = f'<newsitem itemid="{item}"><text>{body}</text></newsitem>'.encode()
            entry = tarfile.TarInfo(f"rcv1/{item // 2000}/{item}newsML.xml")
            entry.size = len(story)
            archive.addfile(entry, io.BytesIO(story))


def write_rte6(output_directory: Path, paragraphs: list[str], first_topic: int) -> None:
    gold = ""
    for topic in range(first_topic, first_topic + 10):
        start = 300 * topic  # neighbouring paragraphs, so that they share words
        sentences = {divmod(n, 25): paragraphs[start + n] for n in range(250)}
        files = {}
        for doc in range(10):
            body = "".join(f'<S s_id="{s}">{sentences[doc, s]}</S>' for s in range(25))
            files[f"Corpus/{doc}.xml"] = f'<DOC doc_id="{doc}"><TEXT>{body}</TEXT></DOC>'
        hypotheses = pairs = answers = ""
        for h_id, text in enumerate(random.sample(list(sentences.values()), 22)):
            ids = [f'doc_id="{doc}" s_id="{s}"' for doc, s in random.sample(list(sentences), 80)]
            hypotheses += f'<H h_id="{h_id}"><text>{" ".join(text.split()[:12])}</text></H>'
            pairs += f'<H h_id="{h_id}">{"".join(f"<CANDIDATE {i}/>" for i in ids)}</H>'
            answers += f'<H h_id="{h_id}">{"".join(f"<text {i}/>" for i in ids[:4])}</H>'
        files["Main_Task/Main_hypotheses.xml"] = f"<HYPOTHESES>{hypotheses}</HYPOTHESES>"
        files["Main_Task/Main_evaluation_pairs.xml"] = f'<topic id="{topic}">{pairs}</topic>'
        gold += f'<TOPIC t_id="{topic}">{answers}</TOPIC>'
        for name, content in files.items():
            path = output_directory / f"Topic_{topic}" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8")
    (output_directory / "gold.xml").write_text(f"<entailment_corpus>{gold}</entailment_corpus>")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--stories", type=int, default=80_600)
    arguments = parser.parse_args()
    random.seed(0)
    paragraphs = [escape(text) for text in load_paragraphs() if text.isprintable()]
    write_rte6(arguments.output_directory / "RTE6_DEVSET", paragraphs, 0)
    write_rte6(arguments.output_directory / "RTE6_TESTSET", paragraphs, 10)
    write_rcv1(arguments.output_directory / "rcv1.tar.xz", paragraphs, arguments.stories)


if __name__ == "__main__":
    main()
