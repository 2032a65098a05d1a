// Translates the command lines of penta2019/mahjong_server into ours.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InputError, quote } from '../game/errors';

/** Gives our arguments for a flag. One that declares a parameter takes a value. */
type Translation = (value: string) => string[];

const rule = (name: string, value: string): string[] => ['--rule', `${name}=${value}`];
const renamed =
  (flag: string): Translation =>
  (value) => [flag, value];

const LENGTHS: Partial<Record<string, string>> = { 0: 'one-round', 1: 'east', 2: 'east-south' };

function lengthRule(winds: string): string[] {
  if (!Object.hasOwn(LENGTHS, winds))
    throw new InputError(`-r-round takes 1 for East or 2 for East-South, not ${quote(winds)}`);
  return rule('length', LENGTHS[winds]!);
}

const ENGINE_FLAGS: Readonly<Record<string, Translation>> = {
  '-r-round': lengthRule,
  '-r-red5': (count) => rule('redFives', count),
  '-r-init': (score) => rule('startScore', score),
  '-r-settle': (score) => rule('targetScore', score),
  '-r-bust': (isOn) => rule('bust', isOn),
  '-w': () => ['--format', 'riichi'],
  '-w-tenhou': () => ['--format', 'tenhou'],
  // That program starts 16 threads by default; ours gain nothing beyond one a core.
  '-t': (count) => [
    '-t',
    /^\d+$/.test(count) ? String(Math.min(Number(count), availableParallelism())) : count,
  ],
};

/** Our own flags pass through, so `--json` and the like work here too. */
function translateFlags(
  args: readonly string[],
  flags: Readonly<Record<string, Translation>>,
): string[] {
  const ours: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const flag = args[index];
    if (!Object.hasOwn(flags, flag)) ours.push(flag);
    else if (flags[flag].length === 0) ours.push(...flags[flag](''));
    else if (flag === '-r-bust' && (args[index + 1] ?? '-').startsWith('-'))
      ours.push(...flags[flag]('true'));
    else if (++index < args.length) ours.push(...flags[flag](args[index]));
    else throw new InputError(`${flag} needs a value`);
  }
  return ours;
}

function withoutOption(args: readonly string[], flag: string): string[] {
  return args.filter((arg, index) => arg !== flag && args[index - 1] !== flag);
}

async function translateEngine(args: readonly string[]): Promise<string[]> {
  const { randomSeed } = await import('../game/random/seed');
  const { fileStem } = await import('../bots/node/save');
  const isMany = args.includes('-g');
  const given = withoutOption(translateFlags(args, ENGINE_FLAGS), isMany ? '-p' : '-t');
  const seed = given.includes('-s') ? (given[given.lastIndexOf('-s') + 1] ?? '') : randomSeed();
  if (!given.includes('-s')) process.stderr.write(`Seed: ${seed}\n`);

  return [
    ...(isMany ? ['simulate', '--each'] : ['play']),
    ...(given.includes('-s') ? [] : ['-s', seed]),
    ...['--default-actor', 'Nop', ...rule('length', 'east'), ...rule('doubleYakuman', 'true')],
    ...(given.includes('--format') ? ['--out', join('local', 'log', fileStem(seed))] : []),
    ...given,
  ];
}

/** Leaves any other command line as it is. */
export async function translateModes([mode, ...args]: readonly string[]): Promise<string[]> {
  if (mode === 'E') return translateEngine(args);
  if (mode === 'C') return ['calc', ...rule('doubleYakuman', 'true'), ...args];
  if (mode === 'R')
    return ['replay', ...translateFlags(args, { '-f': (path) => [path], '-s': renamed('--from') })];
  return mode === undefined ? [] : [mode, ...args];
}
