import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blastmap import BlastmapError, units

NEARLY_A_MEASURE = st.text() | st.builds(
    "{}{}".format,
    st.text("0123456789.,e+-− '", max_size=12),
    st.sampled_from(["", "kt", " Mt", "lb", " m", "mi", " tons"]),
)


@pytest.mark.parametrize(
    ("text", "kilotons"),
    [
        *((text, 100) for text in ["100kt", "100 KT", "0.1 Mt", "0,1 mt", "100 kilotons"]),
        *((text, 100) for text in ["1e2 kt", "100", "100\u00a0kt", "100-kiloton", "100 kt TNT"]),
        (".5kt", 0.5),
        ("500 t", 0.5),
        ("1,5 Mt", 1500),
        ("0,125 Mt", 125),
        ("1 000 kt", 1000),
        ("2 Gt", 2e6),
        ("1,000 lb", 453.59237e-6),
    ],
)
def test_yields_as_typed(text, kilotons):
    assert units.parse_yield(text) == pytest.approx(kilotons)


@pytest.mark.parametrize(
    "text", ["0", "-5kt", "−5kt", "nan", "inf", "lots", "", "1.5.5", "1,00,000", "1e999", "5 km"]
)
def test_a_bad_yield_is_refused_with_an_example(text):
    with pytest.raises(BlastmapError, match="such as 100 kt"):
        units.parse_yield(text)


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        *((text, 3218.688) for text in ["2mi", "2 miles", "3520 yd", "3,218.688 m", "3.218,688 m"]),
        ("30,1 m", 30.1),
        ("1'000 m", 1000),
        ("5'", 1.524),
        ("0", 0),
    ],
)
def test_lengths_as_typed(text, metres):
    assert units.parse_length(text) == pytest.approx(metres)


@pytest.mark.parametrize("text", ["12", "-1 m", "2 nm", "5 ms", "5'6\"", ""])
def test_a_bad_length_is_refused_with_an_example(text):
    with pytest.raises(BlastmapError, match="such as 12 km"):
        units.parse_length(text)


def test_a_ton_of_weight_is_short_and_a_tonne_metric():
    assert units.parse_weight("14 tons") == 28_000
    assert units.parse_weight("1 tonne") == pytest.approx(2204.62262)


@pytest.mark.parametrize("parse", [units.parse_yield, units.parse_length, units.parse_weight])
@given(NEARLY_A_MEASURE)
def test_any_text_gives_a_finite_value_or_our_error(parse, text):
    try:
        value = parse(text)
    except BlastmapError as error:
        assert "such as" in str(error)
    else:
        assert 0 <= value < math.inf


@given(st.floats(1e-8, 1e12))
def test_a_yield_that_is_shown_can_be_typed_back(kilotons):
    assert units.parse_yield(units.show_yield(kilotons)) == pytest.approx(kilotons, rel=1e-5)


@pytest.mark.parametrize(
    ("metres", "system", "text"),
    [
        (0, "metric", "0 m"),
        (999, "metric", "999 m"),
        (9500, "metric", "9.5 km"),
        (640.08, "imperial", "700 yd"),
        (3218.688, "imperial", "2 mi"),
    ],
)
def test_lengths_are_shown_in_the_unit_that_suits(metres, system, text):
    assert units.show_length(metres, system) == text


def test_only_a_certainty_reads_as_none_or_all():
    shown = [units.show_chance(chance) for chance in (0, 1e-9, 0.5, 1 - 1e-9, 1)]
    assert shown == ["0%", "<0.1%", "50%", ">99.9%", "100%"]
