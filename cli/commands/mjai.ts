import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { parseActorSpec } from '../../bots/host/actor-spec';
import { loadActor } from '../../bots/host/node/load-actor';
import { MjaiClient, type ClientDialect } from '../../bots/mjai/client';
import { playOverStdio, playOverTcp } from '../../bots/mjai/node/connections';
import { DEFAULT_ROOM, parseAddress } from '../../bots/mjai/node/socket-link';
import { InputError } from '../../game/errors';
import { botSeed, keyFromSeed, randomSeed } from '../../game/random/seed';
import { resolveRules } from '../../game/rules/resolve';
import { addRuleOptions, ruleChangesFrom, wholeNumber, type RuleFlags } from '../options';
import { CheckFailed, tell } from '../output';

interface Flags extends RuleFlags {
  readonly dialect?: ClientDialect;
  readonly seat?: number;
  readonly name?: string;
  readonly seed?: string;
  readonly strict?: boolean;
}

const LONGEST_NAME = 32;

export function define(command: Command): void {
  command
    .argument('<actor>', "a bot's name, or a .ts or .js file")
    .argument('[url]', 'mjsonp://host:port/room, or a seat (default: standard input and output)')
    .addOption(
      new Option('--dialect <dialect>', 'on standard input (default: by the first line)').choices([
        'mortal',
        'akochan',
        'batch',
        'mjsonp',
      ]),
    )
    .option('--seat <seat>', 'for a host whose start_game has no id', wholeNumber(0, 3))
    .option('--name <name>', "to join with (default: the bot's)")
    .option('-s, --seed <seed>', "for the bot's randomness (default: random)");
  addRuleOptions(command, "the host's, or tenhou")
    .option('--strict', "stop at the bot's first fault, with exit code 1")
    .action(run);
}

async function run(text: string, place: string | undefined, flags: Flags): Promise<void> {
  // Hosts add either their address or the seat to a bot's command.
  const isSeat = place !== undefined && /^[0-3]$/.test(place);
  const address = place === undefined || isSeat ? null : parseAddress(place);
  if (address && (flags.dialect ?? 'mjsonp') !== 'mjsonp') {
    throw new InputError(`the dialect ${flags.dialect} is for standard input, so it takes no URL`);
  }
  const rules = await ruleChangesFrom(flags);

  const client = new MjaiClient({
    actor: await loadActor(text, resolveRules(rules)),
    seed: botSeed(keyFromSeed(flags.seed ?? randomSeed())),
    join: {
      name: flags.name ?? basename(parseActorSpec(text).name).slice(0, LONGEST_NAME),
      room: address?.room ?? DEFAULT_ROOM,
    },
    dialect: address ? 'mjsonp' : flags.dialect,
    seat: isSeat ? Number(place) : flags.seat,
    rules,
    onFault({ seat, round, message }) {
      tell(`Fault by ${text} in seat ${seat}, ${round}: ${message}`);
      if (flags.strict) throw new CheckFailed('--strict stopped the game at its first fault');
    },
  });
  await (address ? playOverTcp(client, address) : playOverStdio(client));
}
