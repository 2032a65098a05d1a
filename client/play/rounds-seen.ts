// A client is sent only the round in play, so the browser remembers the earlier ones.
import { useEffect, useState } from 'react';
import type { Table } from '../../game/engine/state';
import { Stored } from '../common/stored';
import { isSameRound, summaryOf, type RoundSummary } from '../table/scene';

const MAX_MATCHES = 10;

interface SeenMatch {
  readonly id: string;
  readonly rounds: readonly RoundSummary[];
}

const stored = new Stored<{ readonly matches: readonly SeenMatch[] }>('rounds', { matches: [] });

/** With a match's ID, they outlast a reload. */
export function useRoundsSeen(table: Readonly<Table>, id?: string): readonly RoundSummary[] {
  const [rounds, setRounds] = useState(() => {
    const earlier = stored.get().matches.find((match) => match.id === id)?.rounds ?? [];
    return [...earlier.filter((round) => !isSameRound(round, table)), summaryOf(table)];
  });
  useEffect(() => {
    if (id === undefined) return;
    stored.update(({ matches }) => ({
      matches: [{ id, rounds }, ...matches.filter((match) => match.id !== id)].slice(
        0,
        MAX_MATCHES,
      ),
    }));
  }, [id, rounds]);

  const last = rounds.at(-1)!;
  if (!isSameRound(last, table)) setRounds([...rounds, summaryOf(table)]);
  else if (table.result && !last.result) setRounds(rounds.with(-1, summaryOf(table)));
  return rounds;
}
