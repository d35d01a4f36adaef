import io
import zipfile

import openpyxl
import pytest
from geographiclib.geodesic import Geodesic
from hypothesis import given
from hypothesis import strategies as st

from blastmap import BlastmapError
from blastmap.readers.opening import open_content
from tests.outcomes import assert_plain, assert_usable
from tests.samples import HOSTILE, STRIKES_CSV, damaged, saved, stage, workbook

STRIKES = [
    ("Château Gris", (46.5, 7.125), 100, "air"),
    ("Mast Nine", (-31.75, 148.25), 1000, "ground"),
]
SPREADSHEET = """\
Session four;;;;
;;;;
Name;Latitude;Longitude;Yield (kt);Burst
Château Gris ;46,5;7,125;100;Airburst
;;;;
Mast Nine;-31,75;148,25;1000;GROUND
"""
CELLS = [
    ["name", "lat", "lon", "yield_kt", "burst"],
    ["Château Gris", 46.5, 7.125, 100, "air"],
    ["Mast Nine", -31.75, 148.25, 1000, "ground"],
]


def read(content, world="earth", **arguments):
    content = content.encode() if isinstance(content, str) else content
    return open_content(content, stage(world), **arguments)


def strikes(imported):
    rulebooks = stage().rulebooks
    return [(s.name, s.at, s.weapon(rulebooks).kt, s.burst) for s in imported.strikes]


def tokens(imported):
    return [(token.name, token.at) for token in imported.tokens]


AS_SAVED = {
    "clean": STRIKES_CSV,
    "spreadsheet": SPREADSHEET,
    "byte order mark": STRIKES_CSV.encode("utf-8-sig"),
    "tabs in UTF-16": STRIKES_CSV.replace(",", "\t").encode("utf-16"),
    "bars": STRIKES_CSV.replace(",", " | "),
    "CRLF": STRIKES_CSV.replace("\n", "\r\n"),
    "CR": STRIKES_CSV.replace("\n", "\r"),
    "no last line end": STRIKES_CSV.strip(),
    "trailing commas": STRIKES_CSV.replace("\n", ",,\n"),
    "separator line": "sep=;\n" + SPREADSHEET,
    "title in brackets": "[Draft] Session four\n" + STRIKES_CSV,
    "title like a header": "Location,The north\n\n" + STRIKES_CSV,
    "header repeated": STRIKES_CSV.replace("Mast", "name,lat,lon,yield,burst\nMast"),
    "quoted decimal commas": STRIKES_CSV.replace("46.5,7.125", '"46,5", "7,125"'),
    "thousands": STRIKES_CSV.replace("1 Mt", '"1,000"'),
    "exponents": STRIKES_CSV.replace("46.5", "4.65E+01").replace("1 Mt", "1E+03"),
    "compass letters": STRIKES_CSV.replace("-31.75", "31°45'S"),
    "a zero byte": STRIKES_CSV.replace("Mast ", "Mast\0"),
    "Unicode minus": STRIKES_CSV.replace("-", "−"),
    "units in headings": STRIKES_CSV.replace("lat,lon", "Lat (°N),LON_DEG"),
    "workbook": workbook(Strikes=CELLS),
    "workbook with a title": workbook(Strikes=[["Session four"], [], *([None, *r] for r in CELLS)]),
    "workbook with a cover": workbook(Cover=[["Notes"]], Strikes=CELLS),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_tables_as_people_save_them(form):
    imported = read(AS_SAVED[form])
    assert strikes(imported) == STRIKES
    assert imported.notes == []


def test_well_known_text_has_longitude_first():
    imported = read('WKT,name,description\n"POINT (7.2 46.4)",Van,\nPOINT Z (7 46 900),Hut,"a, b"')
    assert tokens(imported) == [("Van", (46.4, 7.2)), ("Hut", (46, 7))]
    assert imported.notes == ["Columns not used: “description”."]


@pytest.mark.parametrize(("world", "at"), [("earth", (46.2, 7.9)), ("flat", (61.5, 80))])
def test_a_generators_towns_use_degrees_on_a_globe_and_pixels_on_a_map(world, at):
    table = "Id,Burg,State,X,Y,Latitude,Longitude,Elevation (ft)\n1,Elmby,Vale,61.5,80,46.2,7.9,12"
    assert tokens(read(table, world)) == [("Elmby", at)]


@pytest.mark.parametrize(
    ("table", "at"),
    [
        ("x;y\n-1,500;2,25", (-1.5, 2.25)),
        ('x,y\n"-1,500",2.25', (-1500, 2.25)),
        ("x;y\n1.500;2.25", (1.5, 2.25)),
    ],
)
def test_other_cells_settle_a_decimal_mark(table, at):
    assert read(table, "flat").tokens[0].at == at


def test_tokens_by_distance_and_bearing():
    (token,) = read("Character,Distance in yards,Bearing\nAnn,1000,45°").tokens
    line = Geodesic.WGS84.Inverse(0, 0, *token.at)
    assert (line["s12"], line["azi1"]) == pytest.approx((914.4, 45))


def test_a_place_may_be_a_town():
    (strike,) = read('place,yield\n"Paris, Texas",1 kt').strikes
    assert (strike.name, strike.town) == ("Strike 1", "Paris, Texas")


def test_traits_come_from_the_columns_of_any_rulebook():
    table = "lat,lon,Kind,Endurance,Facing it,DR,Weight (kg)\n1,2,Vacc-Suit,9,x,3,80\n1,2,,,FALSE"
    first, second = read(table).tokens
    assert first.kind == "vacc suit"
    assert first.traits == {"endurance": 9, "facing": True, "dr": 3, "weight": "80 kg"}
    assert (second.kind, second.traits) == ("person", {"facing": False})


def test_each_row_may_have_its_own_rulebook():
    table = "lat,lon,rules,yield,all levels\n1,2,GURPS,1 kt,yes\n1,2,,1 kt,\n1,2,miniatures,.5,"
    assert [(s.rules, s.options) for s in read(table).strikes] == [
        ("gurps", {"all_levels": True}),
        ("traveller", {}),
        ("miniatures", {}),
    ]


def test_overrides_replace_every_rows_own():
    imported = read(STRIKES_CSV, overrides={"yield_": "10 kt", "burst": "air"})
    assert [strike[2:] for strike in strikes(imported)] == [(10, "air")] * 2


def test_a_hostile_name_is_read_as_typed():
    assert tokens(read(f"name,lat,lon\n{HOSTILE},1,2")) == [(HOSTILE, (1, 2))]


def test_a_total_is_left_out_with_a_note():
    imported = read(STRIKES_CSV + "Total,14.75,155.375,1100,")
    assert strikes(imported) == STRIKES
    assert imported.notes == ["Row 4 was left out, as a total."]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Title\n\nLat,Lon\n1,2\nnorth,2", "^Row 5, column “Lat”: “north”"),
        ("lat,lon\n(33.25),2", "^Row 2, column “lat”: “.33.25.”"),
        ("lat,lon\n1,2N", "^Row 2, column “lon”"),
        ("lat,lon\n1", "^Row 2, column “lon”: This is empty"),
        ("lat,lon\n151,-33", "^Row 2, column “lat”: .*swapped"),
        ("lat,lon\n46,5,7,1", "^Row 2, .*more cells than headings"),
        ('lat,lon,note\n1,2,"open\n3,4,', "^Row 2: .*quotation marks"),
        ("lat,lon,yield\n1,2,lots", "^Row 2, column “yield”: “lots”"),
        ("lat,lon,yield\n1,2,", "^Row 2, column “yield”: This is empty"),
        ("lat,lon,yield\n1,2,1 lb", "^Row 2, column “yield”: .*covers 1 kt"),
        ("lat,lon,yield,burst\n1,2,1,space", "^Row 2, column “burst”: .*ground or air"),
        ("lat,lon,yield,kills\n1,2,1,20", "^Row 2, column “kills”: The traveller rules have no"),
        ("lat,lon,endurance\n1,2,strong", "^Row 2, column “endurance”"),
        ("lat,lon,kind\n1,2,dragon", "^Row 2, column “kind”: “dragon”"),
        ("lat;lon;yield\n46,5;7;1.000", "^Row 2, column “yield”: .*thousands"),
        ("lat;lon;yield\n46;7;1,000", "^Row 2, column “yield”: .*thousands"),
        ("name,distance\nAnn,12", "^Row 2, column “distance”: .*with its unit"),
        ('wkt\n"LINESTRING (1 2, 3 4)"', "^Row 2, column “wkt”: .*not a point"),
        ("lat,latitude,lon\n1,2,3", "“lat” and “latitude” mean the same"),
        ("lat,lon (°W)\n1,2", "read as degrees east"),
        ("distance,bearing (mil)\n1 m,200", "read as degrees"),
        ("x,y\n350,120", "could be pixels or metres"),
        ("Ann,1,2", "No header row"),
        ("lat,lon\n", "no rows under the header"),
        (" \n", "empty"),
        ('<?xml version="1.0"?><gpx/>', "cannot open this kind of file"),
        (b"\xd0\xcf\x11\xe0old", "Save it again as .xlsx"),
    ],
)
def test_a_fault_names_its_cause(table, message):
    with pytest.raises(BlastmapError, match=message):
        read(table)


@pytest.mark.parametrize("table", ["lat,lon\n1,2", "x (m),y (m)\n1,2"])
def test_a_flat_map_takes_only_pixels(table):
    with pytest.raises(BlastmapError, match="pixels"):
        read(table, "flat")


def test_faults_are_listed_in_order_and_counted():
    with pytest.raises(BlastmapError) as caught:
        read("lat,lon\n" + "?,1\n1,2,3\n" * 6)
    *rows, rest = str(caught.value).splitlines()
    assert [row.split(",")[0] for row in rows] == [f"Row {number}" for number in range(2, 12)]
    assert rest == "… and 2 more."


def test_a_workbook_gives_the_sheet_that_is_asked_for():
    content = workbook(Strikes=CELLS, Party=[["name", "lat", "lon"], ["Ann", 1, 2]])
    assert strikes(read(content, holds="strikes")) == STRIKES
    party = read(content, holds="tokens")
    assert tokens(party) == [("Ann", (1, 2))]
    assert party.notes == ["Only the sheet “Party” was read."]


def test_hidden_sheets_and_far_off_formatting_are_passed_over():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Old=CELLS[:2], Strikes=CELLS)))
    book.active = 1
    book["Old"].sheet_state = "hidden"
    book["Strikes"]["XFD1048576"].number_format = "0.00"
    assert strikes(read(saved(book))) == STRIKES


def test_a_failed_formula_is_noted():
    imported = read(workbook(Party=[["lat", "lon", "endurance"], [1, 2, "#DIV/0!"]]))
    assert imported.notes == ["Cells that show an error, such as “C2”, count as empty."]


@st.composite
def workbooks_with_a_damaged_part(draw):
    source, buffer = zipfile.ZipFile(io.BytesIO(AS_SAVED["workbook"])), io.BytesIO()
    victim = draw(st.sampled_from([n for n in source.namelist() if n.startswith("xl/")]))
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in source.namelist():
            part = source.read(name)
            archive.writestr(name, draw(damaged(part)) if name == victim else part)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "contents",
    [
        damaged(STRIKES_CSV.encode()),
        damaged(SPREADSHEET.encode("utf-16")),
        damaged(AS_SAVED["workbook"]),
        workbooks_with_a_damaged_part(),
    ],
    ids=["csv", "spreadsheet", "zip", "xml"],
)
@given(data=st.data())
def test_a_damaged_table_gives_rows_or_our_error(contents, data):
    try:
        imported = read(data.draw(contents))
    except BlastmapError as error:
        assert_plain(error)
    else:
        assert_usable(imported)


def test_an_id_column_is_another_tools_and_is_passed_over():
    imported = open_content(b"id,name,lat,lon\n7,Ann,1,2\n7,Bo,3,4\n", stage())
    assert [token.id for token in stage(tokens=imported.tokens).tokens] == ["Ann #0", "Bo #0"]
    assert imported.notes == ["Columns not used: “id”."]


@pytest.mark.parametrize(
    ("table", "towns"),
    [
        ("city,state\nParis,Texas\nPortland,ME", ["Paris, Texas", "Portland, Maine"]),
        ("Town,Province,Country\nLondon,,Canada\nParis,,", ["London, Ontario", "Paris, France"]),
        ('place,country\n"48.8, 2.3",France', [None]),
    ],
)
def test_a_state_or_country_may_have_its_own_column(table, towns):
    imported = read(table, holds="strikes", overrides={"yield_": "1 kt"})
    assert [strike.town for strike in imported.strikes] == towns
    assert imported.notes == []


def test_x_and_y_on_a_globe_are_degrees_with_a_note():
    imported = read("X,Y,name\n7.125,46.5,Depot")
    assert tokens(imported) == [("Depot", (46.5, 7.125))]
    assert imported.notes == ["X was read as longitude, and Y as latitude."]


@pytest.mark.parametrize("wkt", ["PointZ (7 46 9)", "MULTIPOINT ((7 46))", "SRID=4326;POINT(7 46)"])
def test_a_point_as_each_gis_writes_it(wkt):
    assert read(f"wkt,name\n{wkt},Hut").tokens[0].at == (46, 7)


def test_a_fault_in_text_that_is_not_unicode_says_what_was_assumed():
    with pytest.raises(BlastmapError, match=r"(?s)^Row 2.*Windows-1252 was assumed"):
        read("name,lat,lon\nСклад,север,2".encode("cp1251"))


@pytest.mark.parametrize("holds", ["strikes", "tokens"])
def test_a_town_with_real_namesakes_is_noted_once(holds):
    table = "place\nChicago\nAurora\nParis\nAurora\n41.9 -87.6"
    taken, advice = read(table, holds=holds, overrides={"yield_": "1 kt"}).notes
    assert taken == (
        "“Aurora” was taken as Aurora, Colorado, not Aurora, Illinois or Aurora, Ontario."
    )
    assert "“state” or “country” column" in advice


def test_a_state_settles_a_namesake_and_a_country_may_not():
    assert read("place,state\nAurora,IL").notes == []
    assert read("place,country\nAurora,USA").notes[0].endswith("Colorado, not Aurora, Illinois.")


def test_many_namesakes_are_counted():
    towns = "Aurora Springfield Cambridge Valencia Columbus Vancouver Birmingham"
    notes = read("\n".join(["place", *towns.split()])).notes
    assert len(notes) == 6
    assert "2 more names" in notes[-1]
