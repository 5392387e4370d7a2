"""Detect text that is certainly not English. Uncertain text counts as English."""

import re
import unicodedata
from functools import cache

lazy from py3langid.langid import MODEL_FILE, LanguageIdentifier

_SAMPLE_LENGTH = 1_000  # characters, from each of the start, the middle and the end
_MIN_ENGLISH_FRACTION = 1 / 30  # of the tokens, in `_ENGLISH_WORDS`; English prose has about 1/5
_MIN_WORD_FRACTION = 0.7  # of the tokens; tables, JSON and code have fewer
_LONG_TEXT_WORD_COUNT = 15
_MIN_LOG_ODDS = 10

# Each list omits words that are frequent on the other side, such as "is", "was", "to" and "met".
_ENGLISH_WORDS = re.compile(
    r"the|and|that|with|this|these|those|from|were|have|it|its|they|their|his|she|said|says|not"
    r"|which|who|what|when|would|could|should|does|did|you|your|our|there|than|into|about|after"
    r"|ate|wrote|told|bought|sold|made|took|gave|went|became|(?!usted)[a-z]{2,}[b-df-hk-tv-z]ed"
)
_FOREIGN_WORDS = re.compile(
    r"d(er|as|e[mns]?|el|ella|u|i|a|os|at|ans|it|eze)|ein(e[mnrs]?)?|un[ade]?|uno|uma?|ist"
    r"|nicht|ich|er|sie|wir|hat|haben|sind|wurden?|wird|mit|von|zu[mr]?|auf|im|sich|nach|bei"
    r"|l[aeo]s?|il|ils|elle|je|nous|vous|e[lnst]|est|ont|sont|aux?|pas|qu[ei]|avec|sur|ce|cette"
    r"|[cdjlns]'\w{2,}|qu'\w+|y|su|sus|se|por|para|con|fue|al|mi|una|che|gli|ha|em|het|een|van"
    r"|niet|ik|hij|zij|wij|zijn|heeft|werd|naar|voor|op|och|og|att|ikke|yang|bir|ve|nie|ja"
    r"|.*[^a-z'\-àâçèéêëîïñôû].*"  # a letter that English loanwords do not have
)
_GERMAN_ARTICLE = re.compile(r"^die |\b[Dd]ie [A-ZÄÖÜ]")
_QUOTATION = re.compile(
    r'["“„«][^"“”„«»]*["“”»]|(?<!\w)[\'\u2018][^\'\u2018\u2019]*[\'\u2019](?!\w)'
)
_WORD = re.compile(r"[(\"'\xa1\xbf\xab\u201c\u201e]*([^\W\d_]+(?:['-][^\W\d_]+)*)[^\w=|{}\[\]]*")
_NAME_PARTICLES = re.compile(
    r"\b([A-Z]\w*)(?: (?:v[ao]n|de[lnrs]?|d[aiou]s?|della|l[aeo]s?|[ae]l|bin|y))+(?= [A-Z])"
)
# Scripts without letter case: Hebrew to Indic and Southeast Asian, then Chinese, Japanese, Korean.
_CASELESS_PHRASE = re.compile(r"[\u0590-\u1cff\u3040-\ud7ff](?: ?[\u0590-\u1cff\u3040-\ud7ff]){3,}")
_ASCII_WORD = re.compile(r"\b[A-Za-z]{2,}\b")


def is_non_english(text: str) -> bool:
    """Return whether `text`, apart from its names and quotations, is in another language."""
    sample = _sample_text(text)
    tokens = sample.split()
    words = [match[1] for match in map(_WORD.fullmatch, tokens) if match]
    common_words = [word for word in words if word.islower()]
    first_word = [word.lower() for word in words[:1]]
    english_count = sum(bool(_ENGLISH_WORDS.fullmatch(w)) for w in (*first_word, *common_words))
    if english_count >= _MIN_ENGLISH_FRACTION * len(tokens):
        return False
    if _is_caseless_script(sample):
        return True
    if not common_words or len(words) < max(3, _MIN_WORD_FRACTION * len(tokens)):
        return False
    # The identifier is slow to load and unreliable on short text, so it only confirms evidence.
    has_evidence = (
        len(common_words) >= _LONG_TEXT_WORD_COUNT
        or any(map(_FOREIGN_WORDS.fullmatch, (*first_word, *common_words)))
        or bool(_GERMAN_ARTICLE.search(sample))
    )
    return (
        has_evidence
        and _compute_foreign_log_odds(" ".join(words)) > _MIN_LOG_ODDS
        and _compute_foreign_log_odds(f" {' '.join(common_words)} ") > _MIN_LOG_ODDS / 2
    )


def _sample_text(text: str) -> str:
    """Return a bounded sample of `text`, without quotations and particles inside names."""
    unquoted = _QUOTATION.sub(" ", text)
    if _ASCII_WORD.search(unquoted) or unquoted.lstrip().startswith(("{", "[")):  # or JSON
        text = unquoted
    if len(text) > 3 * _SAMPLE_LENGTH:
        starts = (0, (len(text) - _SAMPLE_LENGTH) // 2, len(text) - _SAMPLE_LENGTH)
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    text = unicodedata.normalize("NFC", text).replace("\u2019", "'")
    return text.lower() if text.isupper() else _NAME_PARTICLES.sub(r"\1", text)


def _is_caseless_script(sample: str) -> bool:
    """Return whether caseless phrases outweigh the ASCII words, of which names weigh less."""
    character_count = sum(map(len, _CASELESS_PHRASE.findall(sample)))
    ascii_weight = sum(16 if word.islower() else 3 for word in _ASCII_WORD.findall(sample))
    return character_count > ascii_weight


def _compute_foreign_log_odds(text: str) -> float:
    """Return the log-odds of the most probable language against English."""
    scores = dict(_load_identifier().rank(text))
    scores.pop("zxx", None)  # no linguistic content
    return float(max(scores.values()) - scores["en"])


@cache
def _load_identifier() -> LanguageIdentifier:
    """Load a private instance, since a program may have restricted the module's languages."""
    return LanguageIdentifier.from_model_file(MODEL_FILE)
