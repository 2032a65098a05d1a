import type { ReactNode } from 'react';
import type { Discard } from '../../game/engine/state';
import { useText } from '../locales/text';
import { TileImage } from '../tiles/tile';
import { discardsInOrder, type AnnouncedCall } from './changes';
import { isSameRound, type ResultSummary, type TableModelProps } from './model';
import { PlayerName } from './nameplate';

interface OutcomeProps extends TableModelProps {
  readonly result: ResultSummary;
}

function Outcome({ result: { reason, winners }, model }: OutcomeProps): ReactNode {
  const { t } = useText();
  if (winners.length === 0) return <bdi className="muted">{t(`endings.${reason}`)}</bdi>;
  return (
    <span className="winners muted">
      {winners.map(({ seat, points }) => (
        <span key={seat}>
          {points} <PlayerName name={model.people[seat].name} />
        </span>
      ))}
    </span>
  );
}

interface RoundsProps extends TableModelProps {
  readonly onRound?: (index: number) => void;
}

export function Rounds({ model, onRound }: RoundsProps): ReactNode {
  const { t, roundName } = useText();
  const Row = onRound ? 'button' : 'div';
  return (
    <section>
      <h2>{t('history.rounds')}</h2>
      <ol className="rounds">
        {model.rounds.map((round, index) => (
          <li key={index}>
            <Row
              className="row"
              aria-current={isSameRound(round, model.table)}
              onClick={onRound && (() => onRound(index))}
            >
              <span>{roundName(round)}</span>
              {round.result && <Outcome result={round.result} model={model} />}
            </Row>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** The round's discards, newest first. They come from the table, so they survive a reload. */
export function Discards({ model: { table, people } }: TableModelProps): ReactNode {
  const { t } = useText();
  const discards = discardsInOrder(table).toReversed();
  if (discards.length === 0) return null;

  const noteOn = ({ riichi }: Discard, call: AnnouncedCall | null): string =>
    [riichi && t('actions.riichi'), call && `→ ${t(`actions.${call}`)}`].filter(Boolean).join(' ');
  return (
    <section>
      <h2>{t('history.discards')}</h2>
      <ol className="discards" reversed>
        {discards.map(({ seat, discard, call }) => (
          <li key={discard.order} className="row">
            <TileImage tile={discard.tile} className={discard.drawn ? 'drawn' : undefined} />
            <bdi>{people[seat].name}</bdi>
            <em>{noteOn(discard, call)}</em>
          </li>
        ))}
      </ol>
    </section>
  );
}
