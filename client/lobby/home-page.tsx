import { useState, type ReactNode } from 'react';
import { parseTiles } from '../../game/tiles/notation';
import { Page } from '../app/page';
import { LINKS, navigate } from '../app/routes';
import { Notice, Problem } from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';
import { hasStarted, loadBots, loadMatches, openRoom, type Match } from './api';
import { MatchList } from './match-list';
import { NameField, usePlayerName } from './name-field';
import { NewRoomDialog } from './new-room-dialog';
import { seatIn } from './seats';

const REFRESH_MILLISECONDS = 4000;
const DECORATION = parseTiles('m1p0s1z6z7');

async function openBotGame(name: string): Promise<void> {
  const bot = (await loadBots()).default;
  const setup = {
    rules: { length: 'east' },
    bots: { 1: bot, 2: bot, 3: bot },
    clock: null,
    solo: true,
  } as const;
  navigate(LINKS.room(await openRoom(setup, name)));
}

/** One's own tables come first, then those with a free seat. */
function urgency({ matchID, players }: Match): number {
  if (seatIn(matchID)) return 2;
  return hasStarted(players) ? 0 : 1;
}

/** A solo game whose player is away stands still, so it is of no interest to others. */
function isInPlay({ matchID, gameover, setupData, players }: Match): boolean {
  const isPaused = setupData.solo && players.some(({ isConnected }) => !isConnected);
  return !gameover && (!isPaused || seatIn(matchID) !== undefined);
}

export function HomePage(): ReactNode {
  const { t } = useText();
  const name = usePlayerName();
  const { run, isBusy, problem } = useTask();
  const [isCreating, setIsCreating] = useState(false);
  const { value: matches, problem: isOffline } = useLoaded(loadMatches, REFRESH_MILLISECONDS);
  return (
    <Page>
      <section className="hero">
        <div>
          <h1>{t('lobby.headline')}</h1>
          <p className="lead">{t('lobby.lead')}</p>
          <div className="start">
            <button
              type="button"
              className="button primary large"
              disabled={isBusy}
              onClick={() => run(() => openBotGame(name))}
            >
              {t('lobby.playBots')}
            </button>
            <button type="button" className="button large" onClick={() => setIsCreating(true)}>
              {t('lobby.create')}
            </button>
            <NameField />
          </div>
          {problem && <Problem title={t('lobby.notCreated')} cause={problem} />}
        </div>
        <div className="fan" aria-hidden>
          <TileRow tiles={DECORATION} />
        </div>
      </section>
      {matches && (
        <div className="columns">
          <MatchList
            title={t('lobby.tables')}
            whenEmpty={t('lobby.noTables')}
            matches={matches.filter(isInPlay).sort((a, b) => urgency(b) - urgency(a))}
          />
          <MatchList
            title={t('lobby.finished')}
            whenEmpty={t('lobby.noFinished')}
            matches={matches.filter(({ gameover }) => gameover)}
          />
        </div>
      )}
      {isCreating && <NewRoomDialog onClose={() => setIsCreating(false)} />}
      {isOffline && <Notice>{t('offline')}</Notice>}
    </Page>
  );
}
