// Puts what a boardgame.io client knows on the table.
import { useMemo, useState, type ReactNode } from 'react';
import { moveFor } from '../../game/bgio/moves';
import { viewFrom } from '../../game/bgio/state';
import type { Action } from '../../game/engine/actions';
import { Notice } from '../common/controls';
import { useTimeout } from '../common/hooks';
import { useText } from '../locales/text';
import { SeatPicker } from '../table/nameplate';
import { peopleNamed, type RoundSummary } from '../table/scene';
import { Table, type Surroundings } from '../table/table';
import type { ClientProps } from './client-props';
import { PlayerTable } from './player-table';
import { useRoundsSeen } from './rounds-seen';

interface Props extends ClientProps, Surroundings {
  readonly names?: readonly string[];
  /** Under which the browser remembers the rounds that it has seen. */
  readonly matchID?: string;
  /** In place of the rounds that this page has seen itself. */
  readonly rounds?: readonly RoundSummary[];
}

/** Several times the 100 ms that `Local` takes for each bot. */
const QUIET_MILLISECONDS = 600;

/**
 * `Local` asks a bot twice, and logs an error, if somebody moves while it waits for that bot.
 * So where others are asked too, a person goes last, or once nothing has changed for a while.
 */
function useTurnToAnswer(G: object, areOthersAsked: boolean): boolean {
  const [quietAt, setQuietAt] = useState<object | null>(null);
  useTimeout(() => setQuietAt(G), areOthersAsked ? QUIET_MILLISECONDS : null, G);
  return !areOthersAsked || quietAt === G;
}

export function Board(props: Props): ReactNode {
  const { G, ctx, moves, playerID, matchData, isConnected, names, exit, endLinks, tools, panel } =
    props;
  const { t } = useText();
  const [watched, setWatched] = useState(0);
  // Only our server sends a clock, if only a null one, and it takes answers in any order.
  const areOthersAsked = G.clock === undefined && Object.keys(ctx.activePlayers ?? {}).length > 1;
  const mayAnswer = useTurnToAnswer(G, areOthersAsked);
  const view = useMemo(() => {
    const seen = viewFrom(G, playerID);
    return mayAnswer ? seen : { ...seen, mustAct: false as const };
  }, [G, playerID, mayAnswer]);
  const { table } = view;
  const roundsSeen = useRoundsSeen(table, props.matchID);

  const seatNames = table.players.map((_, seat) => names?.[seat] ?? matchData?.[seat]?.name);
  const people = peopleNamed(seatNames, t).map(({ name }, seat) => ({
    name,
    isBot: matchData?.[seat]?.name === undefined ? undefined : matchData[seat].isBot === true,
    isAway: matchData?.[seat]?.isConnected === false && table.step !== 'over',
  }));
  const scene = {
    table,
    people,
    hands: people.map((_, seat) => (seat === view.seat ? view.hand : null)),
    viewer: view.seat ?? watched,
    rounds: props.rounds ?? roundsSeen,
  };
  const play = (action: Action): void => {
    const { move, args } = moveFor(view, action);
    moves[move](...args);
  };

  return (
    <>
      {view.seat === null ? (
        <Table
          {...{ scene, exit, endLinks, tools, panel }}
          note={<p className="muted">{t('play.watching')}</p>}
          switches={<SeatPicker scene={scene} onChange={setWatched} />}
        />
      ) : (
        <PlayerTable
          {...{ scene, view, exit, endLinks, tools, panel }}
          time={G.clock}
          onAction={play}
        />
      )}
      {!isConnected && <Notice>{t('offline')}</Notice>}
    </>
  );
}
