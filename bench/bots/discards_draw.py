from bgio_riichi import Action, Bot, View


class DiscardsDraw(Bot):
    def choose(self, view: View) -> Action:
        return view.default_action
