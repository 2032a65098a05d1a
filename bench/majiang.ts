// Adapters for @kobalab/majiang-core, the peer in benchmarks and scoring tests.
import { formatTile, formatTiles, sortTiles, type Meld, type Tile, type Win } from 'bgio-riichi';

type Hand = object;
type Reply = (answer: object) => void;

export interface MajiangScore {
  readonly defen: number;
  readonly fu?: number;
  readonly fanshu?: number;
}

/** The part of its untyped interface that we use. */
interface Majiang {
  rule(changes?: object): object;
  Shoupai: { fromString(text: string): Hand };
  Game: new (players: object[], onEnd: () => void, rule: object) => { do_sync(): void };
  Util: {
    xiangting(hand: Hand): number;
    hule(hand: Hand, ronTile: string | null, situation: object): MajiangScore | undefined;
    hule_param(situation: object): object;
  };
}

const majiang = require('@kobalab/majiang-core') as Majiang;

const TENHOU = majiang.rule({ ダブル役満あり: false });

/** An East-South game of four players who discard what they draw. */
export function playBaselineGame(): void {
  const player = {
    action: (message: { zimo?: { p: string } }, reply?: Reply): void =>
      reply?.(message.zimo?.p ? { dapai: `${message.zimo.p}_` } : {}),
  };
  new majiang.Game([player, player, player, player], () => undefined, TENHOU).do_sync();
}

/** `peerShanten` and `peerScore` convert their input first, and return the call to be timed. */
export function peerShanten(tiles: readonly Tile[]): () => number {
  const hand = majiang.Shoupai.fromString(formatTiles(tiles));
  return () => majiang.Util.xiangting(hand);
}

export function peerScore(win: Win, rule: object = TENHOU): () => MajiangScore | undefined {
  const winning = formatTile(win.tiles.at(-1)!);
  const concealed = formatTiles(sortTiles(win.tiles.slice(0, -1))) + (win.tsumo ? winning : '');
  const hand = majiang.Shoupai.fromString([concealed, ...win.melds.map(meldText)].join(','));
  const situation = majiang.Util.hule_param({
    rule,
    zhuangfeng: win.roundWind,
    menfeng: win.seatWind,
    lizhi: ['none', 'single', 'double'].indexOf(win.riichi),
    yifa: win.ippatsu,
    qianggang: win.occasion === 'robbedKan',
    lingshang: win.occasion === 'replacement',
    haidi: win.occasion === 'last' ? (win.tsumo ? 1 : 2) : 0,
    tianhu: win.occasion === 'first' ? (win.seatWind === 0 ? 1 : 2) : 0,
    baopai: win.doraIndicators.map(formatTile),
    fubaopai: win.riichi === 'none' ? null : win.uraIndicators.map(formatTile),
  });
  return () => majiang.Util.hule(hand, win.tsumo ? null : `${winning}=`, situation);
}

export function peerRule(changes: object): object {
  return majiang.rule(changes);
}

function meldText({ type, tiles }: Meld): string {
  return formatTiles(tiles) + (type === 'closedKan' ? '' : '-');
}
