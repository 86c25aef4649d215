"""Which statistics speak for each skill. The names are FBref's columns."""

from __future__ import annotations

from typing import NamedTuple


class Measure(NamedTuple):
    """A rate: one sum of columns over another. A column with a minus before it is taken away."""

    amount: str
    per: str
    prior: float  # So much of `per`, at his position's rate, is added to a player's own.
    weight: float = 1.0

    @property
    def columns(self) -> set[str]:
        return {term.lstrip("-") for term in f"{self.amount} {self.per}".split()}


def _a_minute(amount: str, weight: float = 1.0) -> Measure:
    return Measure(amount, "Min", 450, weight)


# Counts of one's own actions flatter those who are kept busy in a weak side, so most skills also
# look at the chances and the goals of the whole team while the player was on the pitch.
_ATTACK = (_a_minute("onxG", 0.5), _a_minute("onG", 0.3))
_DEFENCE = (_a_minute("-onxGA", 0.7), _a_minute("-onGA", 0.4))
TRUST = Measure("Min", "", 0, 0.35)  # A coach plays his best; `per` is empty for a plain total.

OWN = {
    "passing": (Measure("Cmp", "Att", 150), _a_minute("Cmp", 0.6), _a_minute("PrgP", 0.6)),
    "vision": (_a_minute("xAG"), _a_minute("KP", 0.6), _a_minute("Ast", 0.4)),
    "crossing": (Measure("CrsPA", "Crs", 30, 0.5), _a_minute("CrsPA"), _a_minute("Sw", 0.5)),
    "control": (Measure("-Mis -Dis", "Touches", 300), _a_minute("Rec", 0.6)),
    "dribbling": (
        Measure("Succ", "Att_stats_possession", 25),
        _a_minute("Succ", 0.7),
        _a_minute("PrgC", 0.7),
    ),
    "finishing": (
        _a_minute("Gls -PK"),
        _a_minute("npxG", 0.5),
        Measure("Gls -PK -npxG", "Sh", 40, 0.4),
        Measure("SoT", "Sh", 25, 0.4),
    ),
    "heading": (Measure("Won", "Won Lost_stats_misc", 25), _a_minute("Won", 0.5)),
    "tackling": (
        Measure("Att_stats_defense -Lost", "Att_stats_defense", 25),
        _a_minute("TklW", 0.5),
        Measure("-Fls", "Tkl Fls", 30, 0.3),
    ),
    "positioning": (_a_minute("Int", 0.6), _a_minute("Recov", 0.4), _a_minute("-Err", 0.2)),
    "keeping": (Measure("PSxG -GA", "SoTA", 60), Measure("Saves", "SoTA", 60)),
}
OF_THE_TEAM: dict[str, tuple[Measure, ...]] = {
    **dict.fromkeys(
        ("passing", "vision", "crossing", "control", "dribbling", "finishing"), _ATTACK
    ),
    **dict.fromkeys(("tackling", "positioning", "keeping"), _DEFENCE),
}

# The mean of three rates: Visser's equation 1, in his names. FBref tells neither feet nor posts
# apart, so there the rate of shots on target stands for both feet.
PENALTY_FORMULAS = (
    (
        Measure("p_goal p_tar", "p_miss p_post p_goal", 2),
        Measure("rf_goal rf_post rf_tar", "rf_tot", 5),
        Measure("lf_goal lf_post lf_tar", "lf_tot", 5),
    ),
    (Measure("PK", "PKatt", 2), Measure("SoT", "Sh", 10), Measure("SoT", "Sh", 10)),
)

# The best age, and the points lost for each year before and after it.
BY_AGE = {"pace": (24, 0.5, 1.5), "stamina": (27, 1.0, 1.0)}

COLUMNS = {"Age", "Crs", "TI"}.union(
    *(
        measure.columns
        for measures in (*OWN.values(), *OF_THE_TEAM.values(), *PENALTY_FORMULAS)
        for measure in measures
    )
)
