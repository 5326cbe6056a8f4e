"""A stat block as an entry. The order matters: each step takes its text out of the way of the next."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from strikerank.fight.muster import MAX_COMBATANTS
from strikerank.formats.armory import weapon_type
from strikerank.formats.corrections import corrected_figures
from strikerank.formats.reading import Account
from strikerank.formats.statblock import asides, attacks, blocks, figures, outfit, ratings
from strikerank.formats.statblock.labels import notes
from strikerank.formats.statblock.locations import take_locations
from strikerank.formats.statblock.page import DICE, Page, plain_text
from strikerank.formats.statblock.spells import take_spells
from strikerank.formats.statblock.weapons import dice, number, weapon_entries
from strikerank.model.content import Content
from strikerank.model.names import slug
from strikerank.model.world import World
from strikerank.packs.format import CreatureEntry, LocationEntry
from strikerank.packs.library import Library
from strikerank.packs.reading import inside
from strikerank.rules.body.stamina import stamina
from strikerank.rules.editions import EDITIONS
from strikerank.rules.magic.known import split

# The longest of real sheets is a third of this. The rest of a longer block is reported, not read.
MAX_BLOCK = 20_000
MAX_WEAPONS = 50

_EDITION = rf"^(?:rules|edition|system): ?({'|'.join(map(re.escape, sorted(EDITIONS, key=len, reverse=True)))})\b"
# In order: the first edition to show a sign is taken.
_SIGNS = {
    "rq3": r"\bAPP(?:earance)?\b[ :\n]{1,3}(?:\d|[A-Z]{3})|\bfatigue(?: points)?[ :]{1,2}\d|\bdivine magic|\bRQ ?3\b",
    "rq2": r"\bdefen[sc]e[ :]{1,2}\d|\btreasure factor|\bbattle magic|\bRQ ?2\b",
    "rqg": r"\brunes\b|\bpassions\b|\brune points|\bbase SR|\bspirit combat|\breputation\b|\bRQG\b",
}
_RUNE_POOL = r"\brune (?:magic|spells) ?\((\d\d?) ?(?:rune )?(?:points?|pts?\.?|RPs?)[,;)]"
_HEADINGS = (
    r"(?:^|(?<=\0))[# ]{0,7}(?:characteristics?|attributes|average|quality|value|hit locations?|locations?|stats)"
    r"(?: (?:average|value|attributes))?:?(?=[ \0]{0,200}$)"
)


def read(text: str, library: Library, answers: Mapping[str, str], usual: str) -> list[tuple[CreatureEntry, Account]]:
    text = plain_text(text)
    # Another game's block may have no characteristics that we know.
    blocks.refuse_other_games(text[:MAX_BLOCK])
    found = []
    for block, anchor in blocks.split(text):
        first = max(0, anchor - MAX_BLOCK // 2)
        # The third edition has every spell that the others cast on a weapon.
        rest, cast, raised = asides.lift(block[anchor : first + MAX_BLOCK], library.content.under("rq3"))
        page = Page(block[first:anchor] + rest)
        blocks.refuse_other_games(page.whole)
        heading, sure = blocks.take_name(page, anchor - first)
        name, count = _name_and_count(heading)
        account = Account(slug(name), answers, count=count, unread=raised)
        if not sure:
            account.guessed.append(f"The name is taken to be {name}." if name else "No name was found.")
        with inside(name := name or "Unnamed creature"):
            entry = _entry(page, name, library, account, usual)
        entry = _with_spells_beside_weapons(entry, cast, account)
        before, after = (list(filter(None, part.split("\n"))) for part in (block[:first], block[first + MAX_BLOCK :]))
        account.unread = before + account.unread + after
        if account.unread:
            account.secret = "\n".join(["Not read from its stat block:", *account.unread])[:10_000]
        found.append((entry, account))
    return found


def _name_and_count(heading: str) -> tuple[str, int]:
    name = re.sub(r" \((?:RQ ?[23G])\)", "", heading, flags=re.I)
    found = re.fullmatch(r"(?P<name>.+) (?:\(?[x×] ?|\()(?P<count>\d{1,3})\)?", name, re.I) or re.fullmatch(
        r"(?P<count>\d{1,3})(?: ?[x×])? (?P<name>[^\W\d].+)", name, re.I
    )
    return (found["name"], min(max(1, int(found["count"])), MAX_COMBATANTS)) if found else (name, 1)


def _with_spells_beside_weapons(entry: CreatureEntry, cast: list[str], account: Account) -> CreatureEntry:
    listed = {slug(split(each)[0]) for each in (*entry.spirit_magic, *entry.rune_magic)}
    spells = {slug(split(each)[0]): each for each in cast}
    for spell in spells.values():
        account.guessed.append(f"{spell} is a spell that it can cast. Its figures are taken to be without it.")
    return replace(entry, spirit_magic=(*entry.spirit_magic, *(spells[key] for key in spells if key not in listed)))


def _entry(page: Page, name: str, library: Library, account: Account, usual: str) -> CreatureEntry:
    prose = notes(page.text)
    remarks = [page.text[start:end].strip() for start, end in prose]
    for note in prose:
        page.take(*note)
    rules = _edition(page, account, usual)
    content, bodies = library.content.under(rules), library.bodies(rules)
    fields: dict[str, Any] = figures.take_ranks(page) | figures.take_others(page)
    fields |= figures.take_labelled(page, account, figures.EARLY)
    fatigue = figures.take_fatigue(page)
    fields["category_bonuses"] = ratings.take_bonuses(page)
    body, locations = take_locations(page, bodies, account)
    lines = attacks.take_tables(page, content)
    spirit = (
        page.take_first(rf"^attack (\d{{1,3}})%\ndamage: ?({DICE})") if "spirit combat" in page.text.lower() else None
    )
    lines += [attacks.Attack("Spirit Combat", {"skill": spirit[1], "damage": spirit[2]})] if spirit else []
    inline = attacks.take_inline(page, content, account)
    fields = figures.take_labelled(page, account, {"hit_points"}) | fields
    if not fields.get("hit_points") and (
        rival := next((each for each in inline if "points" in each.cells and len(each.cells) < 4), None)
    ):
        account.guessed.append(f"The hit points after {rival.name} are taken to be the weapon’s.")
    armor, worn = outfit.take_armor(page)
    kit = outfit.take_kit(page)
    if pool := re.search(_RUNE_POOL, page.text, re.I):
        fields.setdefault("rune_points", int(pool[1]))
    fields |= take_spells(page, content, account)
    page.discard(_HEADINGS)
    rated = ratings.take_ratings(page, content)
    if rated.tangled:
        account.guessed.append("Two columns of the page run into each other. Check the skills and passions.")
    lines = _without_spirit_combat(lines + inline, rated.skills, fields)
    lines += _named_only(lines, rated, content)
    account.unread = page.unread() + account.unread + remarks
    account.unread += [each.name for each in lines[MAX_WEAPONS:]]
    known = (each for each in rated.skills if not content.skill_type(each) and not weapon_type(each, content))
    account.keep_by_name("Skills", known)
    entry = CreatureEntry(
        name,
        rules=rules,
        body=body,
        locations=tuple(locations),
        skills=rated.skills,
        runes={rune: rating for rune, rating in rated.runes.items() if rating},
        passions=rated.passions,
        kit=(*([f"Armor: {worn}"] if worn.lower() not in ("", "none") and not worn.isdigit() else []), *kit),
        note=" ".join(remarks),
        **{key: value for key, value in fields.items() if value or key != "hit_points"},
    )
    if len(entry.characteristics) < 3 and entry.hit_points and lines:
        entry = _ordinary(entry, account)
    wields = any((kind := weapon_type(each.name, content)) and kind.kind != "natural" for each in lines)
    entry = corrected_figures(_embodied(entry, library, account, wields=wields), account)
    entry = _armored(entry, armor or ({"": 0} if worn.lower().startswith("none") else {}), library, account)
    if entry.rune_magic and not library.sheet(entry).rune_points:
        account.guessed.append("It has Rune spells, but no Rune points to cast them with.")
    if fatigue is not None and "CON" in entry.characteristics:
        entry = replace(entry, fatigue_load=stamina(World().add(library.sheet(entry), "foes")) - fatigue)
    return replace(entry, weapons=tuple(weapon_entries(lines[:MAX_WEAPONS], library.sheet(entry), content, account)))


def _edition(page: Page, account: Account, usual: str) -> str:
    stated = page.take_first(_EDITION)
    signs = [name for name, pattern in _SIGNS.items() if re.search(pattern, page.whole, re.I)]
    # Only the second edition gives a kind's dice and no magic points.
    old = re.search(rf"\bSTR:? {DICE}", page.text, re.I) and not re.search(r"magic points|\bMP\b", page.text, re.I)
    likeliest = stated[1].lower() if stated else signs[0] if signs else "rq2" if old else usual
    options = {name: each.title for name, each in EDITIONS.items()}
    return account.ask("rules", "Which edition is it for?", options, likeliest, sure=bool(stated) or len(signs) == 1)


def _without_spirit_combat(
    lines: list[attacks.Attack], skills: dict[str, int], fields: dict[str, Any]
) -> list[attacks.Attack]:
    """Sheets list it among the weapons, but it is a skill with a damage of its own."""
    for line in lines:
        if slug(line.name) == "spirit-combat":
            if (chance := number(line, "skill")) is not None:
                skills["Spirit Combat"] = chance
            if dice(line):
                fields.setdefault("spirit_damage", dice(line).text)
    return [line for line in lines if slug(line.name) != "spirit-combat"]


def _named_only(lines: list[attacks.Attack], rated: ratings.Ratings, content: Content) -> list[attacks.Attack]:
    """Weapons with only a chance. Those in a list of skills are carried only if nothing else is."""
    named = dict(rated.weapons)
    if not lines and not named:
        arms = [each for each in rated.skills if not content.skill_type(each) and weapon_type(each, content)]
        named = {each: rated.skills.pop(each) for each in arms}
    return [attacks.Attack(name, {"skill": str(chance)}) for name, chance in named.items()]


def _ordinary(entry: CreatureEntry, account: Account) -> CreatureEntry:
    account.guessed.append("It has no characteristics, so they are an ordinary person’s.")
    usual = dict.fromkeys(("STR", "CON", "POW", "DEX", "CHA"), 11) | {"SIZ": 13, "INT": 13}
    usual |= {"POW": entry.magic_points} if entry.magic_points else {}
    return replace(entry, characteristics=usual | entry.characteristics)


def _embodied(entry: CreatureEntry, library: Library, account: Account, *, wields: bool) -> CreatureEntry:
    has = entry.characteristics
    if entry.locations:
        return entry
    if not {"STR", "CON", "SIZ"} & has.keys():
        account.guessed.append("With no STR, CON or SIZ, it is taken for a spirit.")
        return replace(entry, kinds=("spirit",))
    bodies = library.bodies(entry.rules)
    if "CON" not in has and not entry.hit_points and wields and "SIZ" in has:
        account.guessed.append("With no CON or hit points, it is given as many hit points as its SIZ.")
        entry = replace(entry, hit_points=has["SIZ"] or 1)
    if "CON" not in has and not (entry.hit_points and "DEX" in has):
        account.guessed.append("With no CON, it is taken to have no hit locations, like an elemental.")
        return entry
    species = library.content.under(entry.rules).species
    # A giant scorpion is no giant, nor a troll hound a troll.
    alike = (each for key, each in species.items() if f"-{key}-" in f"-{slug(entry.name)}-")
    kind = next((each for each in alike if wields or f"-{slug(entry.name)}".endswith(f"-{slug(each.name)}")), None)
    # The third edition gives animals a fixed INT, but no APP.
    person = wields or ("INT" in has and (has["INT"] > 7 or "CHA" in has or "APP" in has))
    likeliest = slug(kind.body) if kind and slug(kind.body) in bodies else "humanoid" if person else "quadruped"
    options = {key: key.replace("-", " ").capitalize() for key in bodies}
    account.derived.append("hit locations")
    return replace(
        entry, body=account.ask("body", "What shape is it?", options, likeliest, sure=wields or kind is not None)
    )


def _armored(entry: CreatureEntry, points: dict[str, int], library: Library, account: Account) -> CreatureEntry:
    """Armor in words counts only where the table of locations prints none."""
    printed = {each.name: each for each in entry.locations}
    places = library.sheet(entry).locations
    bare = [each for each in places if each.name not in printed or printed[each.name].armor is None]
    if not bare:
        return entry
    if not points:
        account.guessed.append("No armor points were found, so it has none.")
    elif set(points) != {""}:
        account.guessed.append("Each piece of armor was put where its name suggests.")
    for each in bare if points else ():
        armor = points.get(each.kind, points.get("", 0))
        printed[each.name] = replace(printed.get(each.name, LocationEntry(each.name)), armor=armor)
    return replace(entry, locations=tuple(printed.values()))
