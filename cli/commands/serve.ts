import { InvalidArgumentError, Option, type Command } from 'commander';
import { pino } from 'pino';
import type { OfferedBots } from '../../bots/host/node/built-in';
import { createServer } from '../../server/server';
import {
  SERVER_DEFAULTS,
  LIMITS,
  LIMIT_NAMES,
  type Limits,
  type ServerOptions,
} from '../../server/settings';
import { offeredBotsOption, loadRuleOverrides, integerParser } from '../options';
import { print } from '../output';

interface Flags
  extends
    Limits,
    Pick<
      ServerOptions,
      'host' | 'port' | 'mjaiPort' | 'trustProxy' | 'metricsToken' | 'operatorKey'
    > {
  readonly db: string;
  readonly bot?: OfferedBots;
  readonly mjaiRules?: string;
  readonly origin?: string[];
  readonly logLevel: string;
}

/** Gives a flag its environment variable: `--max-rooms` is RIICHI_MAX_ROOMS. */
function withEnvVariable(option: Option): Option {
  return option.env(`RIICHI_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

function collectOrigins(text: string, previous: string[] = []): string[] {
  return [...previous, ...text.split(/[\s,]+/).filter(Boolean)];
}

function parsePositiveNumber(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Expected a number above 0.');
}

function parseBoolean(text: string): boolean {
  if (/^(true|false|1|0)$/.test(text)) return text === 'true' || text === '1';
  throw new InvalidArgumentError('Expected true or false.');
}

export function define(command: Command): void {
  const options = [
    new Option('--host <host>', 'the address to listen on').default(SERVER_DEFAULTS.host),
    new Option('--port <port>', 'the port to listen on; 0 picks a free one')
      .default(SERVER_DEFAULTS.port)
      .argParser(integerParser(0, 65535)),
    new Option('--db <file>', 'the SQLite file, or :memory:').default(SERVER_DEFAULTS.db),
    offeredBotsOption(),
    new Option('--mjai-port <port>', 'let mjai clients join rooms over TCP').argParser(
      integerParser(0, 65535),
    ),
    new Option(
      '--mjai-rules <preset>',
      'rules of the mjai room "default": a preset or a JSON file',
    ),
    new Option('--origin <origin>', 'allow pages from another origin; repeatable').argParser(
      collectOrigins,
    ),
    new Option('--trust-proxy [yes]', 'read client addresses from X-Forwarded-For')
      .preset('true')
      .argParser(parseBoolean),
    new Option('--metrics-token <token>', 'serve /metrics to requests with this bearer token'),
    new Option('--operator-key <key>', 'let this player key manage every ladder'),
    new Option('--log-level <level>', 'level of the JSON log on standard error')
      .choices(['silent', 'error', 'warn', 'info'])
      .default('info'),
    ...LIMIT_NAMES.map((name) => {
      const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
      return new Option(`--${flag} <number>`, LIMITS[name].description)
        .default(LIMITS[name].defaultValue)
        .argParser(parsePositiveNumber);
    }),
  ];
  command.action(run);
  for (const option of options) command.addOption(withEnvVariable(option));
}

async function run(flags: Flags): Promise<void> {
  const { host, port, db, bot, mjaiPort, mjaiRules, origin, trustProxy, ...rest } = flags;
  const { metricsToken, operatorKey, logLevel, ...limits } = rest;
  // Keep serving if the log cannot be written, for example on a full disk.
  process.stderr.removeAllListeners('error').on('error', () => undefined);
  const logger = pino({ level: logLevel }, process.stderr);
  const server = createServer({
    host,
    port,
    db,
    bots: bot,
    mjaiPort,
    mjaiRules: await loadRuleOverrides({ rules: mjaiRules }),
    origins: origin,
    trustProxy,
    metricsToken,
    operatorKey,
    limits,
    logger,
  });

  // Under npm, Ctrl-C arrives twice. The second signal must not interrupt closing the database.
  const stopping = new Promise((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  });
  const url = await server.listen();
  await print(`Serving on ${url}${server.mjaiUrl ? `\nmjai clients join ${server.mjaiUrl}` : ''}`);
  await stopping;
  await server.close();
  logger.info('stopped');
  // A user's bot may have left timers running.
  process.exit();
}
