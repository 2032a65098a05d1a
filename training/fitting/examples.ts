// Extracts labelled examples for each of ExpertBot's models from a game with no hidden tiles.
import type { EstimateInput, EstimateName } from '../../analysis/expert/estimators';
import {
  summariseTable,
  type PlayerProfile,
  type TableSummary,
} from '../../analysis/features/table-summary';
import { dangerInputs } from '../../analysis/opponents/danger-model';
import { ronValue } from '../../analysis/opponents/value-model';
import { placementInput } from '../../analysis/placement/placement-model';
import type { GameEvent } from '../../game/engine/events';
import { seatsOf } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { furitenOf } from '../../game/engine/winning';
import { randomBelow, type Random } from '../../game/random/fast';
import { tileSet } from '../../game/rules/tile-set';
import { countOf } from '../../game/tiles/counts';
import { KINDS, kindOf, type Tile } from '../../game/tiles/tile';
import type { Transcript, TranscriptRound } from '../../records/record';
import { dealOf } from '../../records/transcript';
import { walkEvents } from '../../records/walk-events';

/** For a rate model, E[outcome] = estimate * exposure. */
type Collector = <Name extends EstimateName>(
  name: Name,
  example: EstimateInput<Name>,
  outcome: number,
  exposure?: number,
) => void;

/** Consecutive turns are highly correlated, so only this fraction is sampled. */
const TURN_SAMPLE_RATE = 0.3;
const KIND_SAMPLE_RATE = 0.15;

export function collectExamples(game: Transcript, random: Random, collect: Collector): void {
  const { rules } = game;
  for (const round of game.rounds) {
    for (const { event, before: views } of walkEvents(rules, round.events, seatsOf(rules))) {
      if (event.type !== 'discard') continue;
      collectFeeds(views, event, collect);
      if (random() < TURN_SAMPLE_RATE) {
        collectTurn(views, summariseTable(views[event.seat]), random, collect);
      }
    }
    collectPlacements(game, round, collect);
  }
}

function collectPlacements(
  { rules, outcome }: Transcript,
  round: TranscriptRound,
  collect: Collector,
): void {
  if (!outcome || rules.length === 'one-round') return;
  for (const seat of seatsOf(rules)) {
    for (let other = 0; other < seat; other++) {
      const isAbove = (1 + Math.sign(outcome.ranks[other] - outcome.ranks[seat])) / 2;
      collect('placement', placementInput(rules, dealOf(round).start, seat, other), isAbove);
    }
  }
}

function collectFeeds(
  views: readonly SeatView[],
  discard: Extract<GameEvent, { type: 'discard' }>,
  collect: Collector,
): void {
  for (const view of views) {
    if (view.seat === discard.seat || view.hand.waits.length === 0) continue;
    if (furitenOf(view.table, view.hand)) continue;
    const table = summariseTable(view);
    const riichi = table.self.inRiichi;
    for (const kind of view.hand.waits) {
      const share = table.unseen[kind] / table.unseenTotal;
      if (share > 0) {
        collect('feed', { table, kind, riichi }, Number(kindOf(discard.tile) === kind), share);
      }
    }
  }
}

function collectTurn(
  views: readonly SeatView[],
  table: TableSummary,
  random: Random,
  collect: Collector,
): void {
  for (const opponent of table.opponents) {
    const isTenpai = views[opponent.seat].hand.waits.length > 0;
    if (!opponent.inRiichi) collect('tenpai', { table, opponent }, Number(isTenpai));
    if (isTenpai) collectWaits(views[opponent.seat], table, opponent, random, collect);
  }

  const hands = table.opponents.map(({ seat }) => views[seat].hand);
  const inWall = 1 - hands.reduce((sum, { tiles }) => sum + tiles.length, 0) / table.unseenTotal;
  for (const kind of KINDS) {
    const copies = table.unseen[kind];
    if (copies === 0 || random() >= KIND_SAMPLE_RATE) continue;
    const held = hands.reduce((sum, { counts }) => sum + countOf(counts, kind), 0);
    collect('wall', { table, kind }, copies - held, copies * inWall);
  }
}

function collectWaits(
  opponentView: SeatView,
  table: TableSummary,
  opponent: PlayerProfile,
  random: Random,
  collect: Collector,
): void {
  // Most records show ura indicators only after a win, so they are sampled at random.
  const tiles = tileSet(table.rules);
  const randomTile = (): Tile => tiles[randomBelow(random, tiles.length)];
  for (const example of dangerInputs(table, opponent)) {
    const { kind, share } = example;
    if (share === 0 || countOf(table.view.hand.counts, kind) === 0) continue;
    const value = ronValue(opponentView, kind, randomTile);
    collect('danger', example, Number(value > 0));
    if (value > 0) collect('value', { table, opponent, winningDora: table.dora[kind] }, value);
  }
}
