/** Input that we cannot accept. Its message names the cause and is fit to show to a user. */
export class InputError extends Error {
  override name = 'InputError';

  /** `position` counts characters from 1, where the input is a line of notation. */
  constructor(
    message: string,
    readonly position?: number,
  ) {
    super(message);
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  const message = (thrown as Partial<Error> | null)?.message;
  return typeof message === 'string' ? message : quote(thrown);
}

const LONGEST_QUOTE = 60;

/** Shows an untrusted value in a message: short, on one line, and without control characters. */
export function quote(value: unknown): string {
  let text: string;
  try {
    text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? typeof value);
  } catch {
    text = typeof value;
  }
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}
