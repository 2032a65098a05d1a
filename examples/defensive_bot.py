from bgio_riichi import PASS, Answer, Bot, Choice, Tile, View


def danger(view: View, seat: int, tile: Tile) -> int:
    if view.is_safe(seat, tile):
        return 0
    return 1 if tile.is_honour or view.is_suji(seat, tile) else 3


class Defender(Bot):
    """Races like EfficiencyBot, but folds a hand that is not ready when somebody is in riichi."""

    def choose(self, view: View) -> Answer:
        threats = [player.seat for player in view.opponents if player.riichi]
        if not threats or view.winning_action:
            return view.action_of("EfficiencyBot")
        if not view.is_turn:
            return PASS

        discards = view.ranked_discards
        if discards[0].shanten == 0:
            return view.action_of("EfficiencyBot")

        scores = {
            discard.action: -sum(danger(view, seat, discard.tile) for seat in threats)
            for discard in discards
        }
        # Among equally safe tiles, max takes the first, which is the best for the hand.
        safest = max(scores, key=scores.__getitem__)
        return Choice(safest, f"Folding against seat {', '.join(map(str, threats))}", scores)
