import { useEffect, useState, type ReactNode } from 'react';
import { HAND_SIZE } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { PRESETS } from '../../game/rules/presets';
import { calculate, isAsExpected } from '../../game/score/calculate';
import { parseHandLine, type HandLine } from '../../game/score/notation';
import { Page } from '../app/page';
import { LINKS, noteAddress } from '../app/routes';
import { PresetSelect, Problem } from '../common/controls';
import { PRESET_NAMES } from '../locales/rule-text';
import { useText } from '../locales/text';
import { Answer } from './answer';
import { readDraft, sizeOf, writeDraft, type Draft } from './draft';
import { DraftTiles, SituationPicker, TilePicker } from './pickers';
import './calculator.css';

const EXAMPLE = 'm123p23488s124563 / EN,s1 / riichi';

function tryToParse(line: string, rules: Rules): HandLine | InputError {
  try {
    return parseHandLine(line, rules);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function Verdict({ line, rules }: { readonly line: string; readonly rules: Rules }): ReactNode {
  const { t, words } = useText();
  const parsed = tryToParse(line, rules);
  const missing = HAND_SIZE - sizeOf(readDraft(line));
  const unfinished = <p className="muted">{t('calculator.missing', { tiles: missing })}</p>;
  if (parsed instanceof InputError) {
    const isUnfinished = missing > 0 && parsed.message.startsWith('a hand has');
    return isUnfinished ? (
      unfinished
    ) : (
      <Problem title={t('calculator.impossible')} cause={parsed.message} />
    );
  }
  const { win, expected, warnings } = parsed;
  const result = calculate(win, rules);
  return (
    <>
      {missing > 0 && unfinished}
      <Answer hand={win} result={result} />
      {warnings.map((warning) => (
        <p key={warning} className="warning" lang="en">
          {warning}
        </p>
      ))}
      {expected && (
        <p>
          {words.check(
            isAsExpected(result, expected),
            `${expected.fu},${expected.han},${expected.points}`,
          )}
        </p>
      )}
    </>
  );
}

/** The line of notation is all the state: the pickers read it and write it. */
export function CalculatorPage({ query }: { readonly query: URLSearchParams }): ReactNode {
  const { t } = useText();
  const [line, setLine] = useState(query.get('hand') ?? '');
  const [preset, setPreset] = useState(
    PRESET_NAMES.find((name) => name === query.get('rules')) ?? 'tenhou',
  );
  useEffect(() => {
    noteAddress(
      line
        ? `${LINKS.calculator}?${new URLSearchParams({ hand: line, rules: preset })}`
        : LINKS.calculator,
    );
  }, [line, preset]);

  const rules = PRESETS[preset];
  const editing = {
    draft: readDraft(line),
    onChange: (draft: Draft) => setLine(writeDraft(draft)),
  };
  return (
    <Page title={t('nav.calculator')}>
      <div className="calculator">
        <div className="card notation">
          <label className="field">
            <span>{t('calculator.notation')}</span>
            <input
              value={line}
              placeholder={EXAMPLE}
              spellCheck={false}
              autoCapitalize="off"
              autoComplete="off"
              onChange={({ target }) => setLine(target.value)}
            />
          </label>
          <PresetSelect value={preset} onChange={setPreset} />
          <button type="button" className="button" onClick={() => setLine(line ? '' : EXAMPLE)}>
            {t(line ? 'calculator.clear' : 'calculator.example')}
          </button>
          <DraftTiles {...editing} />
        </div>
        <div className="card picker">
          <TilePicker {...editing} rules={rules} />
        </div>
        <section className="card answer" aria-label={t('calculator.result')} aria-live="polite">
          <Verdict line={line} rules={rules} />
        </section>
        <div className="card situation">
          <SituationPicker {...editing} rules={rules} />
        </div>
      </div>
    </Page>
  );
}
