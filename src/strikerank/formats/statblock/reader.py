"""A stat block as an entry. The order matters: each step takes its text out of the way of the next."""

import re
from collections.abc import Mapping
from typing import Any, cast

from msgspec.structs import replace

from strikerank.formats import correction_keys
from strikerank.formats.equipment_names import names_a_weapon, weapon_type
from strikerank.formats.reading import MAX_NAME, Account, Mark
from strikerank.formats.statblock import attacks, blocks, brackets, figures, outfit, ratings
from strikerank.formats.statblock.attacks import AttackLine, PrintedCell, cell_of
from strikerank.formats.statblock.companions import about_others
from strikerank.formats.statblock.cults import take_background, take_cults, with_cults
from strikerank.formats.statblock.headings import STATED_EDITION, take_name
from strikerank.formats.statblock.labels import notes
from strikerank.formats.statblock.locations import take_locations
from strikerank.formats.statblock.own_companions import RIDDEN, take_remarks
from strikerank.formats.statblock.page import DICE, Page, Span, merged
from strikerank.formats.statblock.shape import with_armor, with_body_plan, with_characteristics
from strikerank.formats.statblock.spells import take_spells
from strikerank.formats.statblock.weapons import dice, number, record_uses, weapon_entries
from strikerank.model.content import Content
from strikerank.model.link import RETAINER_KINDS, RetainerKind
from strikerank.model.names import look_up, slug
from strikerank.model.sheet import Sheet
from strikerank.model.world import World
from strikerank.packs.format import CreatureEntry, RetainerEntry
from strikerank.packs.library import Library
from strikerank.packs.reading import inside
from strikerank.rules.body.recovery import healing_rate
from strikerank.rules.body.stamina import stamina
from strikerank.rules.editions import EDITIONS
from strikerank.rules.magic.known import split

# The longest of real sheets is a third of this. The rest of a longer block is reported, not read.
MAX_BLOCK = 20_000
MAX_WEAPONS = 50
_SPIRIT_RANK = 12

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
    """Each creature in the text. `usual` is the edition of a block that shows no sign of its own."""
    drafts = [_Draft(block, library, answers) for block in blocks.split(text, MAX_BLOCK)]
    correction_keys.assign([each.account for each in drafts], [each.identity for each in drafts], answers)
    found: list[tuple[CreatureEntry, Account]] = []
    for draft in drafts:
        kind = draft.take_role() if found else None
        entry = draft.entry(library, usual)
        if kind:
            found[-1] = _with_retainer(*found[-1], RetainerEntry(kind, entry), draft.account)
        else:
            found.append((entry, draft.account))
    return _with_riders(found)


def _with_retainer(
    owner: CreatureEntry, account: Account, retainer: RetainerEntry, its: Account
) -> tuple[CreatureEntry, Account]:
    """What was not read of its block is reported with its owner's."""
    entry = retainer.creature
    if retainer.kind == "mount":
        retainer = replace(retainer, creature=replace(entry, kinds=(*entry.kinds, "mount")))
    open_questions = (f"{each.text} Taken as: {each.options[each.chosen]}." for each in its.asked if each.open)
    account.guessed += [f"{entry.name}: {each}" for each in (*its.guessed, *open_questions)]
    account.unread += its.unread
    account.marks += its.marks
    account.secret = "\n".join(filter(None, (account.secret, its.secret)))[:10_000]
    return replace(owner, retinue=(*owner.retinue, retainer)), account


def _with_riders(found: list[tuple[CreatureEntry, Account]]) -> list[tuple[CreatureEntry, Account]]:
    """A block headed “Vasana’s Bison” is the mount of a Vasana who comes before it."""
    riders: dict[str, Account] = {}
    for at, (entry, account) in enumerate(found):
        whose = re.fullmatch(rf"(\w+)['’]s (?:\w+ )?(?:{RIDDEN}|mount|steed)", entry.name, re.I)
        if whose and (rider := riders.pop(slug(whose[1]), None)):
            account.rider, rider.mount = rider.key, {}
            account.guessed.append(f"It is taken to be the mount of {whose[1]}.")
            found[at] = replace(entry, kinds=(*entry.kinds, "mount")), account
        else:
            riders[slug(entry.name).partition("-")[0]] = account
    return found


class _Draft:
    """A block whose name has been read, which is enough to find the GM's answers about it."""

    def __init__(self, block: blocks.Block, library: Library, answers: Mapping[str, str]) -> None:
        first = max(0, block.own[0] - MAX_BLOCK // 2)
        self.before, self.after = block.text[:first], block.text[first + MAX_BLOCK :]
        self.own = (block.own[0] - first, block.own[1] - first)
        # The third edition has every spell that the others cast on a weapon.
        text, self.asides = brackets.extract(
            block.text[first : first + MAX_BLOCK], self.own[0], library.content.under("rq3")
        )
        blocks.refuse_other_games(text)
        self.page = Page(text)
        name, count, sure = take_name(self.page, self.own[0])
        self.account = Account(answers=answers, count=count)
        if not (sure and slug(name)):
            self.account.guessed.append(f"The name is taken to be {name}." if slug(name) else "No name was found.")
        self.name = name[:MAX_NAME] if slug(name[:MAX_NAME]) else "Unnamed creature"
        self.identity = correction_keys.identity(self.name, re.findall(r"\d+", text[self.own[0] :]))

    def take_role(self) -> RetainerKind | None:
        """What it is to the creature before it, if it has a line such as “Belongs to: Vasana, as mount”."""
        line = self.page.take_first(rf"^belongs to: .{{1,200}}, as ({'|'.join(RETAINER_KINDS)})\.?$")
        if line is None:
            return None
        self.page.use(line.span(), "owner")
        return cast(RetainerKind, line[1].lower())

    def entry(self, library: Library, usual: str) -> CreatureEntry:
        account, page = self.account, self.page
        with inside(self.name):
            entry = _entry(page, self.name, self.own, library, account, usual)
        before, after = (list(filter(None, each.split("\n"))) for each in (self.before, self.after))
        account.unread = [*before, *self.asides.unread, *account.unread, *page.unread(), *after]
        marks = (Mark(self.before, unread=True), *page.marks(self.asides.marks), Mark(self.after, unread=True))
        account.marks = [each for each in marks if each.text]
        if account.unread:
            account.secret = "\n".join(["Not read from its stat block:", *account.unread])[:10_000]
        return _with_spells_beside_weapons(entry, self.asides.spells, account)


def _with_spells_beside_weapons(entry: CreatureEntry, beside: list[str], account: Account) -> CreatureEntry:
    listed = {slug(split(each)[0]) for each in (*entry.spirit_magic, *entry.rune_magic)}
    spells = {slug(split(each)[0]): each for each in beside}
    for spell in dict.fromkeys(beside):
        account.guessed.append(f"{spell} is a spell that it can cast. Its figures are taken to be without it.")
    return replace(entry, spirit_magic=(*entry.spirit_magic, *(spells[key] for key in spells if key not in listed)))


def _entry(page: Page, name: str, own: Span, library: Library, account: Account, usual: str) -> CreatureEntry:
    asides = about_others(page.text, name, own, account)
    remarks = {span: " ".join(page.whole[slice(*span)].split()) for span in merged([*notes(page.text), *asides])}
    spirits = take_remarks(page, remarks, library.content.under(usual), account)
    rules = _edition(page, account, usual)
    content = library.content.under(rules)
    background, cults = take_background(page), take_cults(page)
    fields: dict[str, Any] = figures.take_ranks(page) | figures.take_others(page) | background
    worked_out = figures.take_worked_out(page)
    figures.take_labelled(page, account, figures.EARLY, own, fields)
    fatigue = figures.take_fatigue(page)
    fields["category_bonuses"] = ratings.take_bonuses(page)
    body, locations = take_locations(page, library.bodies(rules), account)
    lines = attacks.take_tables(page, content) + _take_spirit_attack(page)
    inline = attacks.take_inline(page, content, account)
    figures.take_labelled(page, account, {"hit_points"}, own, fields)
    if "hit_points" not in fields and (
        rival := next((each for each in inline if "points" in each.cells and len(each.cells) < 4), None)
    ):
        account.guessed.append(f"The hit points after {rival.name} are taken to be the weapon’s.")
    armor = outfit.take_armor(page, content)
    kit, fields["lunars"] = outfit.take_kit(page)
    pool = re.search(_RUNE_POOL, page.text, re.I)
    fields |= take_spells(page, content, account, cults)
    if pool:
        page.use_number(pool.span(1), fields.setdefault("rune_points", int(pool[1])), "rune points")
    fields = with_cults(fields, cults, account)
    page.discard(_HEADINGS)
    rated = ratings.take_ratings(page, content)
    for listed_as, names in rated.doubtful.items():
        account.guessed.append(f"Taken for {listed_as} only because of where they stand: {', '.join(names)}.")
    if rated.tangled:
        account.guessed.append("Two columns of the page run into each other. Check the skills and passions.")
    lines = _without_spirit_combat(page, lines + inline, rated, fields)
    _ask_about_bonuses(lines, rated, fields["category_bonuses"], content, account)
    lines = _with_named_only(page, lines, rated, content) or attacks.take_names(page, content)
    unknown = (each for each in rated.skills if not content.skill_type(each) and not names_a_weapon(each, content))
    account.keep_by_name("Skills", unknown)
    worn, about_armor = outfit.kit_and_note(armor, content)
    entry = CreatureEntry(
        name,
        rules=rules,
        body=body,
        locations=tuple(locations),
        skills=rated.skills,
        runes={rune: rating for rune, rating in rated.runes.items() if rating},
        passions=rated.passions,
        kit=(*worn, *kit),
        note=" ".join(filter(None, (*remarks.values(), about_armor))),
        spirits=spirits,
        **fields,
    )
    if len(entry.characteristics) < 3 and entry.hit_points and lines:
        entry = with_characteristics(entry, account)
    wields = any((kind := weapon_type(each.name, content)) and kind.kind != "natural" for each in lines)
    bare = with_body_plan(entry, library, account, wields=wields)
    entry = with_armor(bare, armor, library, account)
    outfit.record_uses(page, armor, in_kit=bool(worn or about_armor), counted=entry.locations != bare.locations)
    sheet = library.sheet(entry)
    if entry.rune_magic and not sheet.rune_points:
        account.guessed.append("It has Rune spells, but no Rune points to cast them with.")
    _check_worked_out(page, worked_out, sheet)
    if fatigue and "CON" in entry.characteristics:
        entry = replace(entry, fatigue_load=stamina(World().add(sheet, "foes")) - fatigue[0])
        page.use(fatigue[1], "fatigue")
    weapons = weapon_entries(lines[:MAX_WEAPONS], sheet, content, account)
    for line, weapon in zip(lines, weapons, strict=False):
        record_uses(page, line, weapon)
    for line in lines[MAX_WEAPONS:]:
        page.skip(line.name_at, line.name)
    return replace(entry, weapons=tuple(weapons))


def _check_worked_out(page: Page, printed: list[tuple[str, re.Match[str]]], sheet: Sheet) -> None:
    """Compare printed figures with those that the table works out. One counts as read only if they agree."""
    ours = {
        "healing rate": healing_rate(World().add(sheet, "foes")),
        "base SR": sheet.dex_strike_rank + sheet.siz_strike_rank,
        "hit points": sheet.hit_points,
    }
    for name, found in printed:
        if int(found[1]) == ours[name]:
            page.use(found.span(1), name)
        else:
            page.skip(found.span(), f"{found[0].strip('/ ')}: the table has {ours[name] or 0}.")


def _edition(page: Page, account: Account, usual: str) -> str:
    stated = page.take_first(STATED_EDITION)
    if stated:
        page.use(stated.span(1), "edition")
    signs = [name for name, pattern in _SIGNS.items() if re.search(pattern, page.whole, re.I)]
    # Only the second edition gives a kind's dice and no magic points.
    old = re.search(rf"\bSTR:? {DICE}", page.text, re.I) and not re.search(r"magic points|\bMP\b", page.text, re.I)
    likeliest = stated[1].lower() if stated else signs[0] if signs else "rq2" if old else usual
    options = {name: each.title for name, each in EDITIONS.items()}
    return account.ask("rules", "Which edition is it for?", options, likeliest, sure=bool(stated) or len(signs) == 1)


def _take_spirit_attack(page: Page) -> list[AttackLine]:
    """Take spirit combat from under a heading of its own, where its figures have a line each."""
    if "spirit combat" not in page.text.lower():
        return []
    found = page.take_first(rf"^attack (\d{{1,3}})%\ndamage: ?({DICE})")
    return [AttackLine("Spirit Combat", {"skill": cell_of(found, 1), "damage": cell_of(found, 2)})] if found else []


def _without_spirit_combat(
    page: Page, lines: list[AttackLine], rated: ratings.Ratings, fields: dict[str, Any]
) -> list[AttackLine]:
    """Move spirit combat out of the weapons, where sheets list it. It is a skill with a damage of its own."""
    for line in lines:
        if slug(line.name) == "spirit-combat":
            chance = number(line, "skill")
            if chance is not None and rated.skills.setdefault("Spirit Combat", chance) == chance:
                page.use(line.cells["skill"].span, "skill", line.name)
            if dice(line) and fields.setdefault("spirit_damage", dice(line).text) == dice(line).text:
                page.use(line.cells["damage"].span, "spirit damage")
            if "rank" in line.cells:
                page.use_number(line.cells["rank"].span, _SPIRIT_RANK, "SR", line.name)
    return [line for line in lines if slug(line.name) != "spirit-combat"]


def _ask_about_bonuses(
    lines: list[AttackLine], rated: ratings.Ratings, bonuses: dict[str, int], content: Content, account: Account
) -> None:
    """Ask whether skills lack their bonuses, if a weapon's line is its skill plus one. Otherwise they are totals."""
    extra = {(number(each, "skill") or 0) - rated.skills[each.name] for each in lines if each.name in rated.skills}
    if not bonuses.get("Manipulation") or extra != {bonuses["Manipulation"]}:
        return
    options = {"included": "Yes, keep them as printed", "added": "No, add them"}
    if account.ask("categories", "Do the skills include their category bonuses?", options, "included") == "added":
        for name, chance in rated.skills.items():
            kind = content.skill_type(name)
            category = "Manipulation" if names_a_weapon(name, content) else kind.category if kind else ""
            rated.skills[name] = max(0, chance + bonuses.get(category, 0))


def _with_named_only(page: Page, lines: list[AttackLine], rated: ratings.Ratings, content: Content) -> list[AttackLine]:
    """Add the weapons that have only a chance. Those in a list of skills are carried only if nothing else is."""
    named = dict(rated.weapons)
    by_name = {slug(each.name): each for each in reversed(lines)}
    by_kind = {kind.name: each for each in reversed(lines) if (kind := weapon_type(each.name, content)) and kind.name}
    for name in list(rated.skills):
        carried = not lines and not rated.weapons and names_a_weapon(name, content)
        if name in rated.places and name not in named and (carried or look_up(by_name, name) is not None):
            named[name] = rated.skills.pop(name)
    added = []
    for name, chance in named.items():
        kind = weapon_type(name, content)
        alike = by_kind.get(kind.name if kind else "")
        # "1H Spear 45%" is the skill for "Short Spear 45%", but a left-hand sword with its own chance is another.
        if alike and number(alike, "skill") != chance and look_up(content.weapons, name) is None:
            alike = None
        cell = PrintedCell(str(chance), rated.places[name])
        if (line := look_up(by_name, name) or alike) is None:
            added.append(AttackLine(name, {"skill": cell}))
        elif "skill" not in line.cells:
            line.cells["skill"] = cell
        elif number(line, "skill") != chance:
            page.skip(cell.span, f"{name} {chance}%: its line among the weapons has {line.printed('skill')}.")
    return lines + added
