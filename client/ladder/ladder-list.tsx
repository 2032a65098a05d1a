import { useState, type ReactNode } from 'react';
import type { PublicLadder } from '../../protocol/ladders';
import { Page } from '../app/page';
import { LINKS } from '../app/routes';
import { Button, Problem } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import { loadLadders } from './api';
import { NewLadderDialog } from './new-ladder-dialog';
import { LadderBadges, Time, describeLadder } from './parts';

function Ladders(props: { kind: 'own' | 'others'; ladders: readonly PublicLadder[] }): ReactNode {
  const { t } = useText();
  const title = t(`ladder.lists.${props.kind}`);
  return (
    <section className="matches" aria-label={title}>
      <h2>{title}</h2>
      {props.ladders.length === 0 && <p className="empty">{t(`ladder.none.${props.kind}`)}</p>}
      <ul>
        {props.ladders.map((ladder) => (
          <li key={ladder.id}>
            <a className="card ladder-card" href={LINKS.ladder(ladder.id)}>
              <span className="ladder-title">
                <bdi>{ladder.name}</bdi>
                <LadderBadges ladder={ladder} />
              </span>
              <span className="muted">
                {describeLadder(ladder, t)} · <Time at={ladder.lastGameAt ?? ladder.createdAt} />
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function LadderList(): ReactNode {
  const { t } = useText();
  const { value, problem } = useLoaded(loadLadders);
  const [isCreating, setIsCreating] = useState(false);
  return (
    <Page>
      <header className="ladder-header">
        <div>
          <h1>{t('ladder.title')}</h1>
          <p className="lead">{t('ladder.lead')}</p>
        </div>
        <Button primary onClick={() => setIsCreating(true)}>
          {t('ladder.create')}
        </Button>
      </header>
      {problem && <Problem cause={problem} />}
      {value && (
        <div className="columns">
          <Ladders kind="own" ladders={value.own} />
          <Ladders kind="others" ladders={value.others} />
        </div>
      )}
      {isCreating && <NewLadderDialog onClose={() => setIsCreating(false)} />}
    </Page>
  );
}
