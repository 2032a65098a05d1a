import type { PropsWithChildren, ReactNode } from 'react';
import type { Pot } from '../../game/engine/payments';
import { MAX_POT_COUNT } from '../../game/engine/pot';
import type { Rules } from '../../game/rules/options';
import { copiesInSet, isThreePlayer } from '../../game/rules/tile-set';
import { tileSetError } from '../../game/score/check-win';
import { SITUATION_YAKU } from '../../game/score/situations';
import { YAKU, type YakuId } from '../../game/score/yaku';
import { COPIES, NORTH, kindOf, type Tile } from '../../game/tiles/tile';
import { Select, Switch } from '../common/controls';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';
import { POT_FIELDS, addPick, paletteFor, type HandDraft, type PickTarget } from './draft';

interface Props {
  readonly draft: HandDraft;
  readonly rules: Rules;
  readonly onChange: (draft: HandDraft) => void;
}

function isPossible({ tiles, melds, dora, ura }: HandDraft, rules: Rules): boolean {
  const all = [...tiles, ...melds.flatMap((meld) => meld.tiles), ...dora, ...ura];
  const isTooMany = (tile: Tile): boolean =>
    all.filter((other) => kindOf(other) === kindOf(tile)).length > COPIES;
  return !all.some(isTooMany) && !tileSetError(all, rules);
}

type DraftField = 'tiles' | 'melds' | 'dora' | 'ura';

/** The tiles picked so far. Clicking a tile or meld removes it. */
export function DraftTiles(props: Omit<Props, 'rules'> & { hasWinningTile: boolean }): ReactNode {
  const { draft, onChange, hasWinningTile } = props;
  const { t, tileNames } = useText();
  const isOnOffer = draft.table !== '' && draft.isRon;
  const removeButton = (field: DraftField, index: number, tiles: readonly Tile[]): ReactNode => {
    const isClosedKan = tiles.length === COPIES && !draft.melds[index].isCalled;
    const isLast = field === 'tiles' && index === draft.tiles.length - 1;
    return (
      <button
        key={`${field} ${index}`}
        type="button"
        data-field={field}
        aria-label={t('calculator.remove', { tiles: tileNames(tiles) })}
        onClick={() => onChange({ ...draft, [field]: draft[field].toSpliced(index, 1) })}
      >
        {isLast && isOnOffer && <span className="caption">{t('calculator.offered')}</span>}
        <TileRow
          tiles={isClosedKan ? [null, tiles[0], tiles[1], null] : tiles}
          winningAt={isLast && hasWinningTile ? 0 : -1}
        />
      </button>
    );
  };
  return (
    <fieldset className="draft" disabled={draft.hasTypo}>
      <div className="draft-hand" role="group" aria-label={t('calculator.targets.tiles')}>
        {draft.tiles.map((tile, index) => removeButton('tiles', index, [tile]))}
        {draft.melds.map(({ tiles }, index) => removeButton('melds', index, tiles))}
        {draft.tiles.length + draft.melds.length === 0 && !draft.hasTypo && (
          <span className="muted">{t('calculator.empty')}</span>
        )}
      </div>
      {(['dora', 'ura'] as const).map(
        (field) =>
          draft[field].length > 0 && (
            <div key={field} className="draft-indicators">
              <span className="caption">{t(`calculator.targets.${field}`)}</span>
              {draft[field].map((tile, index) => removeButton(field, index, [tile]))}
            </div>
          ),
      )}
      {draft.hasTypo && <span className="warning">{t('calculator.typo')}</span>}
    </fieldset>
  );
}

interface TilePickerProps extends Props {
  readonly target: PickTarget;
  readonly onTarget: (target: PickTarget) => void;
}

export function TilePicker(props: TilePickerProps): ReactNode {
  const { draft, rules, onChange, target: selectedTarget, onTarget } = props;
  const { t, tileNames } = useText();
  const chiOrNorth = isThreePlayer(rules) ? 'north' : 'chi';
  const targets: PickTarget[] = ['tiles', chiOrNorth, 'pon', 'openKan', 'closedKan', 'dora', 'ura'];
  const target = targets.includes(selectedTarget) ? selectedTarget : 'tiles';

  const button = (tiles: readonly Tile[]): ReactNode => {
    const next = addPick(draft, target, tiles, rules);
    const fits =
      next &&
      tiles.every((tile) => copiesInSet(rules, tile) > 0) &&
      (target !== 'north' || tiles[0] === NORTH) &&
      isPossible(next, rules);
    return (
      <button
        key={tiles.join()}
        type="button"
        aria-label={tileNames(tiles)}
        aria-disabled={!fits}
        onClick={() => fits && onChange(next)}
      >
        <TileRow tiles={tiles} />
      </button>
    );
  };
  return (
    <>
      <div className="chips" role="group" aria-label={t('calculator.addTo')}>
        {targets.map((option) => (
          <Switch key={option} isOn={option === target} onChange={() => onTarget(option)}>
            {t(`calculator.targets.${option}`)}
          </Switch>
        ))}
      </div>
      <div className="palette" data-target={target} role="group" aria-label={t('calculator.tiles')}>
        {paletteFor(target).map(button)}
      </div>
    </>
  );
}

const POT_COUNTS = [...Array(MAX_POT_COUNT + 1).keys()];

export function PotPicker({
  pot,
  onChange,
}: {
  pot: Pot;
  onChange: (pot: Pot) => void;
}): ReactNode {
  const { t } = useText();
  return POT_FIELDS.map((field) => (
    <Select
      key={field}
      label={t(`table.${field}`)}
      value={pot[field]}
      options={POT_COUNTS}
      nameOf={String}
      onChange={(count) => onChange({ ...pot, [field]: count })}
    />
  ));
}

/** `children` are further fields for its grid. */
export function SituationPicker(props: PropsWithChildren<Props>): ReactNode {
  const { draft, rules, onChange, children } = props;
  const { t, windName, words } = useText();
  const winds = [0, 1, 2, 3];
  const { situation } = draft;
  const toggle = (id: YakuId, isOn: boolean): void => {
    const others = situation.filter((other) => other !== id);
    onChange({ ...draft, situation: isOn ? [...others, id] : others });
  };
  return (
    <>
      <div className="form-grid three">
        {(['roundWind', 'seatWind'] as const).map((field) => (
          <Select
            key={field}
            label={t(`calculator.${field}`)}
            value={draft[field]}
            options={field === 'seatWind' ? winds.slice(0, rules.seats) : winds}
            nameOf={windName}
            onChange={(wind) => onChange({ ...draft, [field]: wind })}
          />
        ))}
        <Select
          label={t('calculator.wonBy')}
          value={draft.isRon}
          options={[false, true]}
          nameOf={(isRon) => t(isRon ? 'actions.ron' : 'actions.tsumo')}
          onChange={(isRon) => onChange({ ...draft, isRon })}
        />
        {children}
      </div>
      <div className="chips" role="group" aria-label={t('calculator.situation')}>
        {SITUATION_YAKU.map((id) => (
          <Switch key={id} isOn={situation.includes(id)} onChange={(isOn) => toggle(id, isOn)}>
            {words.yakuName(YAKU[id])}
          </Switch>
        ))}
      </div>
    </>
  );
}
