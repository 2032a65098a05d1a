// Bots' notes as our own format holds them, with actions as text.
import { z } from 'zod';
import { formatAction, parseAction } from '../../game/engine/actions';
import { NOTE_LIMITS, limitExplanation, type DecisionNote } from '../notes';
import type { TranscriptRound } from '../record';
import { countSchema, readWith, seatSchema } from '../schemas';

const action = readWith(z.string().max(40), parseAction);
const text = (length: number): z.ZodOptional<z.ZodString> => z.string().max(length).optional();

export const notesSchema = z.array(
  z.object({
    seat: seatSchema,
    at: countSchema,
    action,
    note: text(NOTE_LIMITS.note),
    options: z
      .array(z.object({ action, score: z.number(), note: text(NOTE_LIMITS.optionNote) }))
      .max(NOTE_LIMITS.options)
      .optional(),
  }),
);

function noteJson({ seat, at, action, ...explanation }: DecisionNote): object {
  const { note, options } = limitExplanation(explanation);
  const written = options?.map((option) => ({ ...option, action: formatAction(option.action) }));
  return { seat, at, action: formatAction(action), note, options: written };
}

/** Each round's notes. Those past the game's limit are left out, so that the file can be read. */
export function notesJson(rounds: readonly TranscriptRound[]): (object[] | undefined)[] {
  const encoder = new TextEncoder();
  let bytes = 0;
  const fits = (note: object): boolean =>
    (bytes += encoder.encode(JSON.stringify(note)).length + 1) <= NOTE_LIMITS.bytes;
  return rounds.map(({ notes }) => notes?.map(noteJson).filter(fits));
}
