"""Short codes that tell competitors apart. Each is a row's number, scrambled, so none repeats."""

# No vowels, so that a mark spells no word, and nothing that passes for 0 or 1.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
SHORTEST, LONGEST = 4, 12
# It shares no factor with the alphabet's length, so multiplying by it can be undone.
# Changing it would change everyone's mark.
SCRAMBLE = 2_654_435_761

_BASE = len(ALPHABET)


def mark_of(number: int) -> str:
    length = SHORTEST
    while number >= _BASE**length:
        length += 1
    scrambled = number * SCRAMBLE
    return "".join(ALPHABET[scrambled // _BASE**place % _BASE] for place in range(length))


def number_of(typed: str) -> int | None:
    """None if `typed` is nobody's mark. Its case and a leading "#" do not matter."""
    mark = typed.removeprefix("#").upper()
    if not (SHORTEST <= len(mark) <= LONGEST and set(mark) <= set(ALPHABET)):
        return None
    scrambled = sum(ALPHABET.index(each) * _BASE**place for place, each in enumerate(mark))
    count = _BASE ** len(mark)
    number: int = scrambled * pow(SCRAMBLE, -1, count) % count
    return number if mark_of(number) == mark else None
