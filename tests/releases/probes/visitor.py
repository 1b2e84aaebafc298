"""A visitor over HTTP. Only this file knows a table's forms and messages, which are internal."""

import io
import json
import re
import secrets
import time
from html.parser import HTMLParser

import jwt
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.test import Client
from django.urls import reverse
from PIL import Image

JSON = {"Accept": "application/json"}
MOST_ACTIONS = 2000


class Buttons(HTMLParser):
    """`found` holds what each enabled submit button of a page would post, and where."""

    def __init__(self, html):
        super().__init__()
        self.found, self.fields, self.action = [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.fields = {}
            self.action = attrs["action"] if attrs.get("method") == "post" else None
        elif tag == "input" and attrs.get("type") == "hidden":
            self.fields[attrs["name"]] = attrs.get("value", "")
        elif tag == "button" and self.action and attrs.get("aria-disabled") != "true":
            own = {attrs["name"]: attrs.get("value", "")} if "name" in attrs else {}
            self.found.append((self.action, {**self.fields, **own}))

    def handle_endtag(self, tag):
        if tag == "form":
            self.action = None


class Visitor(Client):
    """A table is given by its code."""

    def __init__(self, session=None, token=None, **options):
        super().__init__(headers={"host": "localhost"}, **options)
        self.prefix = reverse("board_arcade:catalog")
        if session:
            self.cookies["sessionid"] = session
        if token:
            self.defaults["HTTP_X_ARCADE_TOKEN"] = token

    def enter_frame(self, site, **held):
        """Do as a frame's script does with the `guest` or `voucher` that its page holds."""
        answer = self.post(f"{self.prefix}host-sites/{site}/enter/", held).json()
        assert not answer["problem"], answer["problem"]
        self.defaults["HTTP_X_ARCADE_TOKEN"] = answer["token"]
        return answer

    def page(self, path, **options):
        response = self.get(path, **options)
        assert response.status_code == 200, (path, response.status_code)
        return response

    def submit(self, path, **fields):
        response = self.post(path, fields)
        assert response.status_code == 302, response.text

    def add(self, model, **fields):
        self.submit(f"/admin/board_arcade/{model}/add/", **fields)

    def add_listing(self, slug, game, ranked=False, options=(), **fields):
        """`ranked` turns on its public tables, its ratings and its leaderboard."""
        switches = ("has_public_tables", "has_ratings", "has_leaderboard") if ranked else ()
        fields |= dict.fromkeys(switches, "on")
        fields |= {f"option-{game}-{name}": value for name, value in dict(options).items()}
        title = slug.replace("-", " ").title()
        self.add(
            "listing", title=title, slug=slug, game=game, status="published", order=9, **fields
        )

    def at(self, table, page="", **options):
        return self.page(f"{self.prefix}tables/{table}/{page and page + '/'}", **options)

    def press(self, html, *verbs):
        """Press the button of the first of `verbs` that has one. Returns the next page."""
        buttons = Buttons(html).found
        offered = [each for verb in verbs for each in buttons if each[1].get("do") == verb]
        return self.post(*offered[0], follow=True) if offered else None

    def ask_to_play(self, slug, **choices):
        return self.post(f"{self.prefix}games/{slug}/play/", choices)

    def open(self, slug, **choices):
        return code_in(self.ask_to_play(slug, **choices).url)

    def tables(self):
        """Those that the catalog shows as this visitor's own."""
        return sorted(set(re.findall(r"/tables/(\w+)/", self.page(self.prefix).text)))

    def config(self, table):
        script = re.search(r"data-config[^>]*><script[^>]*>(.*?)</script>", self.at(table).text)
        return json.loads(script[1])

    def look_at(self, table):
        config = self.config(table)
        state = config["update"]
        return {
            "id": config["match"],
            "commitment": config["commitment"],
            "own seats": config["seats"],
            "stage": state["stage"],
            "entries": state["version"],
            "actions": state["after"],
            "turn": state["turn"],
            "names": [name.strip("\u2068\u2069") for name in state["names"]],
        }

    def headline(self, table):
        return re.search(r'class="ba-result".*?<h2>(.*?)</h2>', self.at(table).text, re.S)[1]

    def do(self, table, verb, **fields):
        path = f"{self.prefix}tables/{table}/act/"
        response = self.post(path, {"do": verb, **fields}, headers=JSON)
        assert response.status_code == 200, (verb, response.status_code, response.text[-300:])
        answer = response.json()
        # The releases themselves answer with a list of states.
        return answer["updates"][-1] if "updates" in answer else answer["update"]

    def whole_turns(self, table):
        """The notation of each, from the buttons of a page without scripts."""
        page = self.page(f"{self.prefix}tables/{table}/?turns=on")
        posts = (fields for _, fields in Buttons(page.text).found)
        return [fields["action"] for fields in posts if fields.get("do") == "move"]

    def resign(self, table):
        self.do(table, "leave", confirmed="on")

    def series_score(self, table):
        line = re.search(r"data-series>(.*?)</p>", self.at(table).text)[1]
        return [int(wins) for wins in re.findall(r"<b>(\d+)</b>", line)]

    def roll_and_ask_for_hint(self, table):
        self.do(table, "roll", after=self.do(table, "continue")["after"])
        return self.post(f"{self.prefix}tables/{table}/hint/", headers=JSON).json()["text"]

    def signed_result(self, table):
        return self.at(table, "result").json()["signed"]

    def end_as_admin(self, match_id):
        fields = {"action": "stop_tables", "_selected_action": int(match_id, 16), "confirmed": "on"}
        assert self.post("/admin/board_arcade/table/", fields).status_code == 302

    async def first_push(self, application, config):
        """The stage of the match, as a new socket is told it."""
        socket, state = await connect(application, config)
        await socket.disconnect(timeout=60)
        return state["stage"]


async def connect(application, config):
    socket = WebsocketCommunicator(application, config["urls"]["socket"])
    await socket.connect(timeout=60)
    await socket.send_json_to({"pass": config["pass"]})
    return socket, await socket.receive_json_from(timeout=60)


async def roll_over_socket(application, config):
    """Roll once and go. Returns the push that answers it."""
    socket, state = await connect(application, config)
    await socket.send_json_to({"do": "roll", "after": (before := state["after"])})
    while state["after"] == before:
        state = await socket.receive_json_from(timeout=60)
    await socket.disconnect(timeout=60)
    return state


def new_user(username, **fields):
    """A visitor who is signed in to a new account, which is their `user`."""
    visitor = Visitor()
    visitor.user = apps.get_model("auth.User").objects.create(username=username, **fields)
    visitor.force_login(visitor.user)
    return visitor


def vouched_for(subject, secret, **claims):
    """A user of the host site `blog`, in its frame."""
    claims |= {"iss": "blog", "aud": "board-arcade", "sub": subject, "exp": int(time.time()) + 300}
    visitor = Visitor()
    visitor.enter_frame("blog", voucher=jwt.encode(claims, secret))
    return visitor


def cover_file():
    picture = io.BytesIO()
    Image.linear_gradient("L").resize((160, 100)).save(picture, "PNG")
    picture.seek(0)
    picture.name = "cover.png"
    return picture


def code_in(path):
    return re.search(r"/tables/(\w+)/", path)[1]


def arrive(table, players):
    """Open the table in turn, as pages that poll. Returns the state that the last one gets."""
    return [player.do(table, "poll") for player in players][-1]


def start(table, players):
    players[0].do(table, "start")
    send_seeds(table, players)


def send_seeds(table, players):
    for player in players:
        player.do(table, "seed", seed=secrets.token_hex(16))


def last_move(table, player, state):
    """The piece that is furthest on, or else the action whose notation sorts last."""
    # Only the player on turn is told the offers, and `state` may be the answer to someone else.
    offers = state["moves"] or player.config(table)["update"]["moves"]
    if any("changes" in offer for offer in offers):
        return {"action": max(player.whole_turns(table))}
    if "from" in offers[0]:
        return {"from": max(offer["from"] for offer in offers)}
    if offers[0]["action"].startswith("move "):
        return {"action": f"move {max(int(offer['action'].split()[1]) for offer in offers)}"}
    return {"action": max(offer["action"] for offer in offers)}


def drop_discs(table, players, columns):
    """Play Four in a Row from where it stands. `columns` has a digit for each disc."""
    state = arrive(table, players)
    for column in columns:
        move = {"after": state["after"], "action": f"drop {column}"}
        state = players[state["turn"]].do(table, "move", **move)


def win_at_four(table, players, winner):
    """The winner stacks the first column of an empty board, whoever begins."""
    begins = players[arrive(table, players)["turn"]] is winner
    drop_discs(table, players, "1717161" if begins else "71716161")


def play(table, players, rolls=None, after_each=lambda: None):
    """Play to the end, or until `rolls` have been made and the next is due.

    `players` are in seat order. They make `last_move`, and roll only when they must.
    """
    state = players[0].do(table, "continue")
    for _ in range(MOST_ACTIONS):
        if state["stage"] == "over" or (rolls == 0 and state["awaits"] == "roll"):
            return
        if state["awaits"] == "roll":
            state = players[state["turn"]].do(table, "roll", after=state["after"])
            rolls = rolls and rolls - 1
        elif state["awaits"]:
            player = players[state["turn"]]
            state = player.do(
                table, "move", after=state["after"], **last_move(table, player, state)
            )
        else:
            state = players[state["turn"] % len(players)].do(table, "continue")
        after_each()
    raise AssertionError(f"The match at {table} does not end.")
