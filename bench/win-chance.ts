// Compares the win chances that NeuralBot and ExpertBot report with their results in self-play.
import type { Advice } from '../analysis/expert/advice';
import { isCall } from '../analysis/explanation/facts';
import { playGame } from '../arena/match/match';
import { formatPercent } from '../arena/report/text';
import { ExpertBot } from '../bots/expert-bot';
import { NeuralBot } from '../bots/neural-bot';
import { RiichiBot } from '../bots/riichi-bot';
import { PASS, type Action } from '../game/engine/actions';
import type { GameEvent } from '../game/engine/events';
import { legalActions, type SeatView } from '../game/engine/view';
import type { PresetName } from '../game/rules/presets';
import { resolveRules } from '../game/rules/resolve';
import { isClosed } from '../game/tiles/meld';
import { report } from './report';

/** A decision's action, with a callback for whether its seat then won the round. */
interface Observed {
  readonly action: Action;
  readonly onResult?: (won: boolean, dealtIn: boolean) => void;
}

/** Plays games in which every seat decides by `decide`. Forced moves are left out. */
export async function observeWins(
  preset: PresetName,
  seeds: readonly string[],
  decide: (view: SeatView) => Observed,
): Promise<void> {
  const rules = resolveRules(preset);
  let pending: (Observed & { seat: number })[] = [];
  class Observer extends RiichiBot {
    choose(view: SeatView): Action {
      const legal = legalActions(view);
      if (legal.length === 1) return legal[0];
      pending.push({ ...decide(view), seat: view.seat });
      return pending.at(-1)!.action;
    }
  }
  function listener(event: GameEvent): void {
    if (!('result' in event)) return;
    const { winners } = event.result;
    for (const decision of pending) {
      const { seat, action, onResult } = decision;
      const isLast = action !== PASS && decision === pending.findLast((one) => one.seat === seat);
      const won = winners.some((winner) => winner.seat === seat);
      onResult?.(won, isLast && !won && winners.some(({ from }) => from === seat));
    }
    pending = [];
  }
  const bots = Array<typeof Observer>(rules.seats).fill(Observer);
  for (const seed of seeds) await playGame({ rules, seed, bots, listener });
}

function groupsOf({ table, seat }: SeatView, { action, reason }: Advice): string[] {
  const shanten = `${reason.shanten}-shanten`;
  const hand = !isCall(action) && isClosed(table.players[seat].melds) ? 'closed' : 'open';
  const move = isCall(action) ? 'call' : action === PASS ? 'pass' : 'own turn';
  return [shanten, hand, move, `${shanten}, ${hand}, ${move}`];
}

const GAMES = 1000;
const MIN_DECISIONS = 1000;
const MAX_ERROR = 0.03;

async function benchBot(
  Bot: typeof NeuralBot | typeof ExpertBot,
  preset: PresetName,
): Promise<void> {
  const groups = new Map<string, { decisions: number; predicted: number; won: number }>();
  const bots = Array.from({ length: 4 }, () => new Bot());
  const seeds = Array.from({ length: GAMES }, (_, game) => `win-chance/${game}`);
  await observeWins(preset, seeds, (view) => {
    const [best] = bots[view.seat].advise(view);
    const names = best.reason.kind === 'win' ? [] : groupsOf(view, best);
    const onResult = (won: boolean): void => {
      for (const name of names) {
        const group = groups.get(name) ?? { decisions: 0, predicted: 0, won: 0 };
        group.decisions++;
        group.predicted += best.reason.winChance;
        group.won += Number(won);
        groups.set(name, group);
      }
    };
    return { action: best.action, onResult };
  });

  const rows = [...groups]
    .filter(([, { decisions }]) => decisions >= MIN_DECISIONS)
    .map(([name, { decisions, predicted, won }]) => {
      return { name, decisions, predicted: predicted / decisions, observed: won / decisions };
    })
    .sort((a, b) => Math.abs(b.predicted - b.observed) - Math.abs(a.predicted - a.observed));
  const [{ name, decisions, predicted, observed }] = rows;
  report(
    `${Bot.name}'s win chances, ${preset}`,
    `worst of ${rows.length} groups: ${formatPercent(predicted)} against ${formatPercent(observed)} (${name}; ${decisions} decisions)`,
    'within 3 points',
    Math.abs(predicted - observed) <= MAX_ERROR,
  );
}

export async function benchWinChance(): Promise<void> {
  await benchBot(NeuralBot, 'tenhou');
  await benchBot(NeuralBot, 'tenhou-sanma');
  await benchBot(ExpertBot, 'tenhou');
}
