from typing import IO

from board_arcade.web.pictures import jpeg_of, read_picture

SIZE = (1200, 750)


def encode_cover(upload: IO[bytes]) -> bytes:
    """The cover as a small JPEG. Raises `ValidationError` if the file cannot be used."""
    picture = read_picture(upload, SIZE, crop=True)
    return jpeg_of(picture, picture.size, "white")
