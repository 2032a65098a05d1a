// The player's identity: their name, and the transfer of their key (and so their seats and games)
// to another device.
import { Smartphone } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { MAX_NAME_LENGTH } from '../../protocol/lobby';
import { LinkField, Page } from '../app/page';
import { LINKS, toAbsoluteUrl, type Route } from '../app/routes';
import { Problem, Dialog, Button, LabelledButton, TextField } from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { updateSettings, useSettings } from '../common/settings';
import { useText } from '../locales/text';
import { adoptKey, loadOwnGames, storedPlayerKey, ensurePlayerKey } from './api';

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

/** Shows a link that transfers the key. With `matchID`, the link also opens that match. */
export function DeviceButton(props: { className: string; matchID?: string }): ReactNode {
  const { t } = useText();
  const [link, setLink] = useState<string | null>(null);
  return (
    <>
      <LabelledButton
        className={props.className}
        icon={Smartphone}
        label={t(props.matchID ? 'devices.short' : 'devices.title')}
        title={t('devices.title')}
        onClick={() => setLink(LINKS.player(ensurePlayerKey(), props.matchID))}
      />
      {link && (
        <Dialog title={t('devices.title')} onClose={() => setLink(null)}>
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
      )}
    </>
  );
}

/** Asks for confirmation, because whoever made the link could then see this player's hands. */
export function ImportKeyPage({ id, query }: Route): ReactNode {
  const offeredKey = id!;
  const matchID = query.get('room');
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

/** The name under which the player joins a match. */
export function usePlayerName(): string {
  const { t } = useText();
  return useSettings().name.trim() || t('lobby.guest');
}

/** Edits the saved name. If `value` is given, the field shows that instead. */
export function NameField(props: { value?: string; onChange?(name: string): void }): ReactNode {
  const { t } = useText();
  const { name } = useSettings();
  return (
    <TextField
      label={t('lobby.name')}
      value={props.value ?? name}
      maxLength={MAX_NAME_LENGTH}
      placeholder={t('lobby.guest')}
      autoComplete="nickname"
      onChange={({ target }) => {
        updateSettings({ name: target.value });
        props.onChange?.(target.value);
      }}
    />
  );
}
