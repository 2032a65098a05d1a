import { useMemo, useState, type ReactNode } from 'react';
import type { Pot } from '../../game/engine/payments';
import { HAND_SIZE } from '../../game/engine/wall';
import { InputError, catchInputError } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';
import { parsePositionLine } from '../../records/position/read-line';
import { Page } from '../app/page';
import { LINKS, useUrl } from '../app/routes';
import { Button, PresetSelect, Problem, TextField } from '../common/controls';
import { PRESET_NAMES, useText } from '../locales/text';
import {
  formatDraft,
  formatHandQuery,
  handSizeOf,
  parseDraft,
  parseHandQuery,
  parsePotQuery,
  type HandDraft,
  type PickTarget,
} from './draft';
import { DraftTiles, PotPicker, SituationPicker, TilePicker } from './pickers';
import { PositionAdvice, PositionTable } from './position';
import { LineResult, isCompleteHand } from './result';
import './calculator.css';

const EXAMPLE = 'm123p23488s124563 / EN,s1 / riichi';

const POSITION_EXAMPLE = 'm34568p2346s2388m9 / EW,s7 / turn 7 / E: z4 m1 z7 p9 s9 p5* m2_';

/** A plain hand is a position too, once what concerns only a win is left out. */
function asPosition(draft: HandDraft, pot: Pot): string {
  const table = `honba ${pot.honba}, sticks ${pot.sticks}`;
  return formatDraft({ ...draft, isRon: false, ura: [], situation: [], expected: '', table });
}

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
  useUrl(line ? `${LINKS.calculator}?${formatHandQuery(line, preset, pot)}` : LINKS.calculator);

  const typed = useMemo(() => parseDraft(line), [line]);
  const isPosition = typed.table !== '';
  const position = useMemo(
    () =>
      catchInputError(() => parsePositionLine(isPosition ? line : asPosition(typed, pot), preset)),
    [line, typed, isPosition, pot, preset],
  );
  const view = position instanceof InputError ? null : position;
  const rules = view?.table.rules ?? PRESETS[preset];
  const missing = HAND_SIZE + 1 - handSizeOf(typed);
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
  const advice = view && <PositionAdvice view={view} />;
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
        {isPosition && view && <PositionTable view={view} />}
        {(!isPosition || missing > 0) && (
          <fieldset className="card picker" disabled={typed.hasTypo}>
            <TilePicker {...editing} {...{ rules, target }} onTarget={setTarget} />
          </fieldset>
        )}
        <section className="card answer" aria-label={t('calculator.result')} aria-live="polite">
          {isPosition ? (
            (advice ?? (
              <Problem title={t('calculator.badPosition')} cause={position as InputError} />
            ))
          ) : (
            <LineResult {...{ line, rules, pot, advice }} />
          )}
          {!line && (
            <p className="muted">
              {t('calculator.orPosition')}{' '}
              <Button className="term" onClick={() => reset(POSITION_EXAMPLE)}>
                {t('calculator.positionExample')}
              </Button>
            </p>
          )}
        </section>
        <div className="card situation">
          {!/\brules\b/i.test(typed.table) && <PresetSelect value={preset} onChange={setPreset} />}
          {!isPosition && (
            <fieldset className="grid-stack" disabled={typed.hasTypo}>
              <SituationPicker {...editing} rules={rules}>
                <PotPicker pot={pot} onChange={setPot} />
              </SituationPicker>
            </fieldset>
          )}
        </div>
      </div>
    </Page>
  );
}
