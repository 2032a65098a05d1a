import { InvalidArgumentError, Option, type Command } from 'commander';
import { pino } from 'pino';
import type { OfferedBots } from '../../bots/host/offered-bots';
import { createServer } from '../../server/server';
import { DEFAULTS, LIMITS, LIMIT_NAMES, type Limits } from '../../server/settings';
import { offeredBotsOption, ruleChangesFrom, wholeNumber } from '../options';
import { print } from '../output';

interface Flags extends Limits {
  readonly host: string;
  readonly port: number;
  readonly db: string;
  readonly bot?: OfferedBots;
  readonly mjaiPort?: number;
  readonly mjaiRules?: string;
  readonly origin?: string[];
  readonly trustProxy?: boolean;
  readonly logLevel: string;
}

/** Every setting has an environment variable too: `--max-rooms` is RIICHI_MAX_ROOMS. */
function withVariable(option: Option): Option {
  return option.env(`RIICHI_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

function collectOrigins(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

function positiveNumber(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Expected a number above 0.');
}

function yesOrNo(text: string): boolean {
  if (/^(true|false|1|0)$/.test(text)) return text === 'true' || text === '1';
  throw new InvalidArgumentError('Expected true or false.');
}

export function define(command: Command): void {
  const options = [
    new Option('--host <host>', 'the address to listen on').default(DEFAULTS.host),
    new Option('--port <port>', '0 picks a free one')
      .default(DEFAULTS.port)
      .argParser(wholeNumber(0, 65535)),
    new Option('--db <file>', 'the SQLite file, or :memory:').default(DEFAULTS.db),
    offeredBotsOption(),
    new Option('--mjai-port <port>', 'let mjai clients join rooms over TCP').argParser(
      wholeNumber(0, 65535),
    ),
    new Option('--mjai-rules <preset>', 'of their room "default": a preset or a JSON file'),
    new Option('--origin <origin>', 'allow pages from another origin; repeatable').argParser(
      collectOrigins,
    ),
    new Option('--trust-proxy [yes]', 'take addresses from X-Forwarded-For')
      .preset('true')
      .argParser(yesOrNo),
    new Option('--log-level <level>', 'of the JSON log on standard error')
      .choices(['silent', 'error', 'warn', 'info'])
      .default('info'),
    ...LIMIT_NAMES.map((name) => {
      const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
      return new Option(`--${flag} <number>`, LIMITS[name].description)
        .default(LIMITS[name].initial)
        .argParser(positiveNumber);
    }),
  ];
  command.action(run);
  for (const option of options) command.addOption(withVariable(option));
}

async function run(flags: Flags): Promise<void> {
  const { host, port, db, bot, mjaiPort, mjaiRules, origin, trustProxy, logLevel, ...limits } =
    flags;
  // A log that cannot be written, as on a full disk, is no reason to stop the games.
  process.stderr.removeAllListeners('error').on('error', () => undefined);
  const logger = pino({ level: logLevel }, process.stderr);
  const server = createServer({
    host,
    port,
    db,
    bots: bot,
    mjaiPort,
    mjaiRules: await ruleChangesFrom({ rules: mjaiRules }),
    origins: origin,
    trustProxy,
    limits,
    logger,
  });

  // Under npm, Ctrl-C arrives twice, and the second must not cut the closing of the database short.
  const stopping = new Promise((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  });
  const url = await server.listen();
  await print(`Serving on ${url}${server.mjaiUrl ? `\nmjai clients join ${server.mjaiUrl}` : ''}`);
  await stopping;
  await server.close();
  logger.info('stopped');
  // An operator's bot may have left timers of its own running.
  process.exit();
}
