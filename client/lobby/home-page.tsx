import { SlidersHorizontal } from 'lucide-react';
import { useState, type PointerEvent, type ReactNode } from 'react';
import { parseTiles } from '../../game/tiles/notation';
import type { PlayerGamesResponse, PublicMatch } from '../../protocol/lobby';
import { Page } from '../app/page';
import { LINKS } from '../app/routes';
import { IconButton, Notice, Problem, Button } from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { GuideLink } from '../guide/terms';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';
import { loadMatches } from './api';
import { useBotGame } from './game-settings';
import { DeviceButton, NameField, SignOutButton } from './identity';
import { hasFreeSeat, isDeserted } from './match-info';
import { MatchList } from './match-list';
import { REFRESH_MILLISECONDS, useOwnGames } from './own-games';

const DECORATION = parseTiles('m1p0s1z6z7');
const INITIAL_ROWS = 5;

/** Whether to list a match as in play. A match pauses while all its human players are away. */
function isInPlay(match: PublicMatch): boolean {
  return !match.gameover && (hasFreeSeat(match) || !isDeserted(match.players));
}

function Lists(props: { matches: readonly PublicMatch[]; own: PlayerGamesResponse }): ReactNode {
  const { t } = useText();
  // The lists are frozen while the pointer is over a row, so that no other button moves under it.
  const [frozen, setFrozen] = useState<typeof props | null>(null);
  const onPointerMove = ({ target }: PointerEvent): void =>
    setFrozen((target as Element).closest('.match, .button') ? (frozen ?? props) : null);
  const { matches, own } = frozen ?? props;
  const tables = matches
    .filter(isInPlay)
    .filter(({ matchID }) => !own.unfinished.some(({ match }) => match.matchID === matchID))
    .sort((a, b) => Number(hasFreeSeat(b)) - Number(hasFreeSeat(a)));
  return (
    <div className="columns" onPointerMove={onPointerMove} onPointerLeave={() => setFrozen(null)}>
      <MatchList
        title={t('lobby.mine')}
        emptyText={t('lobby.noneMine')}
        games={[...own.unfinished, ...own.finished]}
      >
        <div className="start">
          {own.finishedInAll > 0 && (
            <a className="button" href={LINKS.games}>
              {t('lobby.allMine', { games: own.finishedInAll })}
            </a>
          )}
          <DeviceButton className="button" />
          <SignOutButton />
        </div>
      </MatchList>
      <div className="match-lists">
        <MatchList
          title={t('lobby.tables')}
          emptyText={t('lobby.noTables')}
          games={tables.map((match) => ({ match }))}
          initialRows={INITIAL_ROWS}
        />
        <MatchList
          title={t('lobby.finished')}
          emptyText={t('lobby.noFinished')}
          games={matches.filter(({ gameover }) => gameover).map((match) => ({ match }))}
          initialRows={INITIAL_ROWS}
        />
      </div>
    </div>
  );
}

export function HomePage(): ReactNode {
  const { t } = useText();
  const botGame = useBotGame();
  const { run, isBusy, problem } = useTask();
  const [dialog, setDialog] = useState<ReactNode>();
  const openDialog = (kind: 'room' | 'bots'): void =>
    run(async () => {
      const { NewRoomDialog, BotGameDialog } = await import('./new-game-dialogs');
      const Dialog = kind === 'room' ? NewRoomDialog : BotGameDialog;
      setDialog(<Dialog onClose={() => setDialog(null)} />);
    });
  const { value: matches, problem: isOffline } = useLoaded(loadMatches, () => REFRESH_MILLISECONDS);
  const { games: own } = useOwnGames();
  return (
    <Page>
      <section className="hero">
        <div>
          <h1>{t('lobby.headline')}</h1>
          <p className="lead">{t('lobby.lead')}</p>
          <div className="start">
            <div className="split">
              <Button
                className="button primary large"
                disabled={isBusy}
                onClick={() => run(botGame.open)}
              >
                {t('lobby.playBots')}
              </Button>
              <IconButton
                className="button primary large"
                icon={SlidersHorizontal}
                label={t('lobby.botSettings')}
                onClick={() => openDialog('bots')}
              />
            </div>
            <Button className="button large" onClick={() => openDialog('room')}>
              {t('lobby.create')}
            </Button>
            <NameField />
          </div>
          <p className="bot-summary muted">{botGame.summary}</p>
          <p>
            <GuideLink topic={{ page: 'howTo' }}>{t('newcomer')}</GuideLink>
          </p>
          {problem && <Problem title={t('lobby.notCreated')} cause={problem} />}
        </div>
        <div className="fan" aria-hidden>
          <TileRow tiles={DECORATION} />
        </div>
      </section>
      {matches && own && <Lists matches={matches} own={own} />}
      {dialog}
      {isOffline && <Notice>{t('offline')}</Notice>}
    </Page>
  );
}
