import { roundName, seatsOf, type Seat } from '../../game/engine/state';
import { HAND_SIZE } from '../../game/engine/wall';
import type { Rules } from '../../game/rules/options';
import { formatTile } from '../../game/tiles/notation';
import { sortTiles, type Tile } from '../../game/tiles/tile';
import {
  RecordMismatch,
  type RecordedEnding,
  type RecordedStep,
  type RoundRecord,
} from '../record';
import { drawStep } from '../steps';
import { TILE_IDS, decodeMeld, tileOfId, type TileId } from './codes';
import { readDraw, readWin, scoresIn } from './results';
import type { Tag } from './tags';

const DRAW_LETTERS = 'TUVW';
const DISCARD_LETTERS = 'DEFG';

/** Collects one round from its INIT tag and the tags that follow. */
export class RoundReader {
  private readonly start: RoundRecord['start'];
  private readonly hands: Tile[][];
  private readonly indicator: Tile;
  private readonly steps: RecordedStep[] = [];
  private ending: RecordedEnding | null = null;

  /** Who got each tile from the wall; null for an indicator or a tile that has been given up. */
  private readonly holders = new Map<TileId, Seat | null>();
  private lastDrawn: TileId | null = null;
  private declaringRiichi: Seat | null = null;

  constructor(
    init: Tag,
    private readonly rules: Rules,
  ) {
    const [round, honba, sticks, , , indicator] = init.indices('seed', 1000, 6);
    const dealer = init.index('oya', rules.seats);
    const wind = init.checkIndex('the round', round, 16) >> 2;
    this.start = { wind, dealer, honba, sticks, scores: scoresIn(init, 'ten', rules) };
    if (round % 4 !== dealer) {
      this.refuse(`seat ${dealer} deals a round that is seat ${round % 4}'s`);
    }

    this.indicator = this.take(init.checkIndex('the indicator', indicator, TILE_IDS), null);
    this.hands = seatsOf(rules).map((seat) => {
      const ids = init.indices(`hai${seat}`, TILE_IDS);
      if (ids.length !== HAND_SIZE) throw init.error(`hai${seat} should have ${HAND_SIZE} tiles`);
      return ids.map((id) => this.take(id, seat));
    });
  }

  get record(): RoundRecord {
    const { start, hands, indicator, steps, ending } = this;
    return { start, hands, indicator, steps, ending };
  }

  /** Passes over tags that are not about play, such as a disconnection. */
  read(tag: Tag): void {
    const move = /^([DEFGTUVW])(\d+)$/.exec(tag.name);
    if (move) this.readMove(tag, move[1], tag.checkIndex('the tile', Number(move[2]), TILE_IDS));
    else if (tag.name === 'N') this.readCall(tag);
    else if (tag.name === 'REACH') this.readRiichi(tag);
    else if (tag.name === 'DORA') {
      this.add({ type: 'indicator', tile: this.take(tag.index('hai', TILE_IDS), null) });
    } else if (tag.name === 'AGARI' || tag.name === 'RYUUKYOKU') this.readResult(tag);
  }

  refuse(message: string): never {
    throw new RecordMismatch(roundName(this.start), message);
  }

  private add(step: RecordedStep): void {
    if (this.ending) this.refuse('play goes on after the result');
    this.steps.push(step);
  }

  // The engine knows tiles by face, so that each copy is in one place only is checked here.

  private take(id: TileId, holder: Seat | null): Tile {
    const tile = tileOfId(id, this.rules);
    if (this.holders.has(id)) this.refuse(`tile ${id} (${formatTile(tile)}) is in the wall twice`);
    this.holders.set(id, holder);
    return tile;
  }

  private giveUp(id: TileId, seat: Seat): Tile {
    const tile = tileOfId(id, this.rules);
    if (this.holders.get(id) !== seat) {
      this.refuse(`seat ${seat} plays tile ${id} (${formatTile(tile)}) without holding it`);
    }
    this.holders.set(id, null);
    return tile;
  }

  private readMove(tag: Tag, letter: string, id: TileId): void {
    const isDraw = DRAW_LETTERS.includes(letter);
    const letters = isDraw ? DRAW_LETTERS : DISCARD_LETTERS;
    const seat = tag.checkIndex('the seat', letters.indexOf(letter), this.rules.seats);
    if (isDraw) {
      this.add(drawStep(this.steps, seat, this.take(id, seat)));
    } else {
      const [drawn, riichi] = [id === this.lastDrawn, this.declaringRiichi === seat];
      this.add({ type: 'discard', seat, tile: this.giveUp(id, seat), drawn, riichi });
      if (riichi) this.declaringRiichi = null;
    }
    if (this.declaringRiichi !== null) this.refuse('a riichi is not followed by its discard');
    this.lastDrawn = isDraw ? id : null;
  }

  private readCall(tag: Tag): void {
    const seat = tag.index('who', this.rules.seats);
    const { type, ids, called, from, added } = decodeMeld(tag.index('m', 2 ** 16), seat);
    for (const id of ids) tag.checkIndex('a tile in m', id, TILE_IDS);
    for (const id of added === null ? ids : [added]) if (id !== called) this.giveUp(id, seat);
    if (type === 'north') return this.add({ type, seat });

    const face = (id: TileId | null): Tile | null =>
      id === null ? null : tileOfId(id, this.rules);
    const tiles = sortTiles(ids.map((id) => face(id)!));
    this.add({
      type: 'meld',
      seat,
      meld: { type, tiles, called: face(called), from, added: face(added) },
    });
  }

  private readRiichi(tag: Tag): void {
    const seat = tag.index('who', this.rules.seats);
    if (tag.index('step', 3) !== 2) this.declaringRiichi = seat;
    else {
      const scores = tag.has('ten') ? scoresIn(tag, 'ten', this.rules) : undefined;
      this.add({ type: 'deposit', seat, scores });
    }
  }

  private readResult(tag: Tag): void {
    const isWin = tag.name === 'AGARI';
    if (this.ending && !(isWin && this.ending.reason === 'ron')) {
      this.refuse('the round has two results');
    }
    if (!isWin) {
      this.ending = readDraw(tag, this.rules);
      return;
    }
    const win = readWin(tag, this.rules);
    const reason = win.seat === win.from ? 'tsumo' : 'ron';
    this.ending = { reason, winners: [...(this.ending?.winners ?? []), win] };
  }
}
