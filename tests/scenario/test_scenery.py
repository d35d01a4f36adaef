import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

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


def encoded(pixels, kind, **options):
    buffer = io.BytesIO()
    pixels.save(buffer, kind, **options)
    return Picture.read({"content": buffer.getvalue()})


def both_views(picture):
    """What exports draw, and what a browser is sent, which has nothing left to interpret."""
    sent = Image.open(io.BytesIO(picture.for_browsers))
    assert Image.MIME[sent.format] == picture.mime
    assert not sent.getexif()
    assert "icc_profile" not in sent.info
    return picture.pixels(1000), sent.convert("RGB")


def test_16_bit_greys_are_scaled():
    ramp = Image.fromarray(np.array([[0, 0x4040, 0x8080, 0xFFFF]], np.uint16))
    for view in both_views(encoded(ramp, "PNG")):
        assert np.asarray(view)[0, :, 0].tolist() == [0, 64, 128, 255]


@pytest.mark.parametrize("kind", KINDS)
def test_a_turned_picture_is_upright_everywhere(kind):
    stored, exif = Image.new("RGB", (64, 32), "white"), Image.Exif()
    stored.paste("black", (0, 0, 32, 32))
    # A quarter turn clockwise, which takes the left to the top.
    exif[0x0112] = 6
    for view in both_views(encoded(stored, kind, exif=exif)):
        assert view.size == (32, 64)
        assert view.getpixel((16, 8))[0] < 9 < 246 < view.getpixel((16, 56))[0]


@pytest.mark.parametrize("profile", [None, b"damaged"])
def test_cmyk_is_shown_as_rgb(profile):
    cyan = Image.new("CMYK", (8, 8), (255, 0, 0, 0))
    for view in both_views(encoded(cyan, "JPEG", icc_profile=profile)):
        assert view.getpixel((4, 4)) == pytest.approx((0, 255, 255), abs=3)


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    profile = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    for view in both_views(encoded(Image.new("RGB", (2, 2), "red"), "PNG", icc_profile=profile)):
        assert view.getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=3)


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_picture_is_sent_as_it_is(kind):
    assert Picture.read({"content": image(kind=kind)}).for_browsers == image(kind=kind)
