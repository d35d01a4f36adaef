import io

import numpy as np
import pytest
from PIL import Image

import blastmap
from blastmap.scenario import Picture
from blastmap.scenario.moving import use_flat_picture
from blastmap.writers.exports import Choices, export

BLUE, TOKEN = (0, 114, 178), (123, 50, 148)


def draw(result, **choices):
    """The map's pixels and the legend's."""
    image = Image.open(io.BytesIO(b"".join(export(result, ".png", Choices(**choices)))))
    pixels = np.array(image).astype(int)
    return pixels[:, :1200], pixels[:, 1200:]


def where(pixels, colour):
    return np.abs(pixels - colour).max(axis=-1) < 25


def test_rings_are_round_in_proportion_and_match_the_scale_bar():
    chart, legend = draw(blastmap.rings(at="-55, -120", yield_="100 kt", burst="air"))
    across, down = (np.flatnonzero(where(line, BLUE)) for line in (chart[500], chart[:, 600]))
    outer = (across[-1] - across[0]) / 2
    assert down[-1] - 500 == pytest.approx(outer, abs=3)
    assert across[across > 600][0] - 600 == pytest.approx(outer * 2.5 / 9.5, abs=3)
    bar = np.flatnonzero(where(chart[978], (34, 34, 34)))
    assert bar[-1] - bar[0] == pytest.approx(outer * 2 / 9.5, abs=3)
    assert where(legend, BLUE).any()


def test_the_gms_own_map_is_under_the_rings_and_players_see_no_tokens():
    image, file = Image.new("RGB", (800, 600), "white"), io.BytesIO()
    image.paste("red", (0, 0, 100, 100))
    image.save(file, "PNG")
    scenario = blastmap.effects(
        rules="gurps-conventional", yield_="0.01 lb", distance="2 m"
    ).scenario
    result = blastmap.Result(use_flat_picture(scenario, Picture(content=file.getvalue())))
    chart, _ = draw(result)
    rows, columns = np.nonzero(where(chart, (255, 0, 0)))
    assert rows.max() < 250
    assert columns.max() < 250
    assert where(chart, TOKEN).any()
    assert not where(draw(result, players=True)[0], TOKEN).any()


@pytest.mark.parametrize(
    "words",
    [
        {"at": "90, 0", "yield_": "1 Tt"},
        {"at": "-17, 179.9", "yield_": "100 Tt", "burst": "both"},
        {"at": "0, 180", "yield_": "1 Mt"},
        {"world": "A300000-0", "yield_": "10 Gt"},
        {"world": "flat", "yield_": "1 kt"},
    ],
    ids=str,
)
def test_hard_places_are_drawn(words):
    assert where(draw(blastmap.rings(**words))[0], BLUE).sum() > 500
