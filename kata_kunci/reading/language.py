"""Telling Indonesian from other languages by its commonest words."""

INDONESIAN = frozenset(
    """yang dan di dengan untuk dari pada ini itu dalam adalah tidak akan ke oleh sebagai juga atau dapat telah sudah
    karena bahwa terhadap secara serta para ada bisa saat lebih tersebut merupakan menggunakan berbasis berdasarkan
    melalui antara tentang bagi saya kami kita mereka aku kamu nggak gak yg aja udah lalu hingga sampai penelitian
    hasil metode analisis pengaruh sistem studi""".split()
)
ENGLISH = frozenset(
    """the of and to in is are was were for with that this on by as be from it an at which has have been using based
    its their these can not will we you""".split()
)
_OTHER = frozenset(
    """de la le les des et est une un que el los las y en por con del der die das und ist nicht mit den ein eine zu
    het een van niet il che per não uma os ang ng mga""".split()
)
_FEWEST_WORDS = 25
_SAMPLES = 8
_SAMPLE_LENGTH = 600


def looks_english(text: str) -> bool:
    """Whether a passage has more English than Indonesian function words."""
    words = text.lower().split()
    return sum(map(ENGLISH.__contains__, words)) > sum(map(INDONESIAN.__contains__, words))


def looks_foreign(text: str) -> bool:
    """Whether `text` is plainly not Indonesian. Short texts and lists of terms get the benefit of the doubt."""
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        starts = range(0, len(text), len(text) // _SAMPLES + 1)
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    words = text.lower().split()
    indonesian = sum(map(INDONESIAN.__contains__, words))
    if indonesian > 0.03 * len(words):
        return False
    if not text.isascii():
        letters = [character for character in text if character.isalpha()]
        if len(letters) > 60 and sum(letter > "\u036f" for letter in letters) > 0.8 * len(letters):
            return True
    foreign = [word for word in words if word in ENGLISH or word in _OTHER]
    return len(words) >= _FEWEST_WORDS and len(foreign) > 0.15 * len(words) and len(set(foreign)) > 3
