// Invents the events that lead to a one-line position. The engine then derives the view from them,
// and a bot that follows events, such as an mjai program, can be asked about the position.
import type { GameEvent } from '../../game/engine/events';
import { tilesFromHand } from '../../game/engine/melds';
import type { Seat } from '../../game/engine/state';
import { isKan, meldKind } from '../../game/tiles/meld';
import { NORTH, kindOf, without, type Tile, type Wind } from '../../game/tiles/tile';
import type { StatedDiscard, StatedMeld, StatedPosition } from './line-syntax';
import { findCall, tilesAtCall } from './rivers';

/** A kan that is made on the player's own turn, or a North. */
type Declaration = StatedMeld | 'north';

export const seatOfWind = ({ round = 1, rules }: StatedPosition, wind: Wind): Seat =>
  (round - 1 + wind) % rules.seats;

export const kansIn = ({ players }: StatedPosition): number =>
  players.flatMap(({ melds }) => melds).filter(isKan).length;

/** Plays the complete rivers in turn order. Kans and Norths are declared as early as possible. */
export class History {
  readonly events: GameEvent[] = [];
  private readonly rivers: StatedDiscard[][];
  private readonly unmade: StatedMeld[][];
  private readonly undeclared: Declaration[][];
  /** Who supplied each meld that has been called, and with which tile. */
  private readonly calls = new Map<StatedMeld, { called: Tile; from: Seat }>();
  /** The declaration that comes just before the decision. */
  private readonly final: Declaration | undefined;
  private readonly inRiichi = new Set<Wind>();
  private kans = 0;
  private indicatorsShown = 1;

  constructor(
    private readonly position: StatedPosition,
    private readonly current: Wind,
    rivers: readonly StatedDiscard[][],
    private readonly indicators: readonly Tile[],
  ) {
    this.rivers = rivers.map((river) => [...river]);
    this.unmade = position.players.map(({ melds }) => [...melds]);
    this.undeclared = position.players.map(({ melds, norths }) => [
      ...new Array<Declaration>(norths).fill('north'),
      ...melds.filter(({ type }) => type === 'closedKan' || type === 'addedKan'),
    ]);
    this.final = this.findFinal();
    const own = this.undeclared[current];
    if (this.final) own.splice(own.indexOf(this.final), 1);
  }

  /** Returns whether the rivers and the melds fit the order of turns. */
  play(): boolean {
    const { offered, after, rules } = this.position;
    const isDone = (): boolean => this.rivers.every((river) => river.length === 0);
    let wind = 0;
    this.draw(wind, false);
    for (let hasDrawn = true; ;) {
      if (hasDrawn) this.declareAll(wind);
      if (isDone()) {
        if (this.final && !(hasDrawn && this.canDeclare(wind, this.final))) return false;
        if (this.final) this.declare(wind, this.final, after === 'chankan');
        break;
      }
      const discard = this.rivers[wind].shift();
      if (!discard) return false;
      this.discard(wind, discard, hasDrawn);
      if (isDone() && offered !== null && after !== 'chankan') break;
      if (discard.riichi) this.events.push({ type: 'deposit', seat: this.seat(wind) });
      hasDrawn = discard.caller === null || this.call(wind, discard);
      wind = discard.caller ?? (wind + 1) % rules.seats;
      if (discard.caller === null) this.draw(wind, false);
    }
    this.turnIndicators(Infinity);
    return wind === this.current && this.undeclared.every((pending) => pending.length === 0);
  }

  private seat(wind: Wind): Seat {
    return seatOfWind(this.position, wind);
  }

  private findFinal(): Declaration | undefined {
    const { after, offered, players } = this.position;
    const own = this.undeclared[this.current];
    const north = own.find((one) => one === 'north');
    const kans = own.filter((one) => one !== 'north');
    if (after === 'chankan') return kans.find((kan) => meldKind(kan) === kindOf(offered!)) ?? north;
    if (after !== 'rinshan') return undefined;
    const added = kans.findLast(({ type }) => type === 'addedKan');
    const closed = kans.find((kan) => kan === players[this.current].melds.at(-1) && kan !== added);
    const isIndicatorDelayed = this.indicators.length <= kansIn(this.position);
    return (isIndicatorDelayed ? added : undefined) ?? closed ?? north ?? added;
  }

  private draw(wind: Wind, replacement: boolean): void {
    this.events.push({ type: 'draw', seat: this.seat(wind), tile: null, replacement });
  }

  private turnIndicators(kans: number): void {
    while (this.indicatorsShown <= kans && this.indicatorsShown < this.indicators.length) {
      this.events.push({ type: 'indicator', tile: this.indicators[this.indicatorsShown++] });
    }
  }

  private drawReplacement(wind: Wind, isOpenKan: boolean): void {
    const isDelayed = isOpenKan && this.position.rules.openKanDora === 'delayed';
    this.turnIndicators(this.kans - Number(isDelayed));
    this.draw(wind, true);
  }

  private discard(wind: Wind, { tile, drawn, riichi }: StatedDiscard, hasDrawn: boolean): void {
    this.turnIndicators(this.kans);
    const isDrawn = hasDrawn && (drawn || this.inRiichi.has(wind));
    this.events.push({ type: 'discard', seat: this.seat(wind), tile, drawn: isDrawn, riichi });
    if (riichi) this.inRiichi.add(wind);
  }

  /** Returns whether the caller draws a replacement. */
  private call(from: Wind, discard: StatedDiscard): boolean {
    const caller = discard.caller!;
    const stated = findCall(this.unmade[caller], discard, from, this.position.rules.seats);
    const call = { called: discard.tile, from: this.seat(from) };
    this.calls.set(stated, call);
    this.unmade[caller] = this.unmade[caller].filter((meld) => meld !== stated);
    const type = stated.type === 'addedKan' ? 'pon' : stated.type;
    const meld = { type, tiles: tilesAtCall(stated), ...call, added: null };
    this.events.push({ type: 'meld', seat: this.seat(caller), meld });
    if (type !== 'openKan') return false;
    this.kans++;
    this.drawReplacement(caller, true);
    return true;
  }

  private canDeclare(wind: Wind, declaration: Declaration): boolean {
    if (declaration === 'north') return true;
    if (declaration.type === 'addedKan') return this.calls.has(declaration);
    return this.unmade[wind][0] === declaration;
  }

  private declareAll(wind: Wind): void {
    const awaitsDoubleRiichi = this.position.players.some(
      ({ riichi }, other) => riichi === 'double' && !this.inRiichi.has(other),
    );
    if (awaitsDoubleRiichi) return;
    this.undeclared[wind] = this.undeclared[wind].filter((declaration) => {
      const isDue = this.canDeclare(wind, declaration);
      if (isDue) this.declare(wind, declaration, false);
      return !isDue;
    });
  }

  private declare(wind: Wind, declaration: Declaration, isOffered: boolean): void {
    const seat = this.seat(wind);
    if (declaration === 'north') this.events.push({ type: 'north', seat });
    else {
      const meld = { ...declaration, from: null, ...this.calls.get(declaration) };
      this.events.push({ type: 'meld', seat, meld });
      this.unmade[wind] = this.unmade[wind].filter((other) => other !== declaration);
      this.kans++;
    }
    const isOpenKan = declaration !== 'north' && declaration.type === 'addedKan';
    if (!isOffered) this.drawReplacement(wind, isOpenKan);
  }
}

/** Works back from a seat's final tiles to its deal, and fills in its draws. */
export function withOwnDraws(
  events: readonly GameEvent[],
  seat: Seat,
  finalTiles: readonly Tile[],
): { dealt: Tile[]; events: GameEvent[] } {
  let tiles = [...finalTiles];
  let drawn = tiles.at(-1)!;
  const filled = events.toReversed().map((event): GameEvent => {
    if (!('seat' in event) || event.seat !== seat || event.type === 'deposit') return event;
    if (event.type === 'draw') {
      tiles = without(tiles, [drawn]);
      return { ...event, tile: drawn };
    }
    const spent =
      event.type === 'meld' ? tilesFromHand(event.meld) : ['tile' in event ? event.tile : NORTH];
    const isFromHand = event.type === 'discard' && !event.drawn;
    drawn = (isFromHand ? tiles.findLast((tile) => tile !== spent[0]) : undefined) ?? spent[0];
    tiles.push(...spent);
    return event;
  });
  return { dealt: tiles, events: filled.reverse() };
}
