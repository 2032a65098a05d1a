// Shows a recorded game in the terminal and, given a server, on a page of its own.
import type { Transcript } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import type { GuiServer } from '../../server/gui';
import { tell } from '../output';
import { Narrator, type Pace } from './narrator';

export async function replayInTerminal(
  { rules, players, rounds, outcome }: Transcript,
  pace: Pace,
  server: GuiServer | null,
): Promise<void> {
  const page = server?.open({ rules, players, bots: [], seat: null, isOpen: true });
  if (page) tell(`Watch at ${page.address}`);
  const narrator = new Narrator({
    rules,
    players,
    viewer: onlySeatOf({ rounds }) ?? undefined,
    ...pace,
  });
  const ending = outcome
    ? [{ wall: null, notes: [], events: [{ type: 'gameOver', outcome } as const] }]
    : [];
  for (const { wall, events, notes = [] } of [...rounds, ...ending]) {
    for (const [index, event] of events.entries()) {
      for (const note of notes.filter(({ at }) => at === index)) {
        page?.note(note);
        await narrator.showNote(note);
      }
      page?.tell(event, event.type === 'deal' ? wall : undefined);
      await narrator.tell(event);
    }
  }
}
