import type { Command } from 'commander';
import { isSameChoice } from '../../analysis/review/disagreements';
import { count, grouped, printable } from '../../arena/report/text';
import { loadActor } from '../../bots/host/node/load-actor';
import { opinionsOf } from '../../bots/host/opinions';
import { InputError, quote } from '../../game/errors';
import { onlySeatOf } from '../../records/transcript';
import { addRuleOptions, ruleChangesFrom, wholeNumber, type RuleFlags } from '../options';
import { CheckFailed, print, tell } from '../output';
import { gameOption, loadGame } from '../records';
import { opinionJson, opinionText } from '../review-report';

interface Flags extends RuleFlags {
  readonly game?: number;
  readonly seat?: number;
  readonly bot: string;
  readonly top?: number;
  readonly json?: boolean;
}

const USUAL_TOP = 10;

export function define(command: Command): void {
  command
    .argument('<path>', 'a record in any format, a tenhou.net/6 address, or - for standard input')
    .option(
      '--seat <number>',
      "the player to review; seat 0 deals first (one seat's log needs none)",
      wholeNumber(0, 3),
    )
    .option('--bot <actor>', "a bot's name, or a .ts or .js file", 'NeuralBot')
    .option(
      '-n, --top <number>',
      `how many to show (default: ${USUAL_TOP}, or all with --json)`,
      wholeNumber(0, 100_000),
    )
    .option('--json', 'print JSON');
  addRuleOptions(command.addOption(gameOption()), "the record's own").action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { bot, json, top = json ? Infinity : USUAL_TOP } = flags;
  const game = loadGame(path, await ruleChangesFrom(flags), flags.game);
  const seat = flags.seat ?? onlySeatOf(game);
  if (seat === null) {
    const seats = game.players.map((name, at) => (name ? `${at} for ${quote(name)}` : at));
    throw new InputError(`say whom to review with --seat: ${seats.join(', ')}`);
  }
  const { opinions, faults, costsBy } = await opinionsOf(
    game,
    seat,
    await loadActor(bot, game.rules),
  );
  if (faults.length > 0) {
    const [{ round, message }] = faults;
    const text = `the bot failed at ${count(faults.length, 'decision')}, first in ${round}: ${message}`;
    if (opinions.length === 0) throw new CheckFailed(text);
    tell(`warning: ${text}`);
  }

  const differing = opinions
    .filter(({ played, chosen }) => !isSameChoice(played, chosen))
    .sort((a, b) => b.cost - a.cost);
  const shown = differing.slice(0, top);
  const player = game.players[seat];
  const [decisions, agreed] = [opinions.length, opinions.length - differing.length];
  const cost = differing.reduce((sum, opinion) => sum + opinion.cost, 0);
  if (json) {
    const disagreements = shown.map(opinionJson);
    return print(
      JSON.stringify({
        seat,
        player,
        bot,
        decisions,
        agreed,
        faults: faults.length,
        cost,
        disagreements,
      }),
    );
  }

  for (const opinion of shown) await print(`${opinionText(opinion)}\n`);
  const who = player ? `seat ${seat} (${player})` : `seat ${seat}`;
  await print(
    printable(
      `${bot} agrees with ${who} in ${grouped(agreed)} of ${count(decisions, 'decision')}.`,
    ),
  );
  if (differing.length === 0) return;
  const more = shown.length < differing.length ? `; --top ${differing.length} shows them all` : '';
  await print(`The others cost ${cost.toFixed(2)} places by ${costsBy}'s estimate${more}.`);
}
