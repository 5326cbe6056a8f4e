"""Just enough of a browser: cookies, forms, and reading a page."""

import re
import shutil
from contextlib import closing
from dataclasses import dataclass
from html import unescape
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from urllib.parse import quote, urlencode, urlsplit

from strikerank.web.places import PLACES, TABLE, address

ADDRESSES = [address(key, tab) for key, place in PLACES.items() for tab in place.tabs]


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    html: str

    def __post_init__(self):
        """Drops the spaces that depend on where a template's lines are broken: between tags, and just inside one."""
        if self.headers.get_content_type() == "text/html":
            spaced = re.sub("  +", " ", self.html).replace(" >", ">").replace("> <", "><").replace(" </", "</")
            self.html = "".join(re.split(r"(<\w[^<>]*+>) ", spaced))

    def find(self, pattern):
        return [unescape(each) for each in re.findall(pattern, self.html, re.DOTALL)]

    @property
    def problem(self):
        return "".join(self.find(r'class="problem" role="alert">\s*<p>(.*?)</p>'))

    @property
    def address(self):
        return self.find(r'data-address="(.*?)"')[0]

    @property
    def creatures(self):
        return self.find(r'<article id="card-(.*?)"')

    @property
    def question(self):
        return self.find(r'data-question="(\d+)"')[0]


class Client:
    def __init__(self, server):
        self.server = server
        self.cookies = SimpleCookie()
        self.csrf = ""
        self.place = TABLE  # where its commands are sent from, and its dialogs opened

    def connect(self):
        return HTTPConnection("127.0.0.1", self.server.port, timeout=20)

    def send(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        with closing(self.connect()) as connection:
            connection.request(method, path, body, {"Cookie": cookies, **(headers or {})})
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Reply(response.status, response.headers, response.read().decode())

    def get(self, path=TABLE, headers=None):
        return self.send("GET", path, headers=headers)

    def post(self, path, fields=None, headers=None):
        usual = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": self.csrf, "HX-Request": "true"}
        return self.send("POST", path, urlencode(fields or {}), usual | {"Place": self.place} | (headers or {}))

    def enter(self):
        self.get(urlsplit(self.server.link).path)
        (self.csrf,) = self.get().find('data-csrf="(.*?)"')
        return self

    def start_afresh(self, title):
        """Opens a new campaign, and removes those that earlier tests left at this table."""
        earlier = list((self.server.home / "campaigns").glob("*.strikerank"))
        self.do("new-campaign", title=title)
        for path in earlier:
            path.unlink(missing_ok=True)
            shutil.rmtree(self.server.home / "backups" / path.stem, ignore_errors=True)
        return self

    def do(self, command, /, **fields):
        """A new fight takes the place of any that an earlier test left going."""
        replacing = {"anyway": "true"} if command in ("new-fight", "start-encounter", "start-prepared") else {}
        reply = self.post(f"/do/{command}", replacing | fields)
        assert (reply.status, reply.problem) == (200, "")
        return reply

    def page(self, *parts):
        """One of the places' pages, by the parts of its address. It must not lead elsewhere."""
        reply = self.get(address(*parts), {"HX-Request": "true"})
        assert (reply.status, reply.address) == (200, address(*parts))
        return reply

    def dialog(self, name):
        reply = self.get(f"/?dialog={quote(name)}", {"HX-Request": "true", "Place": self.place})
        assert reply.status == 200, name
        return reply

    def line_up(self, foe="bandit"):
        """Vasana and one foe at arm's length. Returns their ids."""
        self.do("set-declaring", on="true")
        return self.do("new-fight", distance=1, **{"party.vasana": 1, f"foes.{foe}": 1}).creatures

    def duel(self):
        """Vasana is up against a dodging bandit. Returns their ids."""
        vasana, bandit = self.line_up()
        self.do("declare", creature=vasana, target=bandit, intent='{"action": "attack", "item": "Broadsword"}')
        self.do("declare", creature=bandit, intent='{"action": "wait"}')
        self.do("set-habits", creature=bandit, defense="dodge")
        self.do("resolve")
        return vasana, bandit


def spell_boxes(name, lasts, cost=0, **changes):
    """What the spell form sends for a spirit spell that changes these figures."""
    boxes = {"name": name, "magic": "spirit", "lasts": lasts, "cost": cost}
    boxes |= {f"change.{to}": by for to, by in changes.items()}
    return {f"entry.{path}": text for path, text in boxes.items()}
