import io

import numpy as np
import pytest
from PIL import Image

import blastmap
from blastmap import BlastmapError, Result, Scenario, Strike, Token
from blastmap.cli import main
from blastmap.geometry.worlds import Box
from blastmap.scenario import Picture, Place
from blastmap.scenario.moving import use_flat_picture
from blastmap.writers.exports import Choices, export
from blastmap.writers.lettering import Lettering

BLUE, TOKEN, INK, RED = (0, 114, 178), (123, 50, 148), (28, 35, 43), (193, 18, 31)


def draw(result, **choices):
    image = Image.open(io.BytesIO(b"".join(export(result, ".png", Choices(**choices)))))
    return np.array(image).astype(int)


def draw_map(result, **choices):
    """What is under the rule that ends the heading."""
    pixels = draw(result, **choices)
    return pixels[np.flatnonzero(pixels[:, 0].sum(axis=1) < 760)[0] + 2 :]


@pytest.fixture
def lettered(monkeypatch):
    """Every text that is drawn."""
    texts, real = [], Lettering.draw

    def noting(self, *arguments):
        texts.append("".join(run.text for run in self.runs))
        real(self, *arguments)

    monkeypatch.setattr(Lettering, "draw", noting)
    return texts


def where(pixels, colour):
    return np.abs(pixels - colour).max(axis=-1) < 25


def test_rings_are_round_in_proportion_and_match_the_scale_bar():
    chart = draw_map(blastmap.rings(at="-55, -120", yield_="100 kt", burst="air"))
    y, x = len(chart) // 2, 840
    across, down = (np.flatnonzero(where(line, BLUE)) for line in (chart[y], chart[:, x]))
    outer = (across[-1] - across[0]) / 2
    assert down[-1] - y == pytest.approx(outer, abs=3)
    assert across[across > x][0] - x == pytest.approx(outer * 2.5 / 9.5, abs=3)
    bar = np.flatnonzero(where(chart[-22, :400], INK))
    assert bar[-1] - bar[0] == pytest.approx(outer * 2 / 9.5, abs=3)


def test_the_gms_own_map_is_under_the_rings_and_players_see_no_tokens():
    image, file = Image.new("RGB", (800, 600), "white"), io.BytesIO()
    image.paste("red", (0, 0, 100, 100))
    image.save(file, "PNG")
    scenario = blastmap.effects(
        rules="gurps-conventional", yield_="0.01 lb", distance="2 m"
    ).scenario
    result = blastmap.Result(use_flat_picture(scenario, Picture(content=file.getvalue())))
    chart = draw_map(result)
    rows, columns = np.nonzero(where(chart, (255, 0, 0)))
    assert rows.max() < 250
    assert columns.max() < 450
    assert where(chart, TOKEN).any()
    assert not where(draw(result, players=True), TOKEN).any()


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
    assert where(draw_map(blastmap.rings(**words)), BLUE).sum() > 500


@pytest.mark.parametrize("turns", [0, 2])
def test_a_view_is_shown_from_edge_to_edge(turns):
    west = 360 * turns - 0.1
    chart = draw_map(
        blastmap.rings(yield_="100 kt", burst="air"), view=Box(west, -0.01, west + 0.4, 0.01)
    )
    across = np.flatnonzero(where(chart[len(chart) // 2], BLUE))
    # The ring's 9.5 km is 0.0853 degrees, and a degree is 4,200 px.
    assert (across[0], across[-1]) == pytest.approx((420 - 358, 420 + 358), abs=3)


def test_the_title_is_the_campaigns_and_the_rules_text_is_optional(lettered):
    result = Result(blastmap.rings(yield_="100 kt", burst="air").scenario.but(name="The raid"))
    draw(result)
    assert lettered[0] == "The raid"
    assert "Blast to 9.5 km" in lettered
    assert "People take" not in " ".join(lettered)
    draw(result, rules_text=True)
    assert "People take" in " ".join(lettered)


def test_a_dozen_strikes_over_a_world_each_show(lettered):
    strikes = [
        Strike(name=f"S{n}", at=(n % 3 * 30, n * 28 - 160), yield_="1 Mt") for n in range(12)
    ]
    chart = draw_map(Result(Scenario(strikes=strikes)))

    def patches(mask, gap):
        return 1 + (np.diff(np.flatnonzero(mask.any(axis=0))) > gap).sum()

    assert patches(where(chart[:-170], RED), 20) == 12
    assert patches(where(chart[-140:], BLUE), 15) == 12
    assert {strike.name for strike in strikes} <= set(lettered)


def crowd(count):
    at = (41.85, -87.65)
    return Scenario(
        strikes=[Strike(name="Hammer", at=at, yield_="1 Mt")],
        tokens=[Token(name=f"Pilot {n}", at=at) for n in range(count)],
        places=[
            Place(name="Spill", path=[at, (41.86, -87.65), (41.85, -87.64)], rads_per_hour=3),
            Place(form="point", name="Depot", path=[at]),
        ],
    )


def test_the_gms_names_come_before_towns(lettered):
    draw(Result(crowd(6)))
    own = {"Hammer", "Spill: 3 rads an hour", "Depot", *(f"Pilot {n}" for n in range(6))}
    assert own | {"Cicero"} <= set(lettered)


def test_no_town_is_named_while_one_of_the_gms_names_has_no_room(lettered):
    draw(Result(crowd(60)))
    assert "Pilot 0" in lettered
    assert not {"Pilot 59", "Cicero"} & set(lettered)


def test_a_campaign_with_no_ring_is_still_a_picture(lettered):
    scenario = Scenario(name="Calm", strikes=[Strike(yield_="1 kt", stopped=True)])
    assert not where(draw(Result(scenario), rules_text=True), BLUE).any()
    assert "Calm" in lettered


@pytest.mark.parametrize(
    ("verb", "size", "pixels"),
    [(["rings"], "small", (1280, 720)), (["effects", "--distance", "1km"], "600x900", (600, 900))],
)
def test_the_command_takes_a_size(tmp_path, verb, size, pixels):
    main([*verb, "--yield", "1kt", "--size", size, "--rules-text", "-o", str(tmp_path / "a.png")])
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == pixels


@pytest.mark.parametrize("size", [2, "-1"])
def test_a_bare_number_is_still_a_tokens_size(size):
    result = blastmap.effects(
        rules="gurps", yield_="1 kt", distance="1 km", kind="vehicle", size=size
    )
    assert int(result.scenario.tokens[0].traits["size"]) == int(size)


@pytest.mark.parametrize(
    ("name", "words", "message"),
    [
        ("a.png", {"size": "huge"}, "not a size"),
        ("a.png", {"size": "99999x800"}, "from 600 to 4,096"),
        ("a.png", {"view": "1,2,3"}, "not a view"),
        ("a.png", {"view": (3, 0, 1, 1)}, "not a view"),
        ("a.png", {"view": "0,0,inf,1"}, "not a view"),
        ("a.kml", {"rules_text": True}, "for a picture"),
        ("a.png", {"size": "large", "tabletop": 70}, "for a picture"),
        ("a.png", {"every_strike": True}, "for a tabletop template"),
    ],
)
def test_faulty_words_are_refused(tmp_path, name, words, message):
    with pytest.raises(BlastmapError, match=message):
        blastmap.rings(yield_="1 kt", output=tmp_path / name, **words)
