"""An output never takes the place of the layer that places were read from."""

import pytest

import blastmap
from blastmap.errors import BlastmapError

FORT = '{"type":"Feature","properties":{},"geometry":{"type":"Point","coordinates":[1,1]}}'


@pytest.mark.parametrize(
    ("verb", "words"), [("rings", {}), ("places", {}), ("effects", {"distance": "1 km"})]
)
def test_a_layer_of_places_is_never_written_over(tmp_path, verb, words):
    (layer := tmp_path / "forts.geojson").write_text(FORT)
    with pytest.raises(BlastmapError, match="is an input"):
        getattr(blastmap, verb)(at=(1, 1), yield_="1 Mt", places=layer, output=layer, **words)
    assert layer.read_text() == FORT
