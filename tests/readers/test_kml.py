import pytest
from hypothesis import given

import blastmap
from blastmap import BlastmapError, Result
from blastmap.readers.opening import open_content
from tests.outcomes import assert_plain, assert_usable
from tests.readers.test_geojson import CAMPAIGN
from tests.samples import damaged, stage, zipped

MY_MAP = b"""<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder>
<Placemark><name><![CDATA[Inn & yard]]></name>
  <ExtendedData><Data name="Kind"><value>truck</value></Data></ExtendedData>
  <Point><coordinates>
    7.5, 46.25, 0
  </coordinates></Point></Placemark>
<Placemark><name>Marsh</name><MultiGeometry><Polygon>
  <innerBoundaryIs><LinearRing><coordinates>2,1 3,1 3,2 2,1</coordinates></LinearRing>
  </innerBoundaryIs>
  <outerBoundaryIs><LinearRing><coordinates>0,0 4,0 4,4</coordinates></LinearRing></outerBoundaryIs>
  </Polygon><gx:Track><gx:coord>1 2 9</gx:coord><gx:coord>3 4 9</gx:coord></gx:Track>
</MultiGeometry></Placemark>
</Folder></Document></kml>"""
AS_SAVED = {
    "kml": MY_MAP,
    "kmz": zipped({"files/other.kml": b"<kml/>", "doc.kml": MY_MAP}),
    "UTF-16": MY_MAP.decode().encode("utf-16"),
    "blank first line": b"\r\n" + MY_MAP,
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_placemarks_are_shapes_and_tokens(form):
    opened = open_content(AS_SAVED[form], stage())
    assert [(shape.form, shape.name, shape.paths) for shape in opened.places] == [
        ("point", "Inn & yard", (((46.25, 7.5),),)),
        ("area", "Marsh", (((0, 0), (0, 4), (4, 4)), ((1, 2), (1, 3), (2, 3)))),
        ("line", "Marsh", (((2, 1), (4, 3)),)),
    ]
    assert [(t.name, t.at, t.kind) for t in opened.tokens] == [
        ("Inn & yard", (46.25, 7.5), "truck")
    ]
    assert opened.notes == []


def test_what_is_left_out_is_noted():
    content = MY_MAP.replace(b"<Folder>", b"<Folder><GroundOverlay/>")
    assert open_content(content, stage()).notes == ["Pictures laid on the ground were left out."]


@pytest.mark.parametrize("changes", [{}, {"world": "mars"}, {"merge": True}])
def test_our_own_kml_opens_as_the_same_scenario(tmp_path, changes):
    scenario = CAMPAIGN.but(**changes)
    opened = blastmap.rings(Result(scenario).save(tmp_path / "a.kml"))
    assert (opened.scenario, opened.notes) == (scenario, [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MY_MAP[:200], "not valid XML: .* line 4"),
        (MY_MAP.replace(b"7.5, 46.25", b"7,5,46,25"), "^Feature 1: .*not a position"),
        (b"<kml><NetworkLink/></kml>", "only links to another file"),
        (b"<kml/>", "no points, lines or areas"),
        (b'<!DOCTYPE kml [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><kml>&b;</kml>', "entities"),
        (b'<!DOCTYPE kml [<!ENTITY a SYSTEM "a.txt">]><kml>&a;</kml>', "entities"),
        (b"<kml>" + b"<Folder>" * 999, "nested more than 100 deep"),
        (zipped({"readme.txt": b"hello"}), "neither a workbook nor a KMZ"),
        (AS_SAVED["kmz"][:-40], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_cause(content, message):
    with pytest.raises(BlastmapError, match=message):
        open_content(content, stage())


def test_a_kmz_is_measured_before_it_is_unpacked():
    with pytest.raises(BlastmapError, match="200 MB once unpacked"):
        open_content(zipped({"doc.kml": b" " * 200_000_001}), stage())


@given(damaged(MY_MAP) | damaged(AS_SAVED["kmz"]))
def test_a_damaged_file_opens_or_gives_our_error(content):
    try:
        assert_usable(open_content(content, stage()))
    except BlastmapError as error:
        assert_plain(error)
