// Reads Mahjong Soul's own record, once some program has decoded it to JSON.
import { HAND_SIZE } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import { kindOf, without, type Tile } from '../../game/tiles/tile';
import { validateAt } from '../check-record';
import { hasField, type JsonDocument } from '../json';
import type { GameRecord, RecordedStep } from '../record';
import { addStep, addedKanStep, drawStep, meldStep, type OpenRound } from '../steps';
import { actionSchema, actionsIn, inSnakeCase, type MajsoulAction } from './actions';
import { finalOfHead, headSchema, playersOfHead, rulesOfHead } from './head';
import { endingOf } from './results';

const CALLS = ['chi', 'pon', 'openKan'] as const;
const ADDED_KAN = 2;

/** The dealer is dealt 14 tiles. The last counts as drawn, unless the hand wins at once on another. */
function openRound(deal: MajsoulAction<'NewRound'>, next: MajsoulAction | undefined): OpenRound {
  const { chang: wind, ju: dealer, ben: honba, liqibang: sticks, tiles3 } = deal;
  const hands = [deal.tiles0, deal.tiles1, deal.tiles2, ...(tiles3.length > 0 ? [tiles3] : [])];
  const indicator = deal.doras.at(0) ?? deal.dora;
  if (indicator === '') throw new InputError('a round has no dora indicator');

  const steps: RecordedStep[] = [];
  if (hands[dealer]?.length > HAND_SIZE) {
    const tile =
      (next?.name === 'Hule' ? next.hules[0].hu_tile : undefined) ?? hands[dealer].at(-1)!;
    hands[dealer] = without(hands[dealer], [tile]);
    steps.push(drawStep([], dealer, tile));
  }
  const start = { wind, dealer, honba, sticks, scores: deal.scores.slice(0, hands.length) };
  return { start, hands, indicator, isLooselyTimed: true, steps, ending: null };
}

/** A closed kan names one tile. Which of the four are red shows in what the seat was given. */
function copiesGivenTo(seat: number, tile: Tile, { hands, steps }: OpenRound): Tile[] {
  const drawn = steps.flatMap((step) =>
    step.type === 'draw' && step.seat === seat ? [step.tile!] : [],
  );
  const copies = [...(hands[seat] ?? []), ...drawn].filter(
    (other) => kindOf(other) === kindOf(tile),
  );
  return copies.length === 4 ? copies : [tile, tile, tile, tile];
}

function stepOf(action: MajsoulAction, round: OpenRound): RecordedStep | undefined {
  const { steps } = round;
  switch (action.name) {
    case 'DealTile':
      return drawStep(steps, action.seat, action.tile);
    case 'DiscardTile': {
      const { seat, tile, moqie, is_liqi, is_wliqi } = action;
      return {
        type: 'discard',
        seat,
        tile,
        drawn: moqie && steps.length > 1,
        riichi: is_liqi || is_wliqi,
      };
    }
    case 'ChiPengGang': {
      const { seat, type, tiles, froms } = action;
      const at = froms.findIndex((from) => from !== seat);
      if (tiles[at] === undefined) throw new InputError('a call has no tile from another seat');
      return meldStep(seat, CALLS[type], tiles.toSpliced(at, 1), {
        tile: tiles[at],
        from: froms[at],
      });
    }
    case 'AnGangAddGang':
      return action.type === ADDED_KAN
        ? addedKanStep(steps, action.seat, action.tiles)
        : meldStep(action.seat, 'closedKan', copiesGivenTo(action.seat, action.tiles, round));
    case 'BaBei':
      return { type: 'north', seat: action.seat };
    default:
      return undefined;
  }
}

function addAction(round: OpenRound, action: MajsoulAction): void {
  const step = stepOf(action, round);
  if (step) addStep(round, step);
  const lists = [
    action.doras,
    ...(action.name === 'Hule' ? action.hules.map(({ doras }) => doras) : []),
  ];
  for (const indicators of lists) {
    const known = 1 + round.steps.filter(({ type }) => type === 'indicator').length;
    for (const tile of indicators.slice(known)) addStep(round, { type: 'indicator', tile });
  }
  if (action.name === 'Hule' || action.name === 'NoTile' || action.name === 'LiuJu') {
    round.ending = endingOf(action, round);
  }
}

export function readMajsoul(documents: readonly JsonDocument[], isCutShort: boolean): GameRecord {
  const actions = actionsIn(documents.map(({ value }) => value)).map(({ name, data }, index) =>
    validateAt(`action ${index + 1}`, actionSchema, { ...(inSnakeCase(data) as object), name }),
  );
  const rounds: OpenRound[] = [];
  actions.forEach((action, index) => {
    if (action.name === 'NewRound') rounds.push(openRound(action, actions.at(index + 1)));
    else if (rounds.length > 0) addAction(rounds.at(-1)!, action);
  });

  const [{ value }] = documents;
  const head = validateAt(
    'the head',
    headSchema,
    inSnakeCase(hasField(value, 'head') ? (value.head ?? undefined) : undefined),
  );
  const seats = rounds.at(0)?.hands.length ?? 4;
  return {
    ...rulesOfHead(head, seats),
    players: playersOfHead(head, seats),
    rounds,
    isFromStart: false,
    // The head comes first, so it has the results even where the play is cut short.
    final: (isCutShort ? null : finalOfHead(head)) ?? (actions.at(-1)?.gameend ? {} : null),
    warnings: [],
  };
}
