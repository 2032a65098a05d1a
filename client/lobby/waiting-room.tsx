// A room before its game starts. Controls that do not apply are hidden but keep their space, so
// that nothing moves under the pointer as players join and leave.
import { ArrowUpDown, Bot, UserX } from 'lucide-react';
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useState,
  type ComponentProps,
  type ReactNode,
} from 'react';
import { EAST } from '../../game/tiles/tile';
import { isPerson, type PublicSeat } from '../../protocol/lobby';
import { LinkField, Page } from '../app/page';
import { LINKS } from '../app/routes';
import { IconButton, Problem, Button } from '../common/controls';
import { useLoaded, useTask, useTimeout } from '../common/hooks';
import { isFirstClick } from '../common/keys';
import { useText } from '../locales/text';
import { RuleList } from '../table/settings-dialog';
import { TileImage } from '../tiles/tile';
import { requestAsSeat, takeSeat, visitMatch } from './api';
import { ChatBox } from './chat';
import { DeviceButton, NameField, usePlayerName } from './identity';
import { formatSetup, rulesOf } from './match-info';
import { REFRESH_MILLISECONDS } from './own-games';
import type { RoomProps } from './use-room';

/** A new name is sent once typing has paused for this long. */
const RENAME_DEBOUNCE_MILLISECONDS = 400;

function Occupant({ seat, own }: { seat: PublicSeat; own?: PublicSeat }): ReactNode {
  const { t } = useText();
  const isOwn = seat === own;
  const isAway = isPerson(seat) && !seat.isConnected && !isOwn;
  return (
    <div className="occupant">
      <bdi>{seat.name ?? t('lobby.emptySeat')}</bdi>
      <span>
        {isOwn && <span className="badge">{t('lobby.you')}</span>}
        {seat.isHost && <span className="badge">{t('room.host')}</span>}
        {(seat.isBot ?? seat.isProgram) && <span className="badge quiet">{t('table.bot')}</span>}
        {own?.wantsSeat === seat.id && <span className="badge quiet">{t('room.swapAsked')}</span>}
        {own && seat.wantsSeat === own.id && <span className="badge">{t('room.wantsSwap')}</span>}
        {isAway && (
          <span className="badge absent">{t(seat.isHeld ? 'room.held' : 'room.away')}</span>
        )}
      </span>
    </div>
  );
}

/** What the room is waiting for, as a key of `room.leads`. */
type RoomStatus = 'full' | 'guest' | 'held' | 'host';

function statusOf(seats: readonly PublicSeat[], isReserved: boolean, own?: PublicSeat): RoomStatus {
  if (!seats.some(({ isHost }) => isHost)) return 'full';
  if (!own?.isHost) return 'guest';
  const isAwaited = (seat: PublicSeat): boolean =>
    seat.isHeld ?? (isReserved && isPerson(seat) && !seat.isConnected);
  return seats.some(isAwaited) ? 'held' : 'host';
}

/** Polls while the player is removed, since the socket does not report that they were let back in. */
function useReadmission({ visit, reloadSeat }: RoomProps['room']): void {
  const { value: latest } = useLoaded(
    useCallback(async () => visit.lostSeat && visitMatch(visit.match.matchID), [visit]),
    () => (visit.lostSeat ? REFRESH_MILLISECONDS : null),
  );
  const onReadmitted = useEffectEvent(reloadSeat);
  useEffect(() => {
    if (latest && !latest.lostSeat) onReadmitted();
  }, [latest]);
}

export function WaitingRoom({ room, leave }: RoomProps): ReactNode {
  const { t } = useText();
  const name = usePlayerName();
  const { run, isBusy, problem } = useTask();
  const { match, seat, lostSeat } = room.visit;
  const seats = room.live.matchData;
  const own = seat ? seats[Number(seat.playerID)] : undefined;
  const isReserved = match.ladderID !== undefined;
  const status = statusOf(seats, isReserved, own);
  const isHost = own?.isHost === true;
  const canAddBots = seat !== null && status !== 'guest';
  useReadmission(room);

  const renaming = useTask();
  const [typed, setTyped] = useState<string>();
  const rename = (): void => renaming.run(() => requestAsSeat(seat!, 'update', { newName: name }));
  useTimeout(rename, seat && typed !== undefined ? RENAME_DEBOUNCE_MILLISECONDS : null, typed);

  const buttonProps = (applies: boolean, work: () => Promise<void>): ComponentProps<'button'> => ({
    disabled: isBusy,
    style: applies ? undefined : { visibility: 'hidden' },
    onClick: (event) => isFirstClick(event) && run(work),
  });
  const sendForSeat = (route: 'changeSeat' | 'bots' | 'remove', id: number): Promise<void> =>
    requestAsSeat(seat!, route, { seat: id });
  const sit = async (id: number): Promise<void> => {
    await (seat ? sendForSeat('changeSeat', id) : takeSeat(match.matchID, name, id));
    // The server numbers a name that is taken, so show the seat's name instead of renaming it.
    if (!seat) setTyped(undefined);
    room.reloadSeat();
  };
  // Asking for one's own seat withdraws an offer to swap.
  const swap = (id: number): Promise<void> =>
    sendForSeat('changeSeat', own!.wantsSeat === id ? own!.id : id);
  const [hasRemoved, setHasRemoved] = useState<boolean>();
  const remove = async (other: PublicSeat): Promise<void> => {
    await sendForSeat('remove', other.id);
    if (isPerson(other)) setHasRemoved(true);
  };
  const readmit = (): Promise<void> =>
    requestAsSeat(seat!, 'readmit').then(() => setHasRemoved(false));
  const isFull = seats.every((one) => one.name !== undefined);
  const shownProblem = problem ?? (seat && renaming.problem);

  return (
    <Page title={t('room.title')}>
      <div className="columns">
        <section className="card">
          {match.ladderID ? (
            <a className="caution" href={LINKS.ladder(match.ladderID)}>
              {t('room.counts')}
            </a>
          ) : (
            <NameField value={typed ?? own?.name} onChange={setTyped} />
          )}
          <ul className="room-seats">
            {seats.map((one) => {
              const { id } = one;
              const isEmpty = one.name === undefined;
              const canSit =
                !lostSeat && !isReserved && (isEmpty || (seat !== null && one.isBot === true));
              const canRemove = isHost && !isReserved && !isEmpty && one !== own;
              return (
                <li key={id} data-empty={isEmpty} data-person={isPerson(one)}>
                  <TileImage tile={EAST + id} />
                  <Occupant seat={one} own={own} />
                  <Button primary={!seat} {...buttonProps(canSit, () => sit(id))}>
                    {t('room.sit')}
                  </Button>
                  <IconButton
                    icon={ArrowUpDown}
                    label={t('room.swap', { name: one.name })}
                    aria-pressed={own?.wantsSeat === id}
                    {...buttonProps(
                      own !== undefined && !isReserved && isPerson(one) && one !== own,
                      () => swap(id),
                    )}
                  />
                  <IconButton
                    icon={Bot}
                    label={t('room.addBot')}
                    {...buttonProps(isEmpty && canAddBots, () => sendForSeat('bots', id))}
                  />
                  <IconButton
                    icon={UserX}
                    label={t('room.remove', { name: one.name })}
                    {...buttonProps(canRemove, () => remove(one))}
                  />
                </li>
              );
            })}
          </ul>
          <div className="buttons">
            <Button {...buttonProps(seat !== null, leave)}>{t('room.leave')}</Button>
            <Button
              className="button primary start-button"
              {...buttonProps(canAddBots, () => requestAsSeat(seat!, isHost ? 'start' : 'bots'))}
              disabled={isBusy || status === 'held'}
            >
              {t(isFull ? 'room.start' : 'room.fillWithBots')}
            </Button>
          </div>
          <p className="room-status muted" role="status">
            {t(
              `room.leads.${lostSeat ?? (isReserved && ['full', 'held'].includes(status) ? 'reserved' : status)}`,
            )}
          </p>
          {isHost && (hasRemoved ?? room.visit.hasRemoved) && (
            <div className="buttons">
              <Button {...buttonProps(true, readmit)}>{t('room.readmit')}</Button>
            </div>
          )}
        </section>
        <section className="card">
          <LinkField label={t('room.link')} />
          <ChatBox room={room} />
          <div className="buttons">
            <p>{formatSetup(match, t)}</p>
            <span style={seat ? undefined : { visibility: 'hidden' }}>
              <DeviceButton className="button" matchID={match.matchID} />
            </span>
          </div>
          <RuleList rules={rulesOf(match)} />
        </section>
      </div>
      {shownProblem && (
        <div className="room-problem">
          <Problem cause={shownProblem} />
        </div>
      )}
    </Page>
  );
}
