import { useEffect, useState, type ReactNode } from 'react';
import { HAND_SIZE } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { PRESETS } from '../../game/rules/presets';
import { calculate, matchesExpected } from '../../game/score/calculate';
import { parseHandLine } from '../../game/score/notation';
import { Page } from '../app/page';
import { LINKS, replaceUrl } from '../app/routes';
import { Cause, PresetSelect, Problem } from '../common/controls';
import { PRESET_NAMES } from '../locales/format';
import { useText } from '../locales/text';
import { CalculationResult } from './result';
import {
  catchInputError,
  formatDraft,
  formatHandQuery,
  handSizeOf,
  parseDraft,
  parseHandQuery,
  type HandDraft,
} from './draft';
import { DraftTiles, SituationPicker, TilePicker } from './pickers';
import { Button, TextField } from '../common/elements';
import './calculator.css';

const EXAMPLE = 'm123p23488s124563 / EN,s1 / riichi';

function LineResult({ line, rules }: { readonly line: string; readonly rules: Rules }): ReactNode {
  const { t, words } = useText();
  const parsed = catchInputError(() => parseHandLine(line, rules));
  const missing = HAND_SIZE - handSizeOf(parseDraft(line));
  const unfinished = <p className="muted">{t('calculator.missing', { tiles: missing })}</p>;
  if (parsed instanceof InputError) {
    if (missing > 0 && parsed.code === 'lineHandSize') return unfinished;
    return <Problem title={t('calculator.impossible')} cause={parsed} />;
  }
  const { win, expected, warnings } = parsed;
  const result = calculate(win, rules);
  return (
    <>
      {missing > 0 && unfinished}
      <CalculationResult hand={win} result={result} />
      {warnings.map((warning) => (
        <div key={warning.message} className="warning">
          <Cause cause={warning} />
        </div>
      ))}
      {expected && (
        <p>
          {words.check(
            matchesExpected(result, expected),
            `${expected.fu},${expected.han},${expected.points}`,
          )}
        </p>
      )}
    </>
  );
}

/** The line of notation is the single source of truth. The pickers parse it and rewrite it. */
export function CalculatorPage({ search }: { readonly search: string }): ReactNode {
  const { t } = useText();
  const [line, setLine] = useState(() => parseHandQuery(search));
  const [preset, setPreset] = useState(
    PRESET_NAMES.find((name) => name === new URLSearchParams(search).get('rules')) ?? 'tenhou',
  );
  // The notation marks a ron on the last tile, so this holds the choice while there are no tiles.
  const [wantsRon, setWantsRon] = useState(false);
  useEffect(() => {
    replaceUrl(line ? `${LINKS.calculator}?${formatHandQuery(line, preset)}` : LINKS.calculator);
  }, [line, preset]);

  const rules = PRESETS[preset];
  const typed = parseDraft(line);
  const editing = {
    draft: typed.tiles.length > 0 ? typed : { ...typed, isRon: wantsRon },
    onChange: (draft: HandDraft) => {
      setWantsRon(draft.isRon);
      setLine(formatDraft(draft));
    },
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
          <PresetSelect value={preset} onChange={setPreset} />
          <Button onClick={() => setLine(line ? '' : EXAMPLE)}>
            {t(line ? 'calculator.clear' : 'calculator.example')}
          </Button>
          <DraftTiles {...editing} />
        </div>
        <fieldset className="card picker" disabled={typed.hasTypo}>
          <TilePicker {...editing} rules={rules} />
        </fieldset>
        <section className="card answer" aria-label={t('calculator.result')} aria-live="polite">
          <LineResult line={line} rules={rules} />
        </section>
        <fieldset className="card situation" disabled={typed.hasTypo}>
          <SituationPicker {...editing} rules={rules} />
        </fieldset>
      </div>
    </Page>
  );
}
