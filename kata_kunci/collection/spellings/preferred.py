"""Of a concept's spellings, the one that a librarian would write."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import isinf

from kata_kunci.collection.spellings.capitals import Capitals
from kata_kunci.collection.spellings.concepts import Concepts, without_definitions
from kata_kunci.collection.spellings.dictionary import is_indonesian, looks_indonesian
from kata_kunci.collection.spellings.forms import WORD, words_of
from kata_kunci.preprocessing.lexicon import ACRONYM, NAME
from kata_kunci.preprocessing.stemming import is_root

# The spelling rules join these to the next word: "pascapanen", "antibakteri".
_BOUND_FORMS = frozenset(
    "agro antar anti bio eko ekstra hiper infra inter intra makro maha mikro mono multi nano non pasca poli pra "
    "semi sub swa tele trans tuna ultra".split()
)
# An acronym is preferred where it is this many times as common as its long form, and no rarity itself.
_BETTER_KNOWN, _FEWEST_OF_KNOWN = 3, 10
# A word that the model does not know is likely a slip: "loan to deposite ratio".
_WEIGHT_IF_UNKNOWN = 0.3
_EVERYDAY_WORDS = 5000
# The spelling rules have dropped nearly all of them: "syariah", "Jumat".
_APOSTROPHE, _WEIGHT_IF_APOSTROPHE = re.compile("['’‘`]"), 0.3
_RAGGED = re.compile(r"^\(.*\)$|^[^\w.(]|[^\w)+#%*]$|\s-|-\s|[_&]|\(\s|\s[,)]")


class Preferences:
    def __init__(self, concepts: Concepts) -> None:
        self._concepts, self._counts = concepts, concepts.usage.keywords
        self._capitals = Capitals(concepts.usage, concepts.dictionary)
        self._as_long_form: Counter[str] = Counter()
        for (_, long_form), documents in concepts.usage.long_forms.items():
            self._as_long_form[long_form.lower()] += documents
        pairs = Counter(pair for keyword in self._counts for pair in pairwise(concepts.words[keyword]))
        in_use = {word for words in concepts.words.values() for word in words}
        self._compounds = {
            "".join(pair): " ".join(pair)
            for pair in sorted(pairs, key=lambda pair: (pairs[pair], pair))
            if "".join(pair) in in_use and self._are_two_words(*pair)
        }

    def of(self, name: list[str]) -> str:
        """From the spellings of one name."""
        casings: dict[str, Counter[str]] = {}
        for spelling in name:
            casing = self.mended(without_definitions(spelling))
            casings.setdefault(casing.lower(), Counter())[casing] += self._counts[spelling]

        def blame(form: str) -> tuple[object, ...]:
            documents = casings[form].total() + self._capitals.in_sentences(form).total()
            looks = self._needless_hyphens(form), "-" not in form, -len(form)
            weight = _WEIGHT_IF_APOSTROPHE if _APOSTROPHE.search(form) else 1
            return self._flaws(form, casings), -documents * weight, looks, form

        return self._capitals.best_of(casings[min(casings, key=blame) if len(casings) > 1 else next(iter(casings))])

    def mended(self, keyword: str) -> str:
        """With its plain errors corrected. Beside foreign words, only what cannot be foreign itself is one."""
        words, standards = words_of(keyword), self._concepts.standards
        errors = {word: standards.of(word) for word in words if standards.is_plain_error(word)}
        if errors and not self._are_all(is_indonesian, (word for word in words if word not in errors)):
            errors = {word: errors[word] for word in errors if standards.is_loan(word)}
        errors |= {word: self._compounds[word] for word in words if word in self._compounds}
        if not errors:
            return keyword
        return WORD.sub(lambda word: _in_case_of(word[0], errors.get(word[0].lower(), word[0])), keyword)

    def has_acronym(self, name: list[str]) -> bool:
        words = (word for spelling in name for word in WORD.findall(without_definitions(spelling)))
        return not self._concepts.defined.isdisjoint([*words, *name, *map(str.upper, name)])

    def standing(self, name: list[str]) -> tuple[float, float, str]:
        """Of a concept's names the highest is preferred. Of two as common, the one with the rarer word is the slip."""
        documents: float = sum(self._counts[spelling] for spelling in name)
        rarest = max(map(self._concepts.dictionary.rank, self._concepts.words[min(name)]))
        if self.has_acronym(name):
            documents = documents / _BETTER_KNOWN if documents >= _FEWEST_OF_KNOWN else 0
        else:
            documents += sum(self._as_long_form[form] for form in set(map(str.lower, name))) / _BETTER_KNOWN
            documents *= _WEIGHT_IF_UNKNOWN if isinf(rarest) else 1
        return documents, -rarest, min(name)

    def _flaws(self, form: str, forms: Iterable[str]) -> tuple[int, ...]:
        """The gravest first."""
        words = words_of(form)
        is_ragged = bool(_RAGGED.search(form)) or form.count("(") != form.count(")")
        has_clitic = form.endswith("nya") and not words[-1].endswith("nya")
        has_unknown_word = not all(self._concepts.dictionary.knows(word) or word.isdigit() for word in words)
        return is_ragged, has_clitic, self._misspelt(words, forms), self._gap_flaws(form, forms), has_unknown_word

    def _misspelt(self, words: list[str], forms: Iterable[str]) -> int:
        """Where nobody writes the phrase in Indonesian, "stress" is no misspelling of "stres"."""
        is_native = any(self._are_all(looks_indonesian, words_of(form)) for form in forms)
        in_use, misspelt = {word for form in forms for word in words_of(form)}, 0
        for word in words:
            better = in_use.intersection(self._concepts.standards.steps(word, in_phrase=len(words) > 1)[1:])
            misspelt += any(is_native or looks_indonesian(word) or not looks_indonesian(other) for other in better)
        return misspelt

    def _gap_flaws(self, form: str, forms: Iterable[str]) -> int:
        """Against the spelling rules, at the places where the forms differ in a space or a hyphen."""
        own, flaws = words_of(form), 0
        for first, second in {pair for other in forms for pair in pairwise(words_of(other))}:
            if first == second:
                flaws += f"{first}-{second}" not in form
            elif len(second) < 3 or self._is_name(first + second):
                continue
            elif first in _BOUND_FORMS:
                is_joined = looks_indonesian(second) and not self._is_name(second)
                flaws += (f"{first} {second}" in form) + (is_joined and first + second not in own)
            elif is_root(first + second):
                flaws += first + second not in own
            elif self._are_two_words(first, second):
                flaws += f"{first} {second}" not in form
        return flaws

    def _are_two_words(self, first: str, second: str) -> bool:
        """As "sumber daya" is. Nearly any syllable is some root, as in "timnas" and "database"."""
        dictionary, whole = self._concepts.dictionary, first + second
        if len(first) < 3 or len(second) < 4 or first == second or first in _BOUND_FORMS:
            return False
        are_everyday = all(is_root(word) and dictionary.rank(word) <= _EVERYDAY_WORDS for word in (first, second))
        return are_everyday and not is_indonesian(whole) and not self._is_name(whole)

    def _needless_hyphens(self, form: str) -> int:
        """Those of "K-means" and "Soekarno-Hatta" are not."""
        pairs = re.findall(r"([a-z]{3,})-(?=([a-z]{3,}))", form)
        return sum(not all(map(self._is_name, pair)) for pair in pairs)

    def _is_name(self, word: str) -> bool:
        return self._concepts.dictionary.usual_case(word) in (NAME, ACRONYM)

    def _are_all(self, is_native: Callable[[str], bool], words: Iterable[str]) -> bool:
        case = self._concepts.dictionary.usual_case
        return all(is_native(word) or not word.isalpha() or case(word) == ACRONYM for word in words)


def _in_case_of(model: str, word: str) -> str:
    if word == model:
        return word
    return word.upper() if model.isupper() else word.title() if model[0].isupper() else word
