// Reads Tenhou's own XML format.
import { seatsOf, type EndReason, type Seat } from '../../game/engine/state';
import { HAND_SIZE } from '../../game/engine/wall';
import { quote } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { formatTile } from '../../game/tiles/notation';
import { sortTiles, type Tile } from '../../game/tiles/tile';
import { decodePercent } from '../decode';
import { recordError, recordMessage, warningFields, mismatchError } from '../messages';
import type {
  GameRecord,
  RecordRules,
  RecordedEnding,
  RecordedStakes,
  RecordedWin,
} from '../record';
import { addStep, drawStep, type OpenRound } from '../steps';
import { decodeGameType, rankedRules, tournamentRules, undatedRules } from '../tenhou-rules';
import { TENHOU_YAKU, TILE_IDS, decodeMeld, tileFromId, type TileId } from './codes';
import { readTags, type Tag } from './tags';

const LIMIT_BY_NUMBER = [null, 'mangan', 'haneman', 'baiman', 'sanbaiman', 'yakuman'] as const;

const DRAW_BY_TYPE: ReadonlyMap<string, EndReason> = new Map([
  ['nm', 'nagashi'],
  ['yao9', 'nineTerminals'],
  ['kaze4', 'fourWinds'],
  ['reach4', 'fourRiichi'],
  ['kan4', 'fourKans'],
  ['ron3', 'tripleRon'],
]);

function readTiles(tag: Tag, name: string, rules: Rules): Tile[] {
  return tag.indices(name, TILE_IDS).map((id) => tileFromId(id, rules));
}

/** Reads scores, which are in hundreds. Each seat has `stride` numbers; `offset` selects one. */
function readScores(tag: Tag, name: string, rules: Rules, stride = 1, offset = 0): number[] {
  const numbers = tag.numbers(name, rules.seats * stride);
  return seatsOf(rules).map((seat) => numbers[seat * stride + offset] * 100);
}

function readStakes(tag: Tag, rules: Rules): RecordedStakes {
  const [honba, sticks] = tag.numbers('ba', 2);
  const scoresBefore = readScores(tag, 'sc', rules, 2);
  return { honba, sticks, scoresBefore, deltas: readScores(tag, 'sc', rules, 2, 1) };
}

function readYaku(tag: Tag): NonNullable<RecordedWin['yaku']> {
  const scored = (number: number, han: number): NonNullable<RecordedWin['yaku']>[number] => {
    const id = TENHOU_YAKU[number];
    if (!id) throw tag.error(`there is no yaku number ${number}`);
    return { id, han };
  };
  if (tag.has('yakuman')) return tag.numbers('yakuman', 1).map((number) => scored(number, 0));

  const numbers = tag.numbers('yaku', 2);
  if (numbers.length % 2 !== 0) throw tag.error('yaku should be pairs of a number and its han');
  const yaku = numbers.flatMap((number, at) =>
    at % 2 === 0 ? [scored(number, numbers[at + 1])] : [],
  );
  return yaku.filter(({ id, han }) => id !== 'uraDora' || han !== 0);
}

function readWin(tag: Tag, rules: Rules): RecordedWin {
  const seat = tag.index('who', rules.seats);
  const [fu, points, limit] = tag.numbers('ten', 3);
  tag.checkIndex('the limit in ten', limit, LIMIT_BY_NUMBER.length);
  const yaku = readYaku(tag);
  const han = yaku.reduce((sum, scored) => sum + scored.han, 0);
  const isRoundedUp = (fu === 30 && han === 4) || (fu === 60 && han === 3);
  const melds = tag.has('m') ? tag.numbers('m') : [];
  const meldIds = melds.flatMap((code) => decodeMeld(code, seat).ids);
  return {
    ...readStakes(tag, rules),
    seat,
    from: tag.index('fromWho', rules.seats),
    liable: tag.has('paoWho') ? tag.index('paoWho', rules.seats) : null,
    winningTile: tileFromId(tag.index('machi', TILE_IDS), rules),
    tiles: readTiles(tag, 'hai', rules),
    melded: meldIds.map((id) => tileFromId(tag.checkIndex('a tile in m', id, TILE_IDS), rules)),
    doraIndicators: readTiles(tag, 'doraHai', rules),
    uraIndicators: tag.has('doraHaiUra') ? readTiles(tag, 'doraHaiUra', rules) : [],
    yaku,
    // Tenhou writes fu even for a yakuman, where they are meaningless.
    fu: tag.has('yakuman') ? undefined : fu,
    // A hand that is rounded up to mangan is written without its limit.
    limit: limit === 0 && isRoundedUp ? undefined : LIMIT_BY_NUMBER[limit],
    points,
  };
}

function readDraw(tag: Tag, rules: Rules): RecordedEnding {
  const reason = tag.has('type') ? DRAW_BY_TYPE.get(tag.text('type')) : 'exhaustive';
  if (!reason) throw tag.error(`there is no draw of type ${quote(tag.text('type'))}`);
  const shown = seatsOf(rules).map((seat) =>
    tag.has(`hai${seat}`) ? readTiles(tag, `hai${seat}`, rules) : null,
  );
  const tenpai = shown.map((tiles) => tiles !== null);
  return { ...readStakes(tag, rules), reason, winners: [], tenpai, shown };
}

const DRAW_LETTERS = 'TUVW';
const DISCARD_LETTERS = 'DEFG';

/** Collects one round from its INIT tag and the tags that follow. */
class RoundReader {
  readonly record: OpenRound;

  /** The seat that holds each tile seen so far; null for an indicator or a tile that was played. */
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
    const start = { wind, dealer, honba, sticks, scores: readScores(init, 'ten', rules) };
    const indicatorId = init.checkIndex('the indicator', indicator, TILE_IDS);
    const hands: Tile[][] = [];
    const firstIndicator = this.take(indicatorId, null);
    this.record = { start, hands, indicator: firstIndicator, steps: [], ending: null };
    if (round % 4 !== dealer) {
      this.fail(`seat ${dealer} deals a round that is seat ${round % 4}'s`);
    }
    for (const seat of seatsOf(rules)) {
      const ids = init.indices(`hai${seat}`, TILE_IDS);
      if (ids.length !== HAND_SIZE) throw init.error(`hai${seat} should have ${HAND_SIZE} tiles`);
      hands.push(ids.map((id) => this.take(id, seat)));
    }
  }

  /** Ignores tags that are not about play, such as a disconnection. */
  read(tag: Tag): void {
    const move = /^([DEFGTUVW])(\d+)$/.exec(tag.name);
    if (move) this.readMove(tag, move[1], tag.checkIndex('the tile', Number(move[2]), TILE_IDS));
    else if (tag.name === 'N') this.readCall(tag);
    else if (tag.name === 'REACH') this.readRiichi(tag);
    else if (tag.name === 'DORA') {
      const tile = this.take(tag.index('hai', TILE_IDS), null);
      addStep(this.record, { type: 'indicator', tile });
    } else if (tag.name === 'AGARI' || tag.name === 'RYUUKYOKU') this.readResult(tag);
  }

  fail(detail: string): never {
    throw mismatchError(this.record.start, 'impossiblePlay', { detail });
  }

  // The engine does not distinguish the copies of a tile, so these methods check each ID's use.

  private take(id: TileId, holder: Seat | null): Tile {
    const tile = tileFromId(id, this.rules);
    if (this.holders.has(id)) this.fail(`tile ${id} (${formatTile(tile)}) is in the wall twice`);
    this.holders.set(id, holder);
    return tile;
  }

  private release(id: TileId, seat: Seat): Tile {
    const tile = tileFromId(id, this.rules);
    if (this.holders.get(id) !== seat) {
      this.fail(`seat ${seat} plays tile ${id} (${formatTile(tile)}) without holding it`);
    }
    this.holders.set(id, null);
    return tile;
  }

  private readMove(tag: Tag, letter: string, id: TileId): void {
    const isDraw = DRAW_LETTERS.includes(letter);
    const letters = isDraw ? DRAW_LETTERS : DISCARD_LETTERS;
    const seat = tag.checkIndex('the seat', letters.indexOf(letter), this.rules.seats);
    if (isDraw) {
      addStep(this.record, drawStep(this.record.steps, seat, this.take(id, seat)));
    } else {
      const [drawn, riichi] = [id === this.lastDrawn, this.declaringRiichi === seat];
      addStep(this.record, { type: 'discard', seat, tile: this.release(id, seat), drawn, riichi });
      if (riichi) this.declaringRiichi = null;
    }
    if (this.declaringRiichi !== null) {
      throw mismatchError(this.record.start, 'riichiWithoutDiscard');
    }
    this.lastDrawn = isDraw ? id : null;
  }

  private readCall(tag: Tag): void {
    const seat = tag.index('who', this.rules.seats);
    const { type, ids, called, from, added } = decodeMeld(tag.index('m', 2 ** 16), seat);
    for (const id of ids) tag.checkIndex('a tile in m', id, TILE_IDS);
    for (const id of added === null ? ids : [added]) if (id !== called) this.release(id, seat);
    if (type === 'north') return addStep(this.record, { type, seat });

    const face = (id: TileId | null): Tile | null =>
      id === null ? null : tileFromId(id, this.rules);
    const tiles = sortTiles(ids.map((id) => face(id)!));
    const meld = { type, tiles, called: face(called), from, added: face(added) };
    addStep(this.record, { type: 'meld', seat, meld });
  }

  private readRiichi(tag: Tag): void {
    const seat = tag.index('who', this.rules.seats);
    if (tag.index('step', 3) !== 2) this.declaringRiichi = seat;
    else {
      const scores = tag.has('ten') ? readScores(tag, 'ten', this.rules) : undefined;
      addStep(this.record, { type: 'deposit', seat, scores });
    }
  }

  private readResult(tag: Tag): void {
    const { record, rules } = this;
    const win = tag.name === 'AGARI' ? readWin(tag, rules) : null;
    if (record.ending && !(win && record.ending.reason === 'ron')) {
      this.fail('the round has two results');
    }
    const earlier = record.ending?.winners ?? [];
    record.ending = win
      ? { reason: win.seat === win.from ? 'tsumo' : 'ron', winners: [...earlier, win] }
      : readDraw(tag, rules);
  }
}

/** `owari` lists each seat's final score, in hundreds, followed by its result. */
function readFinal(last: Tag, seats: number): GameRecord['final'] {
  const numbers = last.numbers('owari', 2 * seats).slice(0, 2 * seats);
  return {
    scores: numbers.filter((_, at) => at % 2 === 0).map((hundreds) => hundreds * 100),
    results: numbers.filter((_, at) => at % 2 === 1),
  };
}

function readRules(tags: readonly Tag[], last: Tag | undefined): RecordRules {
  const go = tags.find(({ name }) => name === 'GO');
  if (!go) throw recordError('notAnMjlog');
  const type = go.index('type', 2 ** 16);
  const game = decodeGameType(type);
  const final = last && readFinal(last, game.seats);
  // The type's higher bits mark tournaments, chips and one-round games.
  if (type >= 0x100 || go.has('csrule') || go.has('rule')) {
    return tournamentRules(type, go.has('csrule') ? go.text('csrule').split(',') : [], final);
  }
  // Later logs write results with a decimal point, and have no seed in each round.
  const isOld = last ? !last.text('owari').includes('.') : tags.some((tag) => tag.has('shuffle'));
  const rules = rankedRules(game, final?.results, isOld);
  // An old log predates the dealer's stop on tenpai, so that rule is not inferred.
  const { uma, extensionWinds } = undatedRules(game);
  return isOld ? { rules, openRules: { uma, extensionWinds } } : { rules };
}

function readPlayers(tags: readonly Tag[], rules: Rules): string[] {
  const names = tags.find(({ name }) => name === 'UN');
  return seatsOf(rules).map((seat) =>
    names?.has(`n${seat}`) ? decodePercent(names.text(`n${seat}`)) : '',
  );
}

export function readMjlog(xml: string): GameRecord {
  const tags = readTags(xml);
  const last = tags.find((tag) => tag.has('owari') && tag.text('owari') !== '');
  const { rules, openRules } = readRules(tags, last);

  const rounds: RoundReader[] = [];
  let isOver = false;
  for (const tag of tags) {
    if (tag.name === 'INIT' && isOver) {
      rounds.at(-1)?.fail('the record goes on after its final results');
    }
    if (tag.name === 'INIT') rounds.push(new RoundReader(tag, rules));
    else rounds.at(-1)?.read(tag);
    isOver ||= tag === last;
  }
  return {
    rules,
    openRules,
    players: readPlayers(tags, rules),
    rounds: rounds.map(({ record }) => record),
    isFromStart: last !== undefined,
    final: last ? readFinal(last, rules.seats) : null,
    ...warningFields(last ? [] : [recordMessage('noFinalResults')]),
  };
}
