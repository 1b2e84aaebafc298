"""Adds an article and a search title to each built-in listing that is still as it arrived.

A listing with other words may be in another language, and one with other options is a game for
which the advice was not measured. `tests/benchmarks/advice` measures it.

The Spanish is model-written.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.db import migrations
from django.utils.text import normalize_newlines

from board_arcade.catalog.new_site import built_in_games
from board_arcade.catalog.searching import fold
from board_arcade.engine.registry import installed_games

ARRIVED = {
    **import_module("board_arcade.migrations.0002_built_in_listings").LISTINGS,
    **import_module("board_arcade.migrations.0008_more_listings").LISTINGS,
}
WORDS = ("title", "summary", "description")


def page(search_title: str, heading: str, opening: str, *tips: str) -> dict[str, str]:
    listed = "\n".join(f"- {tip}" for tip in tips)
    return {"search_title": search_title, "article": f"## {heading}\n\n{opening}\n\n{listed}"}


ENGLISH = {
    "ludo": page(
        "Play Ludo online, with friends or against bots",
        "How to win at Ludo",
        "The die says how far, but you say which piece. Our hardest bot has these habits.",
        "**Capture when you can.** Your rival starts that piece again, and you get another roll.",
        "**Spend a 6 on a new piece.** The more pieces you have out, the more ways there are to "
        "use each roll.",
        "**Rescue a piece that is being chased.** If it stands alone on an open square with a "
        "rival close behind, move it out of reach.",
        "**Land on a star or a start square.** Nobody can capture you there.",
    ),
    "parchis": page(
        "Play Parchís online, with friends or against bots",
        "How to win at Parchís",
        "One capture can turn a match around. Our hardest bot has these habits.",
        "**Capture when you can.** Your rival starts that piece again, and you count 20.",
        "**Rescue a piece that is being chased.** If it stands alone on an open square with a "
        "rival close behind, move it out of reach.",
        "**Do not stop just ahead of a rival,** unless the square is safe or you form a blockade.",
        "**Keep a blockade shut while a rival waits behind it.** Play your other pieces for as "
        "long as the rules let you.",
        "**Stay on a safe square while a rival is close behind.** Move another piece, and let "
        "them go by.",
    ),
    "four-in-a-row": page(
        "Play Four in a Row online, with a friend or against a bot",
        "How to win at Four in a Row",
        "Most of the work is done before anyone has three in a line. Our hardest bot has these "
        "habits.",
        "**Begin in the centre.** Every line along a row or a diagonal needs a disc in column 4.",
        "**Keep your first four discs in columns 3 to 5,** unless you have to block. Fewer lines "
        "pass through the edges.",
        "**Stop a double threat before it is made.** Two rival discs side by side in the bottom "
        "row, with room at both ends, need an answer now.",
        "**Do not fill the space under your own winning space.** Your rival would block on top of "
        "your disc. Leave it free, and they lose if they fill it.",
    ),
    "backgammon": page(
        "Play Backgammon online, with a friend or against a bot",
        "How to win at Backgammon",
        "It is a race, but you can slow your rival down. Our hardest bot has these habits.",
        "**Hit a lone checker outside your home board.** The further it has come, the more ground "
        "your rival loses.",
        "**Close your points 5 and 7 early.** With your 6 and 8, they make a wall in front of "
        "your rival's last checkers.",
        "**Keep off your points 1 and 2 early in the game.** A checker there can no longer help "
        "to build that wall.",
        "**Bear off without leaving a checker alone** while a rival is still behind you. One hit "
        "can cost you a race that you had won.",
    ),
}

SPANISH = {
    "ludo": page(
        "Juega al Ludo online, con amigos o contra bots",
        "Cómo ganar al Ludo",
        "El dado dice cuánto avanzas, pero tú eliges la ficha. Así suele jugar nuestro bot más "
        "difícil.",
        "**Come cuando puedas.** Tu rival vuelve a empezar con esa ficha y tú tiras otra vez.",
        "**Usa el 6 para sacar ficha.** Cuantas más tengas fuera, más formas tendrás de "
        "aprovechar cada tirada.",
        "**Salva la ficha a la que persiguen.** Si está sola en una casilla sin protección y "
        "tiene un rival justo detrás, ponla fuera de su alcance.",
        "**Cae en una estrella o en una salida.** Ahí nadie puede comerte.",
    ),
    "parchis": page(
        "Juega al Parchís online, con amigos o contra bots",
        "Cómo ganar al Parchís",
        "Comer una ficha puede dar la vuelta a una partida. Así suele jugar nuestro bot más "
        "difícil.",
        "**Come cuando puedas.** Tu rival vuelve a empezar con esa ficha y tú cuentas 20.",
        "**Salva la ficha a la que persiguen.** Si está sola fuera de un seguro y tiene un rival "
        "justo detrás, ponla fuera de su alcance.",
        "**No te pares justo delante de un rival,** salvo en un seguro o formando una barrera.",
        "**No abras la barrera mientras un rival espere detrás.** Mueve tus otras fichas mientras "
        "las reglas te dejen.",
        "**Quédate en el seguro si tienes un rival justo detrás.** Mueve otra ficha y déjalo "
        "pasar.",
    ),
    "four-in-a-row": page(
        "Juega al Cuatro en línea online, con un amigo o contra un bot",
        "Cómo ganar al Cuatro en línea",
        "Casi todo se prepara antes de que nadie alinee tres. Así suele jugar nuestro bot más "
        "difícil.",
        "**Empieza por el centro.** Toda línea en una fila o en diagonal necesita una ficha en la "
        "columna 4.",
        "**Juega tus cuatro primeras fichas en las columnas 3 a 5,** salvo que tengas que "
        "bloquear. Por los bordes pasan menos líneas.",
        "**Frena la doble amenaza antes de que llegue.** Dos fichas rivales juntas en la fila de "
        "abajo, con sitio a los dos lados, piden respuesta ya.",
        "**No juegues debajo del hueco que te da la victoria.** Tu rival lo taparía jugando "
        "encima. Déjalo libre: si juega ahí, pierde.",
    ),
    "backgammon": page(
        "Juega al Backgammon online, con un amigo o contra un bot",
        "Cómo ganar al Backgammon",
        "Es una carrera, pero puedes frenar a tu rival. Así suele jugar nuestro bot más difícil.",
        "**Cómete las fichas sueltas que estén fuera de tu casa.** Cuanto más hayan avanzado, más "
        "terreno pierde tu rival.",
        "**Cierra pronto tus puntos 5 y 7.** Con el 6 y el 8 forman un muro delante de las "
        "últimas fichas de tu rival.",
        "**Al principio, no lleves fichas a tus puntos 1 y 2.** Desde ahí ya no pueden ayudar a "
        "levantar ese muro.",
        "**Saca tus fichas sin dejar ninguna suelta** mientras tu rival pueda alcanzarlas. Si te "
        "come una, puedes perder una carrera que tenías ganada.",
    ),
}


def built_in_listings(apps: Any, schema_editor: Any) -> Iterator[tuple[str, Any]]:
    listings = apps.get_model("board_arcade", "Listing").objects
    for slug in ENGLISH:
        for listing in listings.using(schema_editor.connection.alias).filter(
            key=ARRIVED[slug]["key"]
        ):
            yield slug, listing


def has_our_words(listing: Any, arrived: dict[str, Any]) -> bool:
    # Saving the admin's form unchanged turns each line's end into CRLF.
    def tidy(texts: dict[str, str]) -> dict[str, str]:
        return {name: normalize_newlines(text) for name, text in texts.items() if text}

    english = tidy({name: getattr(listing, name) for name in (*WORDS, "search_title", "article")})
    others = {language: tidy(texts) for language, texts in listing.translations.items()}
    return english == {name: arrived[name] for name in WORDS} and others == {"es": arrived["es"]}


def has_our_game(listing: Any, arrived: dict[str, Any]) -> bool:
    is_a_hosts = listing.game in installed_games() and listing.game not in built_in_games()
    # The form stores every switch, also those that are off.
    switched_on = {name: value for name, value in listing.options.items() if value}
    same_options = {"board": "ludo", **switched_on} == {
        "board": "ludo",
        **arrived.get("options", {}),
    }
    return listing.game == arrived["game"] and same_options and not is_a_hosts


def save(listing: Any) -> None:
    languages = [vars(listing), *listing.translations.values()]
    texts = [each.get(name) for each in languages for name in (*WORDS, "search_title")]
    listing.search_text = fold(" ".join(filter(None, [listing.slug, *texts])))
    listing.save(update_fields=["search_title", "article", "translations", "search_text"])


def add_pages(apps: Any, schema_editor: Any) -> None:
    for slug, listing in built_in_listings(apps, schema_editor):
        if has_our_words(listing, ARRIVED[slug]) and has_our_game(listing, ARRIVED[slug]):
            listing.search_title = ENGLISH[slug]["search_title"]
            listing.article = ENGLISH[slug]["article"]
            listing.translations["es"] |= SPANISH[slug]
            save(listing)


def remove_pages(apps: Any, schema_editor: Any) -> None:
    """Takes back the texts that are still ours."""
    for slug, listing in built_in_listings(apps, schema_editor):
        for name in ("search_title", "article"):
            if getattr(listing, name) == ENGLISH[slug][name]:
                setattr(listing, name, "")
            if listing.translations.get("es", {}).get(name) == SPANISH[slug][name]:
                del listing.translations["es"][name]
        save(listing)


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0021_boards_in_one_spelling")]
    operations = [migrations.RunPython(add_pages, remove_pages)]
