// One ladder: its standings, its graph, its tables and its games.
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { resolveRules } from '../../game/rules/resolve';
import type { EntrantKind } from '../../protocol/ladders';
import { LinkField, Page } from '../app/page';
import { LINKS, navigate } from '../app/routes';
import { Button, DefinitionList, Switch } from '../common/controls';
import { formatClock } from '../lobby/match-info';
import { MatchList } from '../lobby/match-list';
import { useOwnGames } from '../lobby/own-games';
import { useText } from '../locales/text';
import { RuleList } from '../table/settings-dialog';
import { askLadder, urlOf } from './api';
import { EnterDialog, RoomDialog } from './dialogs';
import { Games, useGames } from './games';
import { HistoryGraph } from './history-graph';
import { LadderBadges, TaskButton, describeLadder, type LadderProps, type Measure } from './parts';
import { Standings } from './standings';

const INITIAL_TABLES = 3;

function Header(props: LadderProps): ReactNode {
  const { ladder } = props;
  const { t } = useText();
  const [dialog, setDialog] = useState<EntrantKind | 'room' | null>(null);
  const people = ladder.entrants.filter(({ kind, isRemoved }) => kind === 'person' && !isRemoved);
  const isEntered = people.some(({ name }) => ladder.own.includes(name));
  const onClose = (): void => setDialog(null);
  return (
    <header className="ladder-header">
      <div>
        <h1 className="ladder-title">
          <bdi>{ladder.name}</bdi>
          <LadderBadges ladder={ladder} />
        </h1>
        <p className="muted">{describeLadder(ladder, t)}</p>
      </div>
      {!ladder.closedAt && (
        <div className="wrap-row">
          {!isEntered && (
            <Button onClick={() => setDialog('person')}>{t('ladder.enter.person')}</Button>
          )}
          <Button primary={!isEntered} onClick={() => setDialog('bot')}>
            {t('ladder.enter.bot')}
          </Button>
          {(isEntered || (ladder.isOwner && people.length > 0)) && (
            <Button primary={isEntered} onClick={() => setDialog('room')}>
              {t('lobby.create')}
            </Button>
          )}
        </div>
      )}
      {dialog === 'room' && <RoomDialog {...props} onClose={onClose} />}
      {dialog && dialog !== 'room' && <EnterDialog {...props} kind={dialog} onClose={onClose} />}
    </header>
  );
}

function About({ ladder, refresh }: LadderProps): ReactNode {
  const { t } = useText();
  const { id, houseBots, fillSeconds } = ladder;
  const fill = [t('ladder.fill'), t('ladder.seconds', { seconds: fillSeconds })] as const;
  return (
    <section className="matches ladder-about" aria-label={t('ladder.about')}>
      <h2>{t('ladder.about')}</h2>
      <div className="card">
        <p className="muted">{t('ladder.explanation')}</p>
        <DefinitionList
          items={[
            [t('ladder.botClock'), formatClock(ladder.clock, t)],
            [t('ladder.houseBots'), houseBots.join(t('comma')) || t('rules.values.none')],
            ...(houseBots.length > 0 ? [fill] : []),
          ]}
        />
        <RuleList rules={resolveRules(ladder.rules)} />
        <LinkField label={t('ladder.link')} />
        <div className="wrap-row">
          {(['standings.csv', 'records.zip'] as const).map((file) => (
            <a key={file} className="button" href={urlOf(id, file)} download>
              <Download aria-hidden />
              {t(file === 'records.zip' ? 'ladder.records' : 'ladder.csv')}
            </a>
          ))}
        </div>
        {ladder.isOwner && (
          <div className="wrap-row">
            {!ladder.closedAt && (
              <TaskButton
                question={t('ladder.confirmClose')}
                task={() => askLadder(id, 'close').then(refresh)}
              >
                {t('ladder.close')}
              </TaskButton>
            )}
            <TaskButton
              question={t('ladder.confirmDelete')}
              task={() => askLadder(id, 'delete').then(() => navigate(LINKS.ladders))}
            >
              {t('ladder.delete')}
            </TaskButton>
          </div>
        )}
      </div>
    </section>
  );
}

export function LadderView(props: LadderProps): ReactNode {
  const { ladder, refresh } = props;
  const { t } = useText();
  const [measure, setMeasure] = useState<Measure>('rating');
  const games = useGames(ladder);
  const own = useOwnGames().games?.unfinished;
  const tables = ladder.tables.map((match) => ({
    ...own?.find((game) => game.match.matchID === match.matchID),
    match,
    extraAction: ladder.isOwner && (
      <TaskButton
        question={t('ladder.confirmCancel')}
        task={() => askLadder(ladder.id, 'cancel', { matchID: match.matchID }).then(refresh)}
      >
        {t('ladder.cancelGame')}
      </TaskButton>
    ),
  }));
  return (
    <Page>
      <Header {...props} />
      <div className="ladder-top">
        <section className="matches">
          <h2>{t(ladder.isCurrent ? 'ladder.standings' : 'ladder.updating')}</h2>
          <Standings ladder={ladder} measure={measure} />
        </section>
        <section className="matches">
          <div className="chips">
            {(['rating', 'totalPoints'] as const).map((one) => (
              <Switch key={one} isOn={one === measure} onChange={() => setMeasure(one)}>
                {t(`ladder.measures.${one}`)}
              </Switch>
            ))}
          </div>
          <HistoryGraph ladder={ladder} measure={measure} />
        </section>
      </div>
      <div className="columns">
        <div className="match-lists">
          <MatchList
            title={t('lobby.tables')}
            emptyText={t('ladder.noTables')}
            games={tables}
            initialRows={INITIAL_TABLES}
          />
          <About {...props} />
        </div>
        <Games {...props} {...games} />
      </div>
    </Page>
  );
}
