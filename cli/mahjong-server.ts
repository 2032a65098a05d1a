// Translates the arguments of penta2019/mahjong_server's modes E, C and R into riichi commands.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InputError, quote } from '../game/errors';
import { randomSeed } from '../game/random/seed';
import { fileStem } from '../records/node/save';
import { printMessage } from './output';

/** The arguments that replace a flag, or a function of its value if it takes one. */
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
  // mahjong_server defaults to 16 threads, but more than one for each core gains nothing here.
  '-t': (count) => [
    '-t',
    /^\d+$/.test(count) ? String(Math.min(Number(count), availableParallelism())) : count,
  ],
  // `translateEngine` looks for these two flags in their short form.
  '--games': renamed('-g'),
  '--seed': renamed('-s'),
};

/** Unknown flags pass through, so riichi's own, such as `--json`, work too. */
function translateFlags(args: readonly string[], flags: Record<string, Translation>): string[] {
  const translated: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const flag = args[index];
    const translation = Object.hasOwn(flags, flag) ? flags[flag] : [flag];
    const isBareSwitch = flag === '-r-bust' && (args[index + 1] ?? '-').startsWith('-');
    if (typeof translation !== 'function') translated.push(...translation);
    else if (isBareSwitch) translated.push(...translation('true'));
    else if (++index < args.length) translated.push(...translation(args[index]));
    else throw new InputError(`${flag} needs a value`);
  }
  return translated;
}

function translateEngine(args: readonly string[]): string[] {
  const translated = translateFlags(args, ENGINE_FLAGS);
  const isSimulation = translated.includes('-g');
  // `simulate` has no pause, and `play` has no threads.
  const ignored = isSimulation ? '-p' : '-t';
  const flags = translated.filter((arg, at) => arg !== ignored && translated[at - 1] !== ignored);
  const hasSeed = flags.includes('-s');
  const seed = hasSeed ? (flags[flags.lastIndexOf('-s') + 1] ?? '') : randomSeed();
  if (!hasSeed) printMessage(`Seed: ${seed}`);

  return [
    ...(isSimulation ? ['simulate', '--each'] : ['play']),
    ...(hasSeed ? [] : ['-s', seed]),
    ...['--default-actor', 'Nop', ...rule('length', 'east'), ...rule('doubleYakuman', 'true')],
    ...(flags.includes('--format') ? ['--out', join('local', 'log', fileStem(seed))] : []),
    ...flags,
  ];
}

/** Returns any other command line unchanged. */
export function translateModes([mode, ...args]: readonly string[]): string[] {
  if (mode === 'E') return translateEngine(args);
  if (mode === 'C') return ['calc', '--lenient', ...rule('doubleYakuman', 'true'), ...args];
  if (mode === 'R') {
    return ['replay', ...translateFlags(args, { '-f': (path) => [path], '-s': renamed('--from') })];
  }
  return mode === undefined ? [] : [mode, ...args];
}
