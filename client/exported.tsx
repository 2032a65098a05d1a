// The embeddable components, each with its styles. The board and the replay fill their parent
// element. Tiles, melds and hands are laid out inline, like an image.
import type { ReactNode } from 'react';
import type { Language } from '../game/score/words';
import type { Transcript } from '../records/record';
import { Root } from './common/root';
import { Board } from './play/board';
import type { ClientProps } from './play/client-props';
import { Replay } from './replay/replay';

interface LanguageProps {
  /** Defaults to the user's saved choice, or else the browser's language. */
  readonly language?: Language;
}

/** The props of `RiichiBoard`: boardgame.io's board props, plus `names` and `language`. */
export interface RiichiBoardProps extends ClientProps, LanguageProps {
  /** Player names by seat. They override the lobby's names. */
  readonly names?: readonly string[];
}

/** A table for playing or watching a game: the `board` for a `Client` of `boardgame.io/react`. */
export function RiichiBoard(props: RiichiBoardProps): ReactNode {
  const { language, G, ctx, moves, playerID, matchData, isConnected, names } = props;
  return (
    <Root language={language} kind="table">
      <Board {...{ G, ctx, moves, playerID, matchData, isConnected, names }} />
    </Root>
  );
}

/** The props of `RiichiReplay`. */
export interface RiichiReplayProps extends LanguageProps {
  /** The game, from `replayRecord` or `transcribe`. Changing it keeps the replay position. */
  readonly transcript: Transcript;
  /** The seat initially shown at the bottom. Defaults to 0. */
  readonly seat?: number;
}

/** A replay viewer for a recorded game, with playback buttons and keyboard shortcuts. */
export function RiichiReplay({ language, transcript, seat }: RiichiReplayProps): ReactNode {
  return (
    <Root language={language} kind="table">
      {transcript.rounds.length > 0 && <Replay transcript={transcript} start={{ seat }} />}
    </Root>
  );
}
