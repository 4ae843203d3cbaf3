"""Whether the forum will take a role PM for every player in one day."""

from gmtool.engine.journal.state import State
from gmtool.messages import Audience, Note


class MoreThanADaysPms(Note):
    players: int
    most: int

    def worded(self, to: Audience) -> str:
        cause = f"By default this forum lets a member begin only {self.most} PMs a day, and a test PM counts as one."
        return f"{cause} You have {self.players} players, so ask its staff to raise that before you deal the roles."


def warnings(state: State) -> list[Note]:
    if state.deal or not state.thread:
        return []
    from gmtool.forum import sites

    site = sites.of(state.thread)
    most = site.engine.new_pms_a_day if site else 0
    return [MoreThanADaysPms(len(state.seats), most)] if most and len(state.seats) >= most else []
