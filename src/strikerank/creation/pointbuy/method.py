"""Point-buy as a way of making a character, and what it asks."""

from strikerank.creation import outfit
from strikerank.creation.choices import Choices
from strikerank.creation.draft import Draft
from strikerank.creation.method import Field, Method, Whim
from strikerank.creation.pointbuy import belongings, buying, skills, whims
from strikerank.creation.pointbuy.levels import LEVELS
from strikerank.model.names import slug
from strikerank.rules.editions import POINT_BUY_EDITIONS


def _ordinary(skill: str) -> bool:
    """Sorcery, Ki and Mysticism are bought elsewhere."""
    return ":" not in skill and skill != "Mysticism"


class PointBuy(Method):
    name = "point-buy"
    title = "Point-buy"
    about = "No dice. Spend a budget on a species, skills, magic and advantages, and earn more with disadvantages."
    editions = POINT_BUY_EDITIONS
    hides = ("species",)

    def apply(self, draft: Draft) -> None:
        buying.apply(draft)

    def surprise(self, draft: Draft, whim: Whim) -> Choices:
        return whims.surprise(draft, whim)

    def fields(self, draft: Draft) -> list[Field]:
        content, origin, level = draft.content, buying.origin_of(draft), buying.level_of(draft)
        names, listed = (
            list(draft.dice),
            list(dict.fromkeys((*draft.skill_names(), *(name for name in sorted(draft.unlisted) if _ordinary(name))))),
        )
        budgets = ", ".join(str(each.budget) for each in LEVELS.values())
        origins = content.origins.values()
        species = [each.name for each in content.species.values()]
        found = [
            *[Field("species", "Species", "choice", species)] * (slug(draft.choices.species) != "human"),
            Field("point_buy.level", "Power level", "choice", list(map(str, LEVELS)), f"{budgets} points."),
            Field(
                "point_buy.origin",
                "Culture or species",
                "choice",
                [each.name for each in origins],
                hints={each.name: f"{each.cost} points" for each in origins} | {"": origin.name},
            ),
            *[Field("point_buy.height", "Height in meters", "number")] * bool(origin.taller),
            *[Field("point_buy.chosen", f"{origin.chooses} to buy cheaply", "words", listed)] * bool(origin.chooses),
            Field("point_buy.best", "Starts at 15", "choice", ["", *names]),
            Field("point_buy.second", "Starts at 13", "choice", ["", *names], "The rest start at 12."),
            Field("point_buy.shift", "Move up to 3 points", "figures", names, "−3 here and 3 there, say."),
            Field("point_buy.small_shifts", "Then up to three single points", "figures", names, "−1 and 1."),
            Field(
                "characteristics",
                "Or rolled instead",
                "figures",
                names,
                rare=bool(origin.species),
                dice=draft.dice if origin.species else {},
            ),
            *[Field("point_buy.points", f"{level.characteristic_points} free points", "figures", names)]
            * bool(level.characteristic_points),
            Field("point_buy.bought", "Bought points", "figures", names, "20 each, and INT and SIZ 50.", rare=True),
            Field(
                "weapons",
                "Weapons and shield",
                "words",
                [each.name for each in outfit.weapons(draft)],
                "The first is any weapon, and is in hand. The next two are the culture’s, and start at 25.",
            ),
            Field(
                "point_buy.packages",
                f"Skill packages ({len(level.packages)})",
                "words",
                [each.name for each in content.packages.values()],
                hints={each.name: ", ".join(each.skills) for each in content.packages.values()},
            ),
        ]
        for package, _, key, _ in skills.packages(draft, level):
            fitting = [
                name
                for name in listed
                if name not in package.skills and skills.fills(draft, [draft.skill(name)], package.picks)
            ]
            found.append(
                Field(
                    key,
                    f"More {package.name} skills",
                    "words",
                    fitting,
                    f"One from each: {skills.described(package.picks)}.",
                )
            )
        traits = {each.name: each for each in content.traits.values()}
        extras = [each for each in content.extras.values() if not belongings.closed(draft, origin, each.name)]
        ceiling = f" Up to {level.ceiling}." if level.ceiling else ""
        return [
            *found,
            Field(
                "skills",
                "Skills",
                "figures",
                listed,
                f"A point costs 1 up to 50, 2 up to 75, 4 up to 100, then 5.{ceiling}",
            ),
            Field(
                "traits",
                "Advantages and disadvantages",
                "words",
                list(traits),
                "Such as Fast, Hit Points Bonus 2 or Phobia (spiders).",
                hints={name: f"{each.kind.capitalize()}. {each.note}" for name, each in traits.items()},
            ),
            Field(
                "point_buy.power",
                "POW from a cult or master",
                "number",
                help=f"{level.power} points go on this, Rune magic and bindings.",
            ),
            Field("point_buy.bindings", "POW in bindings", "number", rare=True),
            Field("point_buy.apprentice", "Apprentice", "choice", ["", "shaman", "sorcerer"], rare=True),
            Field("point_buy.sorcery", "Sorcery spells", "figures", help="Each is bought like a skill.", rare=True),
            Field(
                "point_buy.extras",
                "Items and contributions",
                "figures",
                [each.name for each in extras],
                hints={each.name: f"{each.price}. {each.note}" for each in extras},
                rare=True,
            ),
            Field("point_buy.rare_skills", "Cult and heroic skills", "figures", rare=True),
            Field("point_buy.ki", "Ki skills", "figures", listed, rare=True),
            Field(
                "point_buy.own_traits",
                "Traits of your own",
                "figures",
                help="At the price agreed; below 0 for a disadvantage.",
                rare=True,
            ),
            Field("point_buy.scale_traits", "Traits cost more at high power levels", "switch", rare=True),
            Field("point_buy.half_price_sorcery", "Sorcery is half price", "switch", rare=True),
        ]
