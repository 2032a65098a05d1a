import { InputError, quote } from '../../errors';
import type { Rules } from '../../rules/options';
import { resolveRules } from '../../rules/resolve';
import { redFive } from '../../tiles/tile';
import { allRulesBut } from '../inference/open-rules';
import { hasField, type JsonDocument } from '../json';
import type { GameRecord, RoundRecord } from '../record';
import { validate } from '../validate';
import { addMessage, openRound, refuse, type OpenRound } from './decode';
import { gameMessage, type GameMessage, type Message } from './messages';
import { drawNamed } from './vocabulary';

/** These say nothing about the game. */
const SILENT_TYPES: readonly unknown[] = ['hello', 'join', 'none'];

/** A seat at a host plays on through these, but a log with them cannot be checked. */
function checkSupported(message: GameMessage): void {
  const { type } = message;
  if (
    type === 'tsumo'
      ? message.pai === null
      : type === 'start_kyoku' && message.tehais.includes(null)
  ) {
    throw new InputError("hidden tiles are unsupported: this is one seat's view, not a full log");
  }
  if (type === 'start_kyoku' && message.kyoku !== undefined && message.kyoku !== message.oya + 1) {
    refuse(openRound(message), `seat ${message.oya} deals in kyoku ${message.kyoku}`);
  }
  if (type === 'ryukyoku' && message.reason !== undefined && !drawNamed(message.reason)) {
    throw new InputError(`a draw by ${quote(message.reason)} is unsupported`);
  }
}

/** Other programs' logs do not state their rules, so we take Tenhou's and what the game shows. */
function rulesShownBy(rounds: readonly RoundRecord[], kyokuFirst: number | undefined): Rules {
  const tilesOf = ({ hands, steps, indicator }: RoundRecord): unknown[] => [
    indicator,
    ...hands.flat(),
    ...steps.map((step) => step.type === 'draw' && step.tile),
  ];
  const seen = rounds.map(tilesOf);
  const most = (suit: number): number =>
    seen.reduce(
      (count, tiles) => Math.max(count, tiles.filter((tile) => tile === redFive(suit)).length),
      0,
    );
  const reds = [0, 1, 2].map(most);
  const least = reds.some((count) => count > 0) ? 1 : 0;
  return resolveRules({
    length: kyokuFirst === 4 ? 'east' : 'east-south',
    redFives: reds.map((count) => Math.min(4, Math.max(least, count))),
    multipleRon: rounds.some(({ ending }) => ending?.winners.length === 3) ? 'triple' : 'double',
  });
}

export function readMjai(documents: readonly JsonDocument[]): GameRecord {
  const rounds: OpenRound[] = [];
  let head: Message<'start_game'> | undefined;
  let final: GameRecord['final'] = null;

  for (const document of documents) {
    const { value, line } = document;
    if (hasField(value, 'type') && SILENT_TYPES.includes(value.type)) continue;
    // A host abandons its game with this.
    if (hasField(value, 'type') && value.type === 'error') break;
    const message = validate(gameMessage, document);
    if (message.type === 'end_kyoku') continue;
    checkSupported(message);
    // Programs differ in whose hands they show at a draw, and the play decides them anyway.
    if (message.type === 'ryukyoku') delete message.tehais;
    if (final || (message.type === 'start_game' && head)) {
      throw new InputError(`line ${line}: several games in one file are unsupported`);
    }
    if (message.type === 'start_game') head = message;
    else if (message.type === 'end_game') {
      final = { scores: message.scores, results: message.results };
    } else if (message.type === 'start_kyoku') rounds.push(openRound(message));
    else if (rounds.length > 0) addMessage(rounds.at(-1)!, message);
    else throw new InputError(`line ${line}: ${message.type} comes before any start_kyoku`);
  }

  const stated = head?.bgio_riichi;
  const rules = stated?.rules ?? rulesShownBy(rounds, head?.kyoku_first);
  return {
    rules,
    openRules: stated ? undefined : allRulesBut(head?.kyoku_first === undefined ? '' : 'length'),
    players: head?.names ?? [],
    seed: stated?.seed,
    rounds,
    isFromStart: false,
    final,
    warnings: [],
  };
}
