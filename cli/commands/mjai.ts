import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { toInputError } from '../../bots/errors';
import { parseActorSpec } from '../../bots/host/actor-spec';
import { loadActor } from '../../bots/host/node/load-actor';
import { MjaiClient, type ClientDialect } from '../../bots/mjai/client';
import { PIPE_DIALECTS } from '../../bots/mjai/dialects';
import { LinkError, type Link } from '../../bots/mjai/link';
import { DEFAULT_ROOM, connectToHost, parseAddress } from '../../bots/mjai/node/socket-link';
import { StreamLink } from '../../bots/mjai/node/stream-link';
import { InputError } from '../../game/errors';
import { botSeed, keyFromSeed, randomSeed } from '../../game/random/seed';
import { resolveRules } from '../../game/rules/resolve';
import { RecordMismatch } from '../../records/record';
import {
  ACTOR_HELP,
  addRuleOptions,
  loadRuleOverrides,
  integerParser,
  type RuleFlags,
} from '../options';
import { CheckFailedError, printMessage } from '../output';

interface Flags extends RuleFlags {
  readonly dialect?: ClientDialect;
  readonly seat?: number;
  readonly name?: string;
  readonly seed?: string;
  readonly strict?: boolean;
}

const MAX_NAME_LENGTH = 32;
const DIALECTS = [...Object.keys(PIPE_DIALECTS), 'mjsonp'];

export function define(command: Command): void {
  command
    .argument('<actor>', ACTOR_HELP)
    .argument('[url]', 'mjsonp://host:port/room, or a seat (default: standard input and output)')
    .addOption(
      new Option('--dialect <dialect>', 'dialect on standard input; detected by default').choices(
        DIALECTS,
      ),
    )
    .option('--seat <seat>', "the bot's seat, if start_game has no id", integerParser(0, 3))
    .option('--name <name>', "player name to join with (default: the bot's name)")
    .option('-s, --seed <seed>', "the bot's random seed (default: random)");
  addRuleOptions(command, "the host's, or tenhou")
    .option('--strict', "stop at the bot's first fault, with exit code 1")
    .action(run);
}

async function run(text: string, target: string | undefined, flags: Flags): Promise<void> {
  // Hosts append either their URL or the seat number to a bot's command.
  const isSeat = target !== undefined && /^[0-3]$/.test(target);
  const address = target === undefined || isSeat ? null : parseAddress(target);
  if (address && (flags.dialect ?? 'mjsonp') !== 'mjsonp') {
    throw new InputError(`the dialect ${flags.dialect} is for standard input, so it takes no URL`);
  }
  const rules = await loadRuleOverrides(flags);

  const client = new MjaiClient({
    actor: await loadActor(text, resolveRules(rules)),
    seed: botSeed(keyFromSeed(flags.seed ?? randomSeed())),
    join: {
      name: flags.name ?? basename(parseActorSpec(text).name).slice(0, MAX_NAME_LENGTH),
      room: address?.room ?? DEFAULT_ROOM,
    },
    dialect: address ? 'mjsonp' : flags.dialect,
    seat: isSeat ? Number(target) : flags.seat,
    rules,
    onFault({ seat, round, message }) {
      printMessage(`Fault by ${text} in seat ${seat}, ${round}: ${message}`);
      if (flags.strict) throw new CheckFailedError('--strict stopped the game at its first fault');
    },
  });
  // A TCP connection carries one game. Standard input carries any number.
  if (address) await answerHost(client, await connectToHost(address), () => client.isOver);
  else await answerHost(client, new StdioLink(), () => false);
}

class EndOfInputError extends LinkError {}

class StdioLink extends StreamLink {
  constructor() {
    super(process.stdin, process.stdout);
    process.stdin.on('end', () => this.fail(new EndOfInputError('the input has ended')));
  }

  async close(): Promise<void> {
    process.stdin.destroy();
  }
}

async function answerHost(client: MjaiClient, link: Link, isDone: () => boolean): Promise<void> {
  try {
    for (let number = 1; !isDone(); number++) {
      const reply = await client.answer(await link.receive(Infinity)).catch((error: unknown) => {
        if (!(error instanceof InputError || error instanceof RecordMismatch)) throw error;
        throw toInputError(error, `message ${number}: ${error.message}`);
      });
      if (reply !== null) link.send([reply]);
    }
  } catch (error) {
    if (!(error instanceof EndOfInputError)) throw error;
  } finally {
    await client.dispose().finally(() => link.close('graceful'));
  }
}
