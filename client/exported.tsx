// The components for other people's pages. Each brings its own styles and fills its parent's box.
import type { ReactNode } from 'react';
import type { Language } from '../game/score/words';
import type { Transcript } from '../records/record';
import { Root } from './common/root';
import { Board } from './play/board';
import type { ClientProps } from './play/client-props';
import { Replay } from './replay/replay';

interface LanguageProps {
  /** By default, the one that the visitor has chosen, or else their browser's. */
  readonly language?: Language;
}

/** What `RiichiBoard` takes: the props that boardgame.io gives a board, and two of its own. */
export interface RiichiBoardProps extends ClientProps, LanguageProps {
  /** By seat, in place of the names from a lobby. */
  readonly names?: readonly string[];
}

/** The table at which a person plays or watches: the `board` for a `Client` of `boardgame.io/react`. */
export function RiichiBoard(props: RiichiBoardProps): ReactNode {
  const { language, G, ctx, moves, playerID, matchData, isConnected, names } = props;
  return (
    <Root language={language} kind="table">
      <Board {...{ G, ctx, moves, playerID, matchData, isConnected, names }} />
    </Root>
  );
}

/** What `RiichiReplay` takes. */
export interface RiichiReplayProps extends LanguageProps {
  /** From `replayRecord` or `transcribe`. If it changes, the position stays. */
  readonly transcript: Transcript;
  /** The seat that is at the bottom at first. */
  readonly seat?: number;
}

/** Shows a recorded game, with buttons and keys that move through it. */
export function RiichiReplay({ language, transcript, seat }: RiichiReplayProps): ReactNode {
  return (
    <Root language={language} kind="table">
      {transcript.rounds.length > 0 && <Replay transcript={transcript} start={{ seat }} />}
    </Root>
  );
}
