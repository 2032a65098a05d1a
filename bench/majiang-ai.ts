// Adapts @kobalab/majiang-ai as a bot, by translating each event to majiang-core's messages.
import {
  NINE_TERMINALS,
  PASS,
  RON,
  TSUMO,
  actionInfo,
  formatAction,
  formatTile,
  formatTiles,
  legalActions,
  sortTiles,
  type Action,
  type GameEvent,
  type SeatView,
  type TableMeld,
  type Tile,
} from 'bgio-riichi';
import { RiichiBot } from 'bgio-riichi/bots';
import { peerRule } from './majiang';

interface Reply {
  readonly hule?: string;
  readonly daopai?: string;
  readonly dapai?: string;
  readonly fulou?: string;
  readonly gang?: string;
}

interface Player {
  action(message: object, reply?: (answer?: Reply) => void): void;
}

const MajiangPlayer = require('@kobalab/majiang-ai') as new () => Player;

/** majiang-core's mark for a called tile, by the discarder's seat relative to the caller. */
const DIRECTIONS = ['', '+', '=', '-'];

const digitsOf = (tiles: readonly Tile[]): string =>
  tiles.map((tile) => formatTile(tile)[1]).join('');

function meldText({ type, tiles, called, from, added }: TableMeld, seat: number): string {
  const suit = formatTile(tiles[0])[0];
  if (called === null) return suit + digitsOf(tiles);
  const taken = digitsOf([called]) + DIRECTIONS[(from! - seat + 4) % 4];
  if (type === 'chi') {
    return suit + tiles.map((tile) => (tile === called ? taken : digitsOf([tile]))).join('');
  }
  const own = [...tiles];
  for (const tile of added === null ? [called] : [called, added]) own.splice(own.indexOf(tile), 1);
  return suit + digitsOf(own) + taken + (added === null ? '' : digitsOf([added]));
}

/** Whether one of our actions is the peer's reply. */
function isReply(action: Action, { hule, daopai, dapai, fulou, gang }: Reply): boolean {
  const { type, tiles, drawn } = actionInfo(action);
  if (hule) return action === TSUMO || action === RON;
  if (dapai) {
    const text = tiles.map(formatTile).join() + (drawn ? '_' : '');
    return type === 'riichi' ? dapai === `${text}*` : type === 'discard' && dapai === text;
  }
  const meld = gang ?? fulou;
  if (!meld) return action === (daopai && type === 'nineTerminals' ? NINE_TERMINALS : PASS);
  if (meld.replace(/\D/g, '').length === 4) {
    return type.endsWith('Kan') && formatTile(tiles[0]) === meld.slice(0, 2).replace('0', '5');
  }
  const own = meld.replace(/\d[-+=]/, '').slice(1);
  const isCall = type === 'chi' || type === 'pon';
  return isCall && [...own].sort().join() === [...digitsOf(tiles)].sort().join();
}

/** For Tenhou's four-player rules. */
export class MajiangAi extends RiichiBot {
  readonly #player = new MajiangPlayer();
  #dealer = 0;
  #reply: Reply = {};
  #isSeated = false;

  override observe(event: GameEvent): void {
    if (event.type === 'deal') this.#deal(event);
    else if (event.type === 'indicator') {
      this.#player.action({ kaigang: { baopai: formatTile(event.tile) } });
    } else if (event.type === 'draw') {
      const drawn = {
        l: this.#windOf(event.seat),
        p: event.tile === null ? '' : formatTile(event.tile),
      };
      this.#send(event.replacement ? { gangzimo: drawn } : { zimo: drawn });
    } else if (event.type === 'discard') {
      const p = formatTile(event.tile) + (event.drawn ? '_' : '') + (event.riichi ? '*' : '');
      this.#send({ dapai: { l: this.#windOf(event.seat), p } });
    } else if (event.type === 'meld') {
      const meld = { l: this.#windOf(event.seat), m: meldText(event.meld, event.seat) };
      const isOwnKan = event.meld.type === 'closedKan' || event.meld.type === 'addedKan';
      this.#send(isOwnKan ? { gang: meld } : { fulou: meld });
    }
  }

  choose(view: SeatView): Action {
    const legal = legalActions(view);
    const action = legal.find((one) => isReply(one, this.#reply));
    if (action !== undefined) return action;
    throw new Error(`${JSON.stringify(this.#reply)} is none of ${legal.map(formatAction).join()}`);
  }

  #windOf(seat: number): number {
    return (seat - this.#dealer + 4) % 4;
  }

  #send(message: object): void {
    this.#player.action(message, (reply = {}) => (this.#reply = reply));
  }

  #deal({ start, hands, indicator }: Extract<GameEvent, { type: 'deal' }>): void {
    if (!this.#isSeated) {
      const id = hands.findIndex((tiles) => tiles !== null);
      const rule = peerRule({ ダブル役満あり: false });
      this.#send({ kaiju: { id, rule, title: '', player: ['', '', '', ''], qijia: 0 } });
      this.#isSeated = true;
    }
    this.#dealer = start.dealer;
    const seats = [0, 1, 2, 3].map((wind) => (start.dealer + wind) % 4);
    this.#send({
      qipai: {
        zhuangfeng: start.wind,
        jushu: start.dealer,
        changbang: start.honba,
        lizhibang: start.sticks,
        defen: seats.map((seat) => start.scores[seat]),
        baopai: formatTile(indicator),
        shoupai: seats.map((seat) => formatTiles(sortTiles(hands[seat] ?? []))),
      },
    });
  }
}
