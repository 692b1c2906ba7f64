"""A table in a few words, for those who have not sat down yet."""

from tables.engine.rules import RULE_OPTIONS, Rules


def rules_in_brief(rules: Rules) -> list[str]:
    """The rules that a player would ask about first."""
    dealer = RULE_OPTIONS["dealer"].choices[rules.dealer].lower()
    pays = RULE_OPTIONS["natural_pays"].choices[rules.natural_pays]
    phrases = {
        f"Dealer {dealer}": True,
        f"Blackjack pays {pays}": True,
        "Double on any two cards": rules.double_on == "any",
        "Surrender": rules.surrender,
        "No hole card": not rules.peek,
    }
    return [phrase for phrase, holds in phrases.items() if holds]
