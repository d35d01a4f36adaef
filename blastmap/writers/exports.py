"""Every format that a result can be saved in, by its extension."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from blastmap.errors import BlastmapError, either, quoted
from blastmap.files import write_file
from blastmap.geometry.worlds import Box
from blastmap.scenario.players import for_players
from blastmap.simulate import Simulation
from blastmap.writers.geojson import write_geojson
from blastmap.writers.kml import write_kml
from blastmap.writers.log import write_log_csv, write_log_markdown
from blastmap.writers.picture_words import USUAL_SIZE, parse_size, parse_view
from blastmap.writers.results import write_csv, write_markdown
from blastmap.writers.scenario import write_scenario
from blastmap.writers.templates.layout import Layout

_SECRET_DOORS = (
    "A tabletop will show the secret doors as ordinary ones. In the players' copy they are walls."
)


@dataclass(frozen=True)
class Choices:
    players: bool = False
    """Leave out all that is secret."""
    tabletop: str | int | None = None
    """Makes a PNG a template: a virtual tabletop's name, or pixels to a square."""
    square: str | None = None
    """The ground that a template's square, or an SVG's inch, stands for."""
    view: Box | None = None
    """What a picture shows, in the world's plane. With none, it holds every strike."""
    size: str | None = None
    """Of a picture: a name such as `large`, or pixels such as `1920x1080`."""
    rules_text: bool = False
    """Beside a picture, what each ring of the selected strike does."""
    every_strike: bool = False
    """In a template, and not just the selected one."""
    of_play: bool = False
    """Makes a CSV or Markdown file the log, and not the odds."""

    def layout(self, simulation: Simulation) -> Layout:
        return Layout(simulation, every_strike=self.every_strike)

    def makes_a_template(self, extension: str) -> bool:
        return self.tabletop is not None or extension == ".svg"

    def check(self, extension: str) -> None:
        """Refuse those that mean nothing for a format."""
        is_template = self.makes_a_template(extension)
        if self.tabletop is not None and extension != ".png":
            raise BlastmapError("A tabletop template is a .png file.")
        if self.square is not None and not is_template:
            raise BlastmapError("The size of a square is for a tabletop template or an .svg file.")
        if self.every_strike and not is_template:
            raise BlastmapError(
                "Every strike is in that file already. The word is for a tabletop template or an "
                ".svg file."
            )
        is_shaped = self.view is not None or self.size is not None or self.rules_text
        if is_shaped and (is_template or extension != ".png"):
            raise BlastmapError(
                "A view, a size and the rules text are for a picture: a .png file that is not a "
                "template."
            )


# Pillow and Folium are imported only when their format is asked for, to keep the command quick.


def _png(simulation: Simulation, choices: Choices) -> Iterable[bytes]:
    from blastmap.writers.png import write_png
    from blastmap.writers.templates.tabletop import plan_template, write_template

    if choices.tabletop is None:
        size = parse_size(USUAL_SIZE if choices.size is None else choices.size)
        view = choices.view and parse_view(choices.view)
        return write_png(simulation, size, view, rules_text=choices.rules_text)
    layout = choices.layout(simulation)
    return write_template(layout, plan_template(layout, choices.tabletop, choices.square))


def _svg(simulation: Simulation, choices: Choices) -> Iterable[bytes]:
    from blastmap.writers.templates.paper import plan_inch_m, write_svg

    layout = choices.layout(simulation)
    return write_svg(layout, plan_inch_m(layout, choices.square))


def _uvtt(simulation: Simulation, _: Choices) -> Iterable[bytes]:
    from blastmap.writers.uvtt import plan_sheet, write_uvtt

    return write_uvtt(simulation, plan_sheet(simulation))


def _html(simulation: Simulation, _: Choices) -> Iterable[bytes]:
    from blastmap.writers.html import standalone_page

    yield standalone_page(simulation).encode()


WRITERS: dict[str, Callable[[Simulation, Choices], Iterable[bytes]]] = {
    ".geojson": lambda simulation, _: write_geojson(simulation),
    ".kml": lambda simulation, _: write_kml(simulation),
    ".html": _html,
    ".png": _png,
    ".svg": _svg,
    ".dd2vtt": _uvtt,
    ".csv": lambda s, choices: write_log_csv(s.scenario) if choices.of_play else write_csv(s),
    ".md": lambda s, choices: (
        write_log_markdown(s.scenario) if choices.of_play else write_markdown(s)
    ),
    ".json": lambda simulation, _: write_scenario(simulation.scenario),
}


@dataclass(frozen=True)
class Export:
    """One file that has been asked for."""

    seen: Simulation
    """Without its secrets, if the file is for the players."""
    extension: str
    choices: Choices

    @classmethod
    def of(cls, simulation: Simulation, extension: str, choices: Choices) -> Self:
        if extension not in WRITERS:
            raise BlastmapError(
                f"{quoted(extension)} is not a known format. Use {either(WRITERS)}."
            )
        choices.check(extension)
        seen = Simulation(for_players(simulation.scenario)) if choices.players else simulation
        is_of_odds = extension in (".csv", ".md") and not choices.of_play
        if seen.scenario.strike.is_stand_in and (is_of_odds or choices.makes_a_template(extension)):
            raise BlastmapError("Every strike is secret, so this file would be empty. Show one.")
        if is_of_odds and not seen.scenario.tokens:
            raise BlastmapError(
                f"A {extension} file lists what happens to tokens, and there are none."
            )
        return cls(seen, extension, choices)

    def chunks(self) -> Iterable[bytes]:
        """Its bytes, made as they are read. Faulty choices are refused before that."""
        return WRITERS[self.extension](self.seen, self.choices)

    def flaws(self) -> list[str]:
        """What will look wrong in a file that is worth having all the same."""
        seen, choices = self.seen, self.choices
        if self.extension == ".dd2vtt":
            has_secrets = any(wall.secret and not wall.open for wall in seen.scenario.walls)
            return [_SECRET_DOORS] * has_secrets
        if self.extension != ".png":
            return []
        from blastmap.writers.lettering import lettering_faults
        from blastmap.writers.png import png_texts

        if choices.tabletop is None:
            return lettering_faults(png_texts(seen, rules_text=choices.rules_text))
        layout = choices.layout(seen)
        labels = [zone.label for each in layout.targets for zone in each.rings]
        return lettering_faults(labels + [each.blast.name for each in layout.named])

    def file_name(self, name: str) -> str:
        """A template's name gains its size in squares."""
        choices = self.choices
        if choices.tabletop is None:
            return name
        from blastmap.writers.templates.tabletop import plan_template

        plan = plan_template(choices.layout(self.seen), choices.tabletop, choices.square)
        return "{}_{}x{}.png".format(Path(name).stem, *plan.squares)


def export(simulation: Simulation, extension: str, choices: Choices) -> Iterable[bytes]:
    return Export.of(simulation, extension, choices).chunks()


def save(simulation: Simulation, path: Path, choices: Choices) -> tuple[Path, list[str]]:
    """Write a file whole or not at all, and return its path and its flaws."""
    file = Export.of(simulation, path.suffix.lower(), choices)
    chunks, path = file.chunks(), path.with_name(file.file_name(path.name))
    write_file(path, chunks)
    return path, file.flaws()
