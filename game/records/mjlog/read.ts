// Reads Tenhou's own XML format.
import { seatsOf } from '../../engine/state';
import { InputError } from '../../errors';
import type { Rules } from '../../rules/options';
import { percentDecoded } from '../decode';
import type { GameRecord } from '../record';
import { tenhouRules } from '../tenhou-rules';
import { scoresIn } from './results';
import { RoundReader } from './round';
import { readTags, type Tag } from './tags';

/** The bits of the GO tag's type that change the rules. */
const NO_RED_FIVES = 0x02;
const NO_OPEN_TANYAO = 0x04;
const EAST_SOUTH = 0x08;
const THREE_PLAYERS = 0x10;
const FIRST_SPECIAL_TYPE = 0x100;

function resultsIn(last: Tag, seats: number): number[] {
  const numbers = last.numbers('owari', 2 * seats);
  return Array.from({ length: seats }, (_, seat) => numbers[2 * seat + 1]);
}

function rulesIn(tags: readonly Tag[], last: Tag | undefined): Rules {
  const go = tags.find(({ name }) => name === 'GO');
  if (!go) throw new InputError('this XML has no GO tag, so it is not an mjlog of a game');
  const type = go.index('type', 2 ** 16);
  if (type >= FIRST_SPECIAL_TYPE) {
    throw new InputError(
      `game type ${type} is unsupported: it has chips, a tournament's rules or one hand`,
    );
  }
  const seats = type & THREE_PLAYERS ? 3 : 4;
  return tenhouRules({
    seats,
    length: type & EAST_SOUTH ? 'east-south' : 'east',
    redFives: type & NO_RED_FIVES ? [0, 0, 0] : [1, 1, 1],
    openTanyao: !(type & NO_OPEN_TANYAO),
    results: last && resultsIn(last, seats),
    // Later logs write results with a decimal point, and have no seed in each round.
    isOld: last ? !last.text('owari').includes('.') : tags.some((tag) => tag.has('shuffle')),
  });
}

function playersIn(tags: readonly Tag[], rules: Rules): string[] {
  const names = tags.find(({ name }) => name === 'UN');
  return seatsOf(rules).map((seat) =>
    names?.has(`n${seat}`) ? percentDecoded(names.text(`n${seat}`)) : '',
  );
}

export function readMjlog(xml: string): GameRecord {
  const tags = readTags(xml);
  const last = tags.find((tag) => tag.has('owari') && tag.text('owari') !== '');
  const rules = rulesIn(tags, last);

  const rounds: RoundReader[] = [];
  let isOver = false;
  for (const tag of tags) {
    if (tag.name === 'INIT' && isOver) {
      rounds.at(-1)?.refuse('the record goes on after its final results');
    }
    if (tag.name === 'INIT') rounds.push(new RoundReader(tag, rules));
    else rounds.at(-1)?.read(tag);
    isOver ||= tag === last;
  }
  return {
    rules,
    players: playersIn(tags, rules),
    rounds: rounds.map(({ record }) => record),
    isFromStart: last !== undefined,
    final: last
      ? { scores: scoresIn(last, 'owari', rules, 2), results: resultsIn(last, rules.seats) }
      : null,
    warnings: last ? [] : ['the record is cut short: it has no final results'],
  };
}
