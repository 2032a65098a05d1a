import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import { PLACE_NAMES } from '../../arena/report/metrics';
import { MAX_RUN_GAMES } from '../../arena/limits';
import { toInputError } from '../../bots/errors';
import { parseActorSpec } from '../../bots/host/actor-spec';
import { loadActor } from '../../bots/host/node/load-actor';
import { HostError, MjaiClient, type ClientDialect } from '../../bots/mjai/client';
import { PIPE_DIALECTS } from '../../bots/mjai/dialects';
import {
  LinkError,
  UnreachableError,
  excerpt,
  tryParseJson,
  type Link,
} from '../../bots/mjai/link';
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
import { CheckFailedError, print, printMessage } from '../output';

interface Flags extends RuleFlags {
  readonly dialect?: ClientDialect;
  readonly games?: number;
  readonly seat?: number;
  readonly name?: string;
  readonly seed?: string;
  readonly strict?: boolean;
}

const MAX_NAME_LENGTH = 32;
const DIALECTS = [...Object.keys(PIPE_DIALECTS), 'mjsonp'];
/** The delay before reconnecting doubles between these. The longest is within a server's grace. */
const MIN_RETRY_SECONDS = 0.5;
const MAX_RETRY_SECONDS = 8;
const VALIDATION_TIMEOUT_SECONDS = 10;

export function define(command: Command): void {
  command
    .argument('<actor>', ACTOR_HELP)
    .argument(
      '[url]',
      'ws://…, wss://…, mjsonp://host:port/room, or a seat (default: standard input and output)',
    )
    .addOption(
      new Option('--dialect <dialect>', 'dialect on standard input; detected by default').choices(
        DIALECTS,
      ),
    )
    .option(
      '-g, --games <count>',
      'games to play at a URL (default: no limit, or 1 over TCP)',
      integerParser(1, MAX_RUN_GAMES),
    )
    .option('--seat <seat>', "the bot's seat, if start_game has no id", integerParser(0, 3))
    .option('--name <name>', "player name to join with (default: the bot's name)")
    .option('-s, --seed <seed>', "the bot's random seed (default: random)");
  addRuleOptions(command, "the host's, or tenhou")
    .option('--strict', "stop at the bot's first fault, with exit code 1")
    .addHelpText(
      'after',
      '\nA WebSocket host gets the token in the environment variable RIICHI_TOKEN.',
    )
    .action(run);
}

/** A host that plays one game on each connection. */
interface Host {
  readonly dialect: ClientDialect;
  readonly room: string;
  readonly defaultGames: number;
  connect(): Promise<Link>;
  /** Handles whatever follows `end_game`. */
  finish?(link: Link): Promise<void>;
}

function tcpHost(url: string): Host {
  if (/^https?:/i.test(url)) {
    throw new InputError(
      "a ladder's address for bots is like wss://HOST/ladders/ID/mjai, or ws:// without TLS",
    );
  }
  const address = parseAddress(url);
  const connect = (): Promise<Link> => connectToHost(address);
  return { dialect: 'mjsonp', room: address.room, defaultGames: 1, connect };
}

/** RiichiLab follows its trial game with a verdict. */
async function awaitValidation(link: Link): Promise<void> {
  for (;;) {
    const line = await link.receive(VALIDATION_TIMEOUT_SECONDS);
    const { type, passed, reason = '' } = (tryParseJson(line) ?? {}) as Record<string, unknown>;
    if (type !== 'validation_result') continue;
    if (passed) return print('Validation passed.');
    throw new CheckFailedError(`validation failed: ${excerpt(String(reason))}`);
  }
}

async function webSocketHost(url: string): Promise<Host> {
  const token = process.env.RIICHI_TOKEN?.trim();
  if (!token) throw new InputError("set the environment variable RIICHI_TOKEN to the bot's token");
  if (/[^!-~]/.test(token)) throw new InputError('RIICHI_TOKEN has a character that no token has');
  const { connectToWebSocket } = await import('../../bots/mjai/node/websocket-link');
  const isTrial = url.endsWith('/ws/validate');
  return {
    dialect: 'request',
    room: DEFAULT_ROOM,
    defaultGames: isTrial ? 1 : Infinity,
    connect: () => connectToWebSocket(url, token),
    finish: isTrial ? awaitValidation : undefined,
  };
}

async function run(text: string, target: string | undefined, flags: Flags): Promise<void> {
  // Hosts append either their URL or the seat number to a bot's command.
  const isSeat = target !== undefined && /^[0-3]$/.test(target);
  const url = isSeat ? undefined : target;
  const toHost = /^wss?:/i.test(url ?? '') ? webSocketHost : tcpHost;
  const host = url === undefined ? null : await toHost(url);
  if (host && (flags.dialect ?? host.dialect) !== host.dialect) {
    throw new InputError(`the dialect ${flags.dialect} is for standard input, so it takes no URL`);
  }
  if (!host && flags.games) throw new InputError('--games needs a URL');
  const rules = await loadRuleOverrides(flags);
  const actor = await loadActor(text, resolveRules(rules));
  const seed = flags.seed ?? randomSeed();

  const createClient = (game: number): MjaiClient =>
    new MjaiClient({
      actor,
      seed: botSeed(keyFromSeed(game === 1 ? seed : `${seed}/${game}`)),
      join: {
        name: flags.name ?? basename(parseActorSpec(text).name).slice(0, MAX_NAME_LENGTH),
        room: host?.room ?? DEFAULT_ROOM,
      },
      dialect: host?.dialect ?? flags.dialect,
      seat: isSeat ? Number(target) : flags.seat,
      rules,
      onFault({ seat, round, message }) {
        printMessage(`Fault by ${text} in seat ${seat}, ${round}: ${message}`);
        if (flags.strict) {
          throw new CheckFailedError('--strict stopped the game at its first fault');
        }
      },
    });
  if (host) return playGames(host, flags.games ?? host.defaultGames, createClient);
  // Standard input carries any number of games.
  const link = new StdioLink();
  await answerHost(createClient(1), link, () => false).finally(() => link.close());
}

/** Connects once for each game. In a series of games, it also reconnects after an outage. */
async function playGames(
  host: Host,
  games: number,
  createClient: (game: number) => MjaiClient,
): Promise<void> {
  const isWebSocket = host.dialect === 'request';
  const isSeries = isWebSocket || games > 1;
  let [hasConnected, delay] = [false, MIN_RETRY_SECONDS];
  for (let game = 1; game <= games;) {
    const client = createClient(game);
    try {
      const link = await host.connect();
      if (isSeries && (!hasConnected || delay > MIN_RETRY_SECONDS)) {
        printMessage('Connected. Waiting for a game.');
      }
      hasConnected = true;
      await answerHost(client, link, () => client.isOver)
        .then(() => host.finish?.(link))
        .finally(() => link.close('graceful'));
    } catch (error) {
      // A WebSocket host refuses a bot when it connects, and a TCP host only with an `error`.
      const isOutage = error instanceof LinkError || (error instanceof HostError && isWebSocket);
      const isWrongAddress = error instanceof UnreachableError && !hasConnected;
      if (!isSeries || !isOutage || isWrongAddress || client.isOver) throw error;
      printMessage(`warning: ${error.message}; reconnecting in ${delay} s`);
      await sleep(1000 * delay);
      delay = Math.min(2 * delay, MAX_RETRY_SECONDS);
      continue;
    }
    const { result } = client;
    const outcome = result ? `${PLACE_NAMES[result.rank - 1]}, ${result.score} points` : 'over';
    if (isSeries) await print(`Game ${game}: ${outcome}`);
    [game, delay] = [game + 1, MIN_RETRY_SECONDS];
  }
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
        const message = `message ${number}: ${error.message}`;
        throw error instanceof HostError ? error : toInputError(error, message);
      });
      if (reply !== null) link.send([reply]);
    }
  } catch (error) {
    if (!(error instanceof EndOfInputError)) throw error;
  } finally {
    await client.dispose();
  }
}
