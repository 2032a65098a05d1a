import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { EAST } from '../../game/tiles/tile';
import { CopyButton } from '../app/copy-button';
import { Page } from '../app/page';
import { LINKS, navigate } from '../app/routes';
import { Problem } from '../common/controls';
import { useTask } from '../common/hooks';
import { useText } from '../locales/text';
import type { SeatData } from '../play/client-props';
import { RuleList } from '../table/rule-list';
import { TileImage } from '../tiles/tile';
import { leaveSeat, rulesOf, seatBots, takeSeat, type Match } from './api';
import { setupText } from './match-text';
import { NameField, usePlayerName } from './name-field';
import type { HeldSeat } from './seats';

interface Props {
  readonly match: Match;
  readonly players: readonly SeatData[];
  readonly seat: HeldSeat | undefined;
}

/** Goes first: the room may be deleted with its last person, and its page would then complain. */
function leave(seat: HeldSeat): Promise<void> {
  navigate(LINKS.home);
  return leaveSeat(seat);
}

/** A room until its seats are filled. */
export function WaitingRoom({ match, players, seat }: Props): ReactNode {
  const { t } = useText();
  const name = usePlayerName();
  const { run, isBusy, problem } = useTask();

  const button = (label: string, work: () => Promise<void>, isPrimary = false): ReactNode => (
    <button
      type="button"
      className={isPrimary ? 'button primary' : 'button'}
      disabled={isBusy}
      onClick={() => run(work)}
    >
      {label}
    </button>
  );
  const offerFor = (id: number): ReactNode =>
    seat
      ? button(t('room.addBot'), () => seatBots(seat, id))
      : button(t('room.sit'), () => takeSeat(match, name, id), true);

  return (
    <Page title={t('room.title')}>
      <p className="lead">{t('room.lead')}</p>
      <div className="columns">
        <section className="card">
          {!seat && <NameField />}
          <ul className="room-seats">
            {players.map(({ id, name, isBot }) => (
              <li key={id} data-empty={name === undefined}>
                <TileImage tile={EAST + id} />
                {isBot && <Bot role="img" aria-label={t('table.bot')} />}
                <bdi>{name ?? t('lobby.emptySeat')}</bdi>
                {String(id) === seat?.playerID && <span className="badge">{t('lobby.you')}</span>}
                {name === undefined && offerFor(id)}
              </li>
            ))}
          </ul>
          {problem && <Problem title={t('room.failed')} cause={problem} />}
          {seat && (
            <div className="buttons">
              {button(t('room.leave'), () => leave(seat))}
              {button(t('room.fillWithBots'), () => seatBots(seat), true)}
            </div>
          )}
        </section>
        <section className="card">
          <div className="share">
            <label className="field">
              <span>{t('room.link')}</span>
              <input readOnly value={location.href} onFocus={({ target }) => target.select()} />
            </label>
            <CopyButton className="button" label={t('room.copy')} />
          </div>
          <p>{setupText(match, t)}</p>
          <RuleList rules={rulesOf(match)} />
        </section>
      </div>
    </Page>
  );
}
