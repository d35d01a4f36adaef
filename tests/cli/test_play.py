import json

import blastmap
from blastmap.files import shipped
from tests.cli.running import run
from tests.samples import HOSTILE

RETREAT = str(shipped("data/examples/retreat.json"))


def play(*words, folder):
    done = run("play", *words, folder=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_playing_on_from_a_saved_file_is_playing_straight_through(tmp_path):
    play(RETREAT, "--until", "30min", "--seed", "5", "-o", "half.json", folder=tmp_path)
    rest = json.loads(play("half.json", "--until", "8months", "--json", folder=tmp_path))
    assert rest == blastmap.play(RETREAT, until="240 d", seed=5).record()
    assert rest["clock_s"] == 240 * 86_400
    back = run("play", "half.json", "--until", "90s", folder=tmp_path)
    assert (back.returncode, "does not run backward" in back.stderr) == (1, True)


def test_a_table_s_time_column_sets_the_strikes_off(tmp_path):
    table = (
        "name,lat,lon,yield,time\nLate,0,0,1 kt,1:30\nAt once,0,0,1 kt,\nSoon,0,0,1 kt,2 turns\n"
    )
    (tmp_path / "strikes.csv").write_text(table)
    log = json.loads(play("strikes.csv", "--until", "2d", "--json", folder=tmp_path))["log"]
    assert [(e["strike"], e["time_s"]) for e in log] == [
        ("At once", 0),
        ("Soon", 12),
        ("Late", 5400),
    ]


def test_a_name_stays_text_in_the_log_s_files(tmp_path):
    scenario = blastmap.effects(yield_="1 kt", distance="1 km").scenario
    named = scenario.with_token(scenario.tokens[0].but(name=f"={HOSTILE}"))
    played = blastmap.play(named, until=0)
    assert ",'=<b>" in played.save(tmp_path / "log.csv").read_text("utf-8")
    assert "<b>" not in played.save(tmp_path / "log.md").read_text("utf-8")


def test_a_time_column_may_give_its_unit_or_mean_something_else(tmp_path):
    table = tmp_path / "strikes.csv"
    table.write_text("lat,lon,yield,Time (min)\n0,0,1 kt,90\n")
    assert blastmap.rings(table).scenario.strike.time == 5400
    table.write_text("lat,lon,yield,Time\n0,0,1 kt,dawn\n")
    assert "“Time” was not used" in blastmap.rings(table).notes[0]
