// Transfers the player's key, and so their seats and games, to another device.
import { Smartphone } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { LinkField } from '../app/copy-button';
import { Page } from '../app/page';
import { LINKS, toAbsoluteUrl } from '../app/routes';
import { Problem } from '../common/controls';
import { Dialog } from '../common/dialog';
import { Button, LabelledButton } from '../common/elements';
import { useLoaded, useTask } from '../common/hooks';
import { updateSettings, useSettings } from '../common/settings';
import { useText } from '../locales/text';
import { adoptKey, loadOwnGames } from './api';
import { storedPlayerKey, ensurePlayerKey } from './seats';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

function QrCode({ text }: { readonly text: string }): ReactNode {
  const { t } = useText();
  const { value: svg } = useLoaded(
    useCallback(async () => (await import('uqr')).renderSVG(text, { border: 4 }), [text]),
  );
  return (
    <div className="qr">
      {svg && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={t('devices.qr')} />}
    </div>
  );
}

function KeyDialog({ link, onClose }: { readonly link: string; onClose(): void }): ReactNode {
  const { t } = useText();
  return (
    <Dialog title={t('devices.title')} onClose={onClose}>
      <div className="key-offer">
        <QrCode text={toAbsoluteUrl(link)} />
        <div>
          <p>{t('devices.how')}</p>
          <p className="caution">{t('devices.secret')}</p>
          {LOOPBACK.test(location.hostname) && <p className="muted">{t('devices.loopback')}</p>}
        </div>
      </div>
      <LinkField label={t('devices.link')} link={link} />
    </Dialog>
  );
}

interface ButtonProps {
  readonly className: string;
  readonly label: string;
  /** The match to open on the other device. */
  readonly matchID?: string;
}

export function DeviceButton({ className, label, matchID }: ButtonProps): ReactNode {
  const { t } = useText();
  const [link, setLink] = useState<string | null>(null);
  return (
    <>
      <LabelledButton
        className={className}
        icon={Smartphone}
        label={label}
        title={t('devices.title')}
        onClick={() => setLink(LINKS.player(ensurePlayerKey(), matchID))}
      />
      {link && <KeyDialog link={link} onClose={() => setLink(null)} />}
    </>
  );
}

interface PageProps {
  readonly offeredKey: string;
  readonly matchID: string | null;
}

/** Asks for confirmation, because whoever made the link could then see this player's hands. */
export function ImportKeyPage({ offeredKey, matchID }: PageProps): ReactNode {
  const { t } = useText();
  const { name } = useSettings();
  const { run, isBusy, problem } = useTask();
  const next = matchID ? LINKS.room(matchID) : LINKS.home;
  const isKnown = offeredKey === storedPlayerKey();
  useEffect(() => {
    // Replace the URL, so that the key does not stay in the browser's history.
    if (isKnown && !isBusy) location.replace(next);
  }, [isKnown, isBusy, next]);

  const adopt = async (): Promise<void> => {
    await adoptKey(offeredKey);
    const { unfinished, finished } = await loadOwnGames(1);
    const game = unfinished.at(0) ?? finished.at(0);
    if (game && !name) updateSettings({ name: game.match.players[Number(game.playerID)].name });
  };
  return (
    <Page title={t('devices.arrived')}>
      <p className="lead">{t('devices.effect')}</p>
      <p className="caution">{t('devices.onlyOwn')}</p>
      <div className="start">
        <Button className="button primary large" disabled={isBusy} onClick={() => run(adopt)}>
          {t('devices.accept')}
        </Button>
        <a className="button large" href={LINKS.home}>
          {t('devices.decline')}
        </a>
      </div>
      {problem && <Problem title={t('sorry')} cause={problem} />}
    </Page>
  );
}
