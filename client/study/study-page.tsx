// Reviews many games at once, from dropped files or from "My games".
import { FileUp } from 'lucide-react';
import { use, useEffect, useState, type ReactNode } from 'react';
import { AdviserContext, type AdviceService } from '../advice/adviser';
import { Page } from '../app/page';
import { LINKS, navigate, useUrl, type Route } from '../app/routes';
import { Button, Cause, Problem, Select } from '../common/controls';
import { useTask, useWindowEvent } from '../common/hooks';
import { useText } from '../locales/text';
import { FileInput } from '../replay/file-input';
import { addDrills, drillsFrom, useDrills } from './drill-store';
import { DrillsPage } from './drills-page';
import { SourceLabel } from './example-card';
import { LeakReport, LeakSummary } from './leak-report';
import { MAX_OWN_GAMES, findSubjects, gamesInFiles, ownGames, type Subject } from './sources';
import { Study, type StudyState } from './study';
import './study.css';

const DRILLS_LINK = `${LINKS.study}/drills`;

interface Session {
  readonly study: Study;
  /** Absent for the player's own games. */
  readonly files?: {
    readonly list: readonly File[];
    readonly subjects: readonly Subject[];
    readonly subject: Subject;
  };
}

/** Kept outside the component, so that the results are still there on return from a replay. */
let lastSession: Session | null = null;

const remember = (session: Session): Session => (lastSession = session);

function startSession(adviser: AdviceService, files?: Session['files']): Session {
  const games = files ? gamesInFiles(files.list, files.subject) : ownGames();
  return remember({ study: new Study(games, adviser), files });
}

/** Advances a study while the component is mounted. */
function useStudy(study: Study): StudyState {
  const [, setLatest] = useState(study.state);
  useEffect(() => {
    let isMounted = true;
    void (async () => {
      while (isMounted && !study.state.isDone) setLatest(await study.advance());
    })();
    return () => void (isMounted = false);
  }, [study]);
  return study.state;
}

function Failures({ failures, failed, otherScale, problem }: StudyState): ReactNode {
  const { t } = useText();
  return (
    <>
      {problem && <Problem cause={problem} />}
      {otherScale > 0 && <p className="muted">{t('study.otherScale', { games: otherScale })}</p>}
      {failed > 0 && (
        <details className="failures">
          <summary>{t('study.failed', { files: failed })}</summary>
          {failures.map(({ label, problem }, index) => (
            <div key={index}>
              <SourceLabel label={label} />: <Cause cause={problem} />
            </div>
          ))}
        </details>
      )}
    </>
  );
}

function Results({
  session,
  onSubject,
}: {
  session: Session;
  onSubject(to: Subject): void;
}): ReactNode {
  const { t } = useText();
  const state = useStudy(session.study);
  const { leaks, isDone, problem } = state;
  const drills = isDone ? drillsFrom(leaks) : [];
  const nameOf = (subject: Subject): string => {
    if (typeof subject === 'string') return subject;
    return subject === null ? t('study.namedSeat') : t('study.seat', { number: subject + 1 });
  };
  const practise = (): void => {
    addDrills(drills);
    navigate(DRILLS_LINK);
  };
  return (
    <>
      <div className="wrap-row study-status">
        {session.files && (
          <Select
            label={t('study.player')}
            value={session.files.subject}
            options={session.files.subjects}
            nameOf={nameOf}
            onChange={onSubject}
          />
        )}
        <span role="status">
          {t(isDone ? 'study.done' : 'study.reviewing', { games: leaks.games })}
        </span>
        {drills.length > 0 && (
          <Button primary onClick={practise}>
            {t('study.practise', { drills: drills.length })}
          </Button>
        )}
      </div>
      <Failures {...state} />
      {isDone && !problem && leaks.games === 0 && (
        <p>{t(session.files ? 'study.noGames' : 'study.noOwnGames')}</p>
      )}
      {leaks.games > 0 && (
        <>
          <LeakSummary {...state} />
          <LeakReport leaks={leaks} />
        </>
      )}
    </>
  );
}

function ReviewPage({ wantsOwnGames }: { readonly wantsOwnGames: boolean }): ReactNode {
  const { t } = useText();
  const adviser = use(AdviserContext)!;
  const drills = useDrills();
  const [session, setSession] = useState(() =>
    wantsOwnGames ? startSession(adviser) : lastSession,
  );
  // Otherwise a return from a replay would review the games again.
  useUrl(wantsOwnGames ? LINKS.study : '');
  const { run, problem } = useTask();
  const open = (list: readonly File[]): void => {
    if (list.length === 0) return;
    run(async () => {
      const subjects = await findSubjects(list);
      setSession(startSession(adviser, { list, subjects, subject: subjects[0] }));
    });
  };
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event) => {
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });

  return (
    <Page title={t('study.title')}>
      <div className="study">
        {!session && <p className="lead">{t('study.intro')}</p>}
        <div className="wrap-row">
          <Button primary={!session} onClick={() => setSession(startSession(adviser))}>
            {t('study.mine')}
          </Button>
          <label className="button file-button">
            <FileUp aria-hidden />
            {t('study.choose')}
            <FileInput onFiles={open} />
          </label>
          {drills.length > 0 && (
            <a className="button" href={DRILLS_LINK}>
              {t('study.resume', { drills: drills.length })}
            </a>
          )}
        </div>
        {!session && <p className="muted">{t('study.limits', { games: MAX_OWN_GAMES })}</p>}
        {problem && <Problem title={t('replay.unreadable')} cause={problem} />}
        {session && (
          <Results
            session={session}
            onSubject={(subject) =>
              setSession(startSession(adviser, { ...session.files!, subject }))
            }
          />
        )}
      </div>
    </Page>
  );
}

export function StudyPage({ id, query, visit }: Route): ReactNode {
  if (id === 'drills') return <DrillsPage />;
  return <ReviewPage key={visit} wantsOwnGames={query.get('games') === 'mine'} />;
}
