import { XMLParser } from 'fast-xml-parser';
import { InputError, messageOf, quote } from '../../game/errors';

const MAX_NUMBERS = 1000;
const NUMBERS = /^[+-]?\d{1,9}(?:\.\d+)?(?:\s*,\s*[+-]?\d{1,9}(?:\.\d+)?)*$/;

/** One element of an mjlog, with checked access to its attributes. */
export class Tag {
  constructor(
    readonly name: string,
    private readonly attributes: Readonly<Partial<Record<string, string>>>,
    /** Its place in the file, from 1. */
    private readonly position: number,
  ) {}

  error(cause: string): InputError {
    return new InputError(`tag ${this.position}, ${quote(this.name)}: ${cause}`);
  }

  has(name: string): boolean {
    return Object.hasOwn(this.attributes, name);
  }

  text(name: string): string {
    if (!this.has(name)) throw this.error(`the attribute ${name} is missing`);
    return String(this.attributes[name]);
  }

  /** A list of numbers, with at least `least` of them. */
  numbers(name: string, least = 0): number[] {
    const text = this.text(name).trim();
    const items = text === '' ? [] : text.split(',');
    if (
      items.length < least ||
      items.length > MAX_NUMBERS ||
      (text !== '' && !NUMBERS.test(text))
    ) {
      throw this.error(`${name} should be ${least || 'a list of'} numbers, not ${quote(text)}`);
    }
    // Adding 0 turns -0 into 0.
    return items.map((item) => Number(item) + 0);
  }

  /** Whole numbers from 0 up to but not including `limit`. */
  indices(name: string, limit: number, least = 0): number[] {
    return this.numbers(name, least).map((value) => this.checkIndex(name, value, limit));
  }

  index(name: string, limit: number): number {
    return this.indices(name, limit, 1)[0];
  }

  checkIndex(what: string, value: number, limit: number): number {
    if (Number.isInteger(value) && value >= 0 && value < limit) return value;
    throw this.error(`${what} should be from 0 to ${limit - 1}, not ${value}`);
  }
}

type Element = Record<string, unknown>;

const ATTRIBUTES = ':@';

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignoreDeclaration: true,
  processEntities: false,
  parseTagValue: false,
  maxNestedTags: 8,
  // Otherwise the parser spells out the path of every element for callbacks that we do not use.
  jPath: false,
});

const RUN_OF_MOVES = /(?:<[D-GT-W]\d+\/>)+/g;

/** Nine tags in ten are bare draws and discards. The parser gets each run of them as one. */
function withMovesJoined(xml: string): string {
  return xml.replace(
    RUN_OF_MOVES,
    (run) => `<moves of="${run.slice(1, -2).replaceAll('/><', ' ')}"/>`,
  );
}

/** The elements in file order, also where an editor has nested or closed them. */
function flatten(elements: readonly Element[], tags: Tag[]): Tag[] {
  for (const element of elements) {
    const name = Object.keys(element).find((key) => key !== ATTRIBUTES)!;
    const children = element[name];
    if (!Array.isArray(children)) continue;
    const attributes = (element[ATTRIBUTES] ?? {}) as Partial<Record<string, string>>;
    const names = (name === 'moves' && attributes.of?.split(' ')) || [name];
    for (const one of names) tags.push(new Tag(one, attributes, tags.length + 1));
    flatten(children as Element[], tags);
  }
  return tags;
}

/** A last tag that is cut in half is dropped. */
export function readTags(xml: string): Tag[] {
  let elements: Element[];
  try {
    elements = parser.parse(withMovesJoined(xml.slice(0, xml.lastIndexOf('>') + 1))) as Element[];
  } catch (error) {
    throw new InputError(`the XML is malformed: ${messageOf(error).slice(0, 100)}`);
  }
  return flatten(elements, []);
}
