// Reads Tenhou's own XML format.
import { seatsOf } from '../../game/engine/state';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { resolveRules } from '../../game/rules/resolve';
import { percentDecoded } from '../decode';
import type { GameRecord, RulesOfRecord } from '../record';
import {
  earlierRules,
  gameOfType,
  isSpecialType,
  rankedRules,
  tournamentRules,
} from '../tenhou-rules';
import { scoresIn } from './results';
import { RoundReader } from './round';
import { readTags, type Tag } from './tags';

function resultsIn(last: Tag, seats: number): number[] {
  const numbers = last.numbers('owari', 2 * seats);
  return Array.from({ length: seats }, (_, seat) => numbers[2 * seat + 1]);
}

function rulesIn(tags: readonly Tag[], last: Tag | undefined): RulesOfRecord {
  const go = tags.find(({ name }) => name === 'GO');
  if (!go) throw new InputError('this XML has no GO tag, so it is not an mjlog of a game');
  const type = go.index('type', 2 ** 16);
  const game = gameOfType(type);
  const final = last && {
    scores: scoresIn(last, 'owari', resolveRules({ seats: game.seats }), 2),
    results: resultsIn(last, game.seats),
  };
  if (isSpecialType(type) || go.has('csrule') || go.has('rule')) {
    return tournamentRules(type, go.has('csrule') ? go.text('csrule').split(',') : [], final);
  }
  // Later logs write results with a decimal point, and have no seed in each round.
  const isOld = last ? !last.text('owari').includes('.') : tags.some((tag) => tag.has('shuffle'));
  const rules = rankedRules(game, final?.results, isOld);
  // Such a log is older than the dealer's stop on tenpai.
  const { uma, extensionWinds } = earlierRules(game);
  return isOld ? { rules, openRules: { uma, extensionWinds } } : { rules };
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
  const { rules, openRules } = rulesIn(tags, last);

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
    openRules,
    players: playersIn(tags, rules),
    rounds: rounds.map(({ record }) => record),
    isFromStart: last !== undefined,
    final: last
      ? { scores: scoresIn(last, 'owari', rules, 2), results: resultsIn(last, rules.seats) }
      : null,
    warnings: last ? [] : ['the record is cut short: it has no final results'],
  };
}
