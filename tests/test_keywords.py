"""Python takes the command's words, and numbers as NumPy and pandas give them."""

import inspect
import json

import numpy as np
import pandas as pd
import pytest

import blastmap
from blastmap import BlastmapError
from blastmap.cli import main
from blastmap.cli.commands import build_command
from blastmap.rules import RULEBOOKS


def keywords(*verbs):
    parameters = [p for verb in verbs for p in inspect.signature(verb).parameters.values()]
    return {p.name for p in parameters if p.kind is not p.VAR_KEYWORD}


def declared(*groups):
    sets = [getattr(book, group) for book in RULEBOOKS.values() for group in groups]
    return {name for fields in sets if fields for name in fields.specs()}


@pytest.mark.parametrize(
    ("verb", "functions", "groups"),
    [
        ("play", [blastmap.play], []),
        ("rings", [blastmap.rings], ["option_fields"]),
        ("effects", [blastmap.rings, blastmap.effects], ["option_fields", "trait_fields"]),
        ("dose", [blastmap.dose], ["dose_fields"]),
    ],
)
def test_python_and_the_command_have_the_same_words(verb, functions, groups):
    flags = {parameter.name for parameter in build_command().commands[verb].params}
    # --json only chooses what is printed, and a Versus object cannot be typed.
    assert flags - {"as_json"} == (keywords(*functions) | declared(*groups)) - {"versus"}


def test_words_for_the_view_and_the_comparison():
    result = blastmap.effects(
        yield_=100, distance=0, units="imperial", merge=True, hide="radiation", versus_yield=1000
    )
    scenario = result.scenario
    assert (scenario.units, scenario.merge, scenario.hidden) == ("imperial", True, ("radiation",))
    assert [blast.weapon.kt for blast in result.blasts] == [100, 1000]
    rival = blastmap.rings(yield_=1, versus_burst="air", versus_rules="gurps").blasts[1].weapon
    assert (rival.burst, rival.book.name) == ("air", "gurps")


def test_an_output_is_written_once_the_tokens_are_there(tmp_path):
    result = blastmap.effects(yield_=100, distance="3 km", output=tmp_path / "out.csv")
    assert "Token 1" in result.output.read_text("utf-8")


def test_an_output_may_not_replace_its_input(tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("distance\n1 km")
    with pytest.raises(BlastmapError, match="would be lost"):
        blastmap.effects(yield_=1, tokens=path, output=path)
    assert path.read_text() == "distance\n1 km"


def test_a_dose_rolls_as_the_commands_does(capsys):
    layers = ["--behind", "30 cm concrete"] * 2
    main(["dose", "--rads", "45000", "--seed", "3", "--json", *layers])
    dose = blastmap.dose(rads=45_000, seed=3, behind=["30 cm concrete"] * 2)
    assert dose.rads == 450
    assert dose.roll.story == json.loads(capsys.readouterr().out)["roll"]["story"]
    assert blastmap.dose(rads=450).roll is None


def test_an_encoding_applies_to_strikes_and_tokens(tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("name,lat,lon\nСклад,55,37", "cp1251")
    scenario = blastmap.effects(path, yield_=1, tokens=path, encoding="cp1251").scenario
    assert (scenario.strike.name, scenario.tokens[0].name) == ("Склад", "Склад")


@pytest.mark.parametrize(
    "distance",
    [np.int64(1000), np.float32(1000), np.array([1000]), [np.int16(1000)], pd.Series([1000.0])],
)
def test_numpys_numbers_are_numbers(distance):
    result = blastmap.effects(
        at=np.array([46.5, 7]),
        yield_=np.float64(100),
        distance=distance,
        endurance=np.int64(1),
        facing=np.True_,
        seed=np.uint8(2),
    )
    (fate,) = result.fates
    assert (result.scenario.strike.at, result.blasts[0].weapon.kt) == ((46.5, 7), 100)
    assert fate.distance_m == pytest.approx(1000)
    assert json.dumps(fate.token.traits) == '{"endurance": 1, "facing": true}'


def test_a_strike_takes_numpys_numbers_too():
    strike = blastmap.Strike(at=np.array([46.5, 7]), yield_=np.int64(100))
    assert (strike.at, strike.yield_) == ((46.5, 7), "100 kt")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"units": "cubits"}, "metric"),
        ({"hide": ["fog"]}, "crater"),
        ({"players": True}, "shape a file"),
        ({"versus": blastmap.Versus(burst="air"), "versus_yield": 2}, "not both"),
    ],
)
def test_a_faulty_word_is_our_error(words, cause):
    with pytest.raises(BlastmapError, match=cause):
        blastmap.rings(yield_=1, **words)
