"""Text is rejected only if it is certainly not English."""

# ruff: noqa: RUF001 (the samples are in other scripts)

import json
from types import SimpleNamespace

import polars as pl
import pytest

from implied import ImpliedError, Recognizer
from implied.api.pairs import build_pair_frame, validate_pairs
from implied.syntax import language
from implied.syntax.language import is_non_english
from scripts import ingest_documents

NON_ENGLISH = [
    "Die Firma verkaufte die Fabrik.",
    "Der Hund schläft.",
    "Das Unternehmen hat die Fabrik im März verkauft.",
    "Acme kaufte eine Mühle.",
    "Die Regierung hat das Gesetz beschlossen.",
    "Er ist in Berlin geboren.",
    "Der Zug kam spät an.",
    "Die Bank kaufte ein Haus.",
    "Le chat dort sur le canapé.",
    "L'entreprise a vendu l'usine.",
    "La société a vendu son usine.",
    "Il pleut à Paris.",
    "Marie a acheté une voiture.",
    "La empresa vendió la fábrica.",
    "El gobierno aprobó la ley.",
    "Juan compró un coche nuevo.",
    "El perro come carne.",
    "Het bedrijf verkocht de fabriek.",
    "De man is in de tuin.",
    "De trein was te laat.",
    "Ik heb een fiets gekocht.",
    "Компания продала завод.",
    "Он купил дом.",
    "Мама мыла раму.",
    "公司卖掉了工厂。",
    "Apple发布了新的iPhone手机。",
    "他说：“我们明天去北京。”",
    "会社は工場を売却した。",
    "회사는 공장을 팔았다.",
    "باعت الشركة المصنع.",
    "कंपनी ने कारखाना बेच दिया।",
    "La ditta ha venduto la fabbrica.",
    "A empresa vendeu a fábrica em março.",
    "Firma sprzedała fabrykę w marcu.",
    "Η εταιρεία πούλησε το εργοστάσιο.",
    "DIE FIRMA VERKAUFTE DIE FABRIK.",
]
ENGLISH = [
    "Zoë Müller opened a café in São Paulo.",
    "Ludwig van Beethoven met Charles de Gaulle.",
    "Le Monde closed.",
    "El Niño returned.",
    "Die Hard flopped.",
    "De Beers sold diamonds.",
    "Los Angeles won.",
    "La Scala hired José Núñez.",
    "Van Gogh met Gauguin in Arles.",
    "José ate crème brûlée.",
    "François ordered pâté de foie gras.",
    "Müller is de facto leader.",
    "Dogs die in winter.",
    "Hans wore a hat.",
    "Путин met 习近平.",
    "习近平 visited 莫斯科.",
    "東京電力 sued 三菱重工業.",
    "Иванов Пётр visited Москва.",
    'He said: "Ich bin ein Berliner und wohne seit vielen Jahren in dieser Stadt."',
    "The sign read: Das Betreten der Baustelle ist für alle Personen streng verboten.",
    "Macron wrote 'Je ne suis pas un homme de gauche' in 2016.",
    "for x, y in zip(a, b): del x",
    "Zorb glorps a flim.",
    "Das founded Qwibble.",
    "Der Spiegel quoted Jürgen Schröder.",
    "Ursula von der Leyen met Olaf Scholz.",
    "de Gaulle died in Colombey.",
    "Smith et al. report a gain.",
    "Real Madrid beat Deportivo de La Coruña 2-1.",
    "Chili con carne is a stew.",
    '{"name": "Zoë Müller", "stadt": "Köln", "kind": "de la casa"}',
    "Name | Score\n习近平 | 5\n李克强 | 7",
    "12 345,6 7.8%",
    "α + β = γ",
    "",
    "José likes crème brûlée.",
]
GERMAN = NON_ENGLISH[0]


def test_non_english_sentences_are_detected():
    assert [text for text in NON_ENGLISH if not is_non_english(text)] == []
    assert is_non_english(f"{GERMAN} " * 1000)


def test_names_quotations_tables_and_code_are_accepted():
    assert list(filter(is_non_english, ENGLISH)) == []
    assert not is_non_english(f"{GERMAN} " * 50 + "The firm sold the mill. " * 200)


def test_english_does_not_load_the_identifier(monkeypatch):
    monkeypatch.setattr(language, "_load_identifier", None)
    assert not any(map(is_non_english, ["Acme owns a mine.", "Acme withdrew Zorb.", ENGLISH[0]]))


def test_non_english_pair_has_an_error():
    pairs = build_pair_frame([(GERMAN, "It fell."), ("It fell.", GERMAN), ("It fell.", "It fell.")])
    assert validate_pairs(pairs)["error"].to_list() == [
        "`text` is not English. Translate it first.",
        "`hypothesis` is not English. Translate it first.",
        None,
    ]


def test_discover_raises_for_non_english_document():
    with pytest.raises(ImpliedError, match="document 2 is not English"):
        Recognizer().discover(["It fell.", GERMAN])


def test_workflow_skips_non_english_document(tmp_path):
    source = tmp_path / "documents.csv"
    source.write_text(f"id,text\na,It fell.\nb,{GERMAN}")
    settings = {"documents": [str(source)], "encodings": {}, "max_skipped": 0}
    shard = tmp_path / "shards/0"
    shard.parent.mkdir()
    output = SimpleNamespace(listing=tmp_path / "l", skipped=tmp_path / "s", shards=[shard])
    ingest_documents.main(SimpleNamespace(params=SimpleNamespace(settings=settings), output=output))
    assert json.loads(output.skipped.read_text()) == [["b", "not English", "It is not English."]]
    assert pl.read_parquet(shard)["doc_id"].to_list() == ["a"]
