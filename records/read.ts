import { seatsOf, type Seat } from '../game/engine/state';
import { HAND_SIZE } from '../game/engine/wall';
import { InputError } from '../game/errors';
import { resolveRules, type RuleSettings } from '../game/rules/resolve';
import { checkFile, decodeText } from './decode';
import { gamesIn } from './games';
import { withoutStated } from './inference/open-rules';
import type { GameRecord } from './record';
import { textsIn } from './unpack/texts';

/** What a replay takes for granted, whatever the format. */
function checkSeats({ rules: { seats }, rounds }: GameRecord): void {
  if (rounds.length === 0) throw new InputError('the record has no rounds');
  const mayHide = (): boolean =>
    rounds.some(({ steps }) => steps.some((step) => step.type === 'draw' && step.tile === null));
  const isAbsent = (item: object): boolean => 'seat' in item && (item.seat as Seat) >= seats;
  rounds.forEach(({ start, hands, steps, ending }, index) => {
    const fits = hands.length === seats && (start.scores?.length ?? seats) === seats;
    if (!fits || start.dealer >= seats || steps.some(isAbsent) || ending?.winners.some(isAbsent)) {
      throw new InputError(`round ${index + 1} is not for the ${seats} seats of its rules`);
    }
    if (hands.some((tiles) => tiles.length !== HAND_SIZE && !(tiles.length === 0 && mayHide()))) {
      throw new InputError(`round ${index + 1} deals a hand that is not of ${HAND_SIZE} tiles`);
    }
  });
}

/** A record as a reader gave it, with the user's changes to its rules. */
export function checkedRecord(found: GameRecord, changes?: RuleSettings): GameRecord {
  let record = found;
  if (changes) {
    if (typeof changes !== 'object') throw new InputError('changes to the rules are an object');
    const rules = resolveRules(changes.preset ? changes : { ...record.rules, ...changes });
    const openRules = withoutStated(record.openRules ?? {}, changes.preset ? rules : changes);
    record = { ...record, rules, openRules };
  }
  checkSeats(record);
  const players = seatsOf(record.rules).map((seat) => record.players[seat] ?? '');
  return { ...record, players };
}

/**
 * Reads one game in any format that we know, telling which by its content.
 * `changes` are for rules that the file does not state, or states wrongly.
 */
export function readRecord(file: Uint8Array | string, changes?: RuleSettings): GameRecord {
  checkFile(file);
  const [first, second] =
    typeof file === 'string' ? [{ text: decodeText(file), error: undefined }] : textsIn('', [file]);
  if (!first) throw new InputError('the archive is empty');
  if (first.error) throw first.error;
  const games = gamesIn(first.text);
  if (second?.error) throw second.error;
  if (second || games.length > 1) {
    throw new InputError(
      'there are several games in one file; riichi convert --game N takes one out',
    );
  }
  return checkedRecord(games[0].read(), changes);
}
