import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from blastmap import BlastmapError
from blastmap.scenario import Picture
from tests.samples import damaged, image

KINDS = ["PNG", "JPEG", "WEBP"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_knows_its_size_and_type(kind):
    picture = Picture.read({"content": image(8, 4, kind)})
    assert (picture.size, picture.mime) == ((8, 4), f"image/{kind.lower()}")


def test_a_photo_stored_on_its_side_is_turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = Picture.read({"content": image(8, 4, "JPEG", exif=exif)})
    assert picture.size == picture.pixels(100).size == (4, 8)


@pytest.mark.parametrize("content", [b"", b"<svg/>", image(kind="BMP"), image(64, 64)[:-30]])
def test_anything_else_is_refused(content):
    with pytest.raises(BlastmapError, match="not a whole PNG, JPEG or WebP"):
        Picture.read({"content": content})


@given(st.one_of(damaged(image(kind=kind)) for kind in KINDS))
def test_a_damaged_picture_can_be_drawn_or_gives_our_error(content):
    try:
        picture = Picture.read({"content": content})
        assert picture.pixels(100).size == picture.size
    except BlastmapError as error:
        assert "image" in str(error)
