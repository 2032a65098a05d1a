// Reads Tenhou's own XML format.
import { seatsOf } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import { decodePercent } from '../decode';
import { recordError, recordMessage } from '../messages';
import { warningFields, type GameRecord, type RecordRules } from '../record';
import {
  decodeGameType,
  isSpecialType,
  rankedRules,
  tournamentRules,
  undatedRules,
} from '../tenhou-rules';
import { RoundReader } from './round';
import { readTags, type Tag } from './tags';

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
  if (isSpecialType(type) || go.has('csrule') || go.has('rule')) {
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
