/** The values that an error's message was built from, by name. */
export type ErrorParams = Readonly<Record<string, string | number>>;

/** Invalid input. The message names the cause in English and is safe to show to a user. */
export class InputError extends Error {
  override name = 'InputError';
  /** Identifies the cause, for programs and translations. `invalidInput` if it has no code of its own. */
  code = 'invalidInput';
  params: ErrorParams = {};

  /** `position` counts characters from 1, if the input is a line of notation. */
  constructor(
    message: string,
    readonly position?: number,
  ) {
    super(message);
  }
}

/** English messages by error code. `{{name}}` is a parameter, as in i18next. */
export type MessageCatalog = Readonly<Record<string, string>>;

type ParamNames<Template> = Template extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

/** A code of the catalog, followed by its parameters if its message has any. */
export type CodeAndParams<Catalog extends MessageCatalog> = {
  [Code in keyof Catalog & string]: [ParamNames<Catalog[Code]>] extends [never]
    ? [code: Code]
    : [code: Code, params: Readonly<Record<ParamNames<Catalog[Code]>, string | number>>];
}[keyof Catalog & string];

export function fillTemplate(template: string, params: ErrorParams): string {
  return template.replace(/{{(\w+)}}/g, (_, name: string) => String(params[name]));
}

/** Creates the error for a code in a catalog. */
export function codedError(
  catalog: MessageCatalog,
  code: string,
  params: ErrorParams = {},
): InputError {
  return Object.assign(new InputError(fillTemplate(catalog[code], params)), { code, params });
}

/** Copies an error with another message, such as one that names the file. It keeps its code. */
export function withMessage(
  { code, params, position }: InputError,
  message: string,
  newPosition = position,
): InputError {
  return Object.assign(new InputError(message, newPosition), { code, params });
}

/** Returns the result, or the InputError that was thrown instead. Other errors are rethrown. */
export function catchInputError<Result>(run: () => Result): Result | InputError {
  try {
    return run();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  const message = (thrown as Partial<Error> | null)?.message;
  return typeof message === 'string' ? message : quote(thrown);
}

const MAX_QUOTE_LENGTH = 60;

/** Formats an untrusted value for a message: short, on one line, and without control characters. */
export function quote(value: unknown): string {
  let text: string;
  try {
    text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? typeof value);
  } catch {
    text = typeof value;
  }
  return text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;
}
