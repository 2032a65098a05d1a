// Reads a bot's defaults and constraints for the arguments that are to be tuned.
import { parseActorSpec, type Argument } from '../../../bots/host/actor-spec';
import { loadActor } from '../../../bots/host/node/load-actor';
import type { Rules } from '../../../game/rules/options';
import { checkParameters, isRange, type TunedParameter } from '../parameters';

/** The static fields of a bot class that `tune` reads. */
interface TunableBotClass {
  readonly defaults?: Readonly<Record<string, unknown>>;
  readonly ranges?: Readonly<Record<string, { readonly isWhole?: boolean } | undefined>>;
}

const isArgument = (value: unknown): value is Argument =>
  ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);

/**
 * Adds each parameter's starting value, and a step of 1 if it must be an integer. Pass null for
 * `rules` if the actor exists only on the queue's workers; it is then not loaded.
 */
export async function loadStartingValues(
  parameters: readonly TunedParameter[],
  actor: string,
  rules: Rules | null,
): Promise<TunedParameter[]> {
  checkParameters(parameters);
  const loaded = rules && (await loadActor(actor, rules));
  const { defaults, ranges } = (loaded?.Bot ?? {}) as TunableBotClass;
  const starts = { ...defaults, ...loaded?.options, ...parseActorSpec(actor).named };
  return parameters.map(({ name, values }) => ({
    name,
    values: isRange(values) && ranges?.[name]?.isWhole ? { step: 1, ...values } : values,
    ...(isArgument(starts[name]) && { start: starts[name] }),
  }));
}
