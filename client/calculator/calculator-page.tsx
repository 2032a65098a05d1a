import { useEffect, useState, type ReactNode } from 'react';
import { PRESETS } from '../../game/rules/presets';
import { Page } from '../app/page';
import { LINKS, replaceUrl } from '../app/routes';
import { Button, PresetSelect, TextField } from '../common/controls';
import { PRESET_NAMES, useText } from '../locales/text';
import {
  formatDraft,
  formatHandQuery,
  parseDraft,
  parseHandQuery,
  parsePotQuery,
  type HandDraft,
  type PickTarget,
} from './draft';
import { DraftTiles, PotPicker, SituationPicker, TilePicker } from './pickers';
import { LineResult, isCompleteHand } from './result';
import './calculator.css';

const EXAMPLE = 'm123p23488s124563 / EN,s1 / riichi';

/** The line of notation is the single source of truth. The pickers parse it and rewrite it. */
export function CalculatorPage({ search }: { readonly search: string }): ReactNode {
  const { t } = useText();
  const [line, setLine] = useState(() => parseHandQuery(search));
  const [preset, setPreset] = useState(
    PRESET_NAMES.find((name) => name === new URLSearchParams(search).get('rules')) ?? 'tenhou',
  );
  const [pot, setPot] = useState(() => parsePotQuery(search));
  // The notation marks a ron on the last tile, so this holds the choice while there are no tiles.
  const [wantsRon, setWantsRon] = useState(false);
  const [target, setTarget] = useState<PickTarget>('tiles');
  useEffect(() => {
    replaceUrl(
      line ? `${LINKS.calculator}?${formatHandQuery(line, preset, pot)}` : LINKS.calculator,
    );
  }, [line, preset, pot]);

  const rules = PRESETS[preset];
  const typed = parseDraft(line);
  const editing = {
    draft: typed.tiles.length > 0 ? typed : { ...typed, isRon: wantsRon },
    onChange: (draft: HandDraft) => {
      setWantsRon(draft.isRon);
      setLine(formatDraft(draft));
    },
  };
  const reset = (next: string): void => {
    setLine(next);
    setTarget('tiles');
  };
  return (
    <Page title={t('nav.calculator')}>
      <div className="calculator">
        <div className="card notation">
          <TextField
            label={t('calculator.notation')}
            value={line}
            placeholder={EXAMPLE}
            spellCheck={false}
            autoCapitalize="off"
            autoComplete="off"
            onChange={({ target }) => setLine(target.value)}
          />
          <Button onClick={() => reset(line ? '' : EXAMPLE)}>
            {t(line ? 'calculator.clear' : 'calculator.example')}
          </Button>
          <DraftTiles {...editing} hasWinningTile={isCompleteHand(line, rules)} />
        </div>
        <fieldset className="card picker" disabled={typed.hasTypo}>
          <TilePicker {...editing} {...{ rules, target }} onTarget={setTarget} />
        </fieldset>
        <section className="card answer" aria-label={t('calculator.result')} aria-live="polite">
          <LineResult line={line} rules={rules} pot={pot} />
        </section>
        <div className="card situation">
          <PresetSelect value={preset} onChange={setPreset} />
          <fieldset className="grid-stack" disabled={typed.hasTypo}>
            <SituationPicker {...editing} rules={rules}>
              <PotPicker pot={pot} onChange={setPot} />
            </SituationPicker>
          </fieldset>
        </div>
      </div>
    </Page>
  );
}
