// Translates the command lines of penta2019/mahjong_server into ours.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InputError, quote } from '../game/errors';
import { randomSeed } from '../game/random/seed';
import { fileStem } from '../records/node/save';
import { tell } from './output';

/** Our arguments for a flag; a function for one that takes a value. */
type Translation = readonly string[] | ((value: string) => string[]);

const rule = (name: string, value: string): string[] => ['--rule', `${name}=${value}`];

function renamed(flag: string): Translation {
  return (value) => [flag, value];
}

const LENGTHS: Partial<Record<string, string>> = { 0: 'one-round', 1: 'east', 2: 'east-south' };

function lengthRule(winds: string): string[] {
  if (!Object.hasOwn(LENGTHS, winds)) {
    throw new InputError(`-r-round takes 1 for East or 2 for East-South, not ${quote(winds)}`);
  }
  return rule('length', LENGTHS[winds]!);
}

const ENGINE_FLAGS: Readonly<Record<string, Translation>> = {
  '-r-round': lengthRule,
  '-r-red5': (count) => rule('redFives', count),
  '-r-init': (score) => rule('startScore', score),
  '-r-settle': (score) => rule('targetScore', score),
  '-r-bust': (isOn) => rule('bust', isOn),
  '-w': ['--format', 'riichi'],
  '-w-tenhou': ['--format', 'tenhou'],
  // That program starts 16 threads by default; ours gain nothing beyond one a core.
  '-t': (count) => [
    '-t',
    /^\d+$/.test(count) ? String(Math.min(Number(count), availableParallelism())) : count,
  ],
  // Our own names for the two flags that `translateEngine` looks for.
  '--games': renamed('-g'),
  '--seed': renamed('-s'),
};

/** Our own flags pass through, so `--json` and the like work here too. */
function translateFlags(
  args: readonly string[],
  flags: Readonly<Record<string, Translation>>,
): string[] {
  const ours: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const flag = args[index];
    const translation = Object.hasOwn(flags, flag) ? flags[flag] : [flag];
    const isBareSwitch = flag === '-r-bust' && (args[index + 1] ?? '-').startsWith('-');
    if (typeof translation !== 'function') ours.push(...translation);
    else if (isBareSwitch) ours.push(...translation('true'));
    else if (++index < args.length) ours.push(...translation(args[index]));
    else throw new InputError(`${flag} needs a value`);
  }
  return ours;
}

function withoutOption(args: readonly string[], flag: string): string[] {
  return args.filter((arg, index) => arg !== flag && args[index - 1] !== flag);
}

function translateEngine(args: readonly string[]): string[] {
  const translated = translateFlags(args, ENGINE_FLAGS);
  const isMany = translated.includes('-g');
  const given = withoutOption(translated, isMany ? '-p' : '-t');
  const seed = given.includes('-s') ? (given[given.lastIndexOf('-s') + 1] ?? '') : randomSeed();
  if (!given.includes('-s')) tell(`Seed: ${seed}`);

  return [
    ...(isMany ? ['simulate', '--each'] : ['play']),
    ...(given.includes('-s') ? [] : ['-s', seed]),
    ...['--default-actor', 'Nop', ...rule('length', 'east'), ...rule('doubleYakuman', 'true')],
    ...(given.includes('--format') ? ['--out', join('local', 'log', fileStem(seed))] : []),
    ...given,
  ];
}

/** Leaves any other command line as it is. */
export function translateModes([mode, ...args]: readonly string[]): string[] {
  if (mode === 'E') return translateEngine(args);
  if (mode === 'C') return ['calc', '--lenient', ...rule('doubleYakuman', 'true'), ...args];
  if (mode === 'R') {
    return ['replay', ...translateFlags(args, { '-f': (path) => [path], '-s': renamed('--from') })];
  }
  return mode === undefined ? [] : [mode, ...args];
}
