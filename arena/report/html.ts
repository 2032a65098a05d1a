// Markup in which every value is text, unless it is markup itself.

export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | readonly Part[];

function render(part: Part): string {
  if (part instanceof Html) return part.source;
  if (typeof part === 'object') return part.map(render).join('');
  return part === false
    ? ''
    : String(part).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function markup(pieces: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(String.raw({ raw: pieces }, ...parts.map(render)));
}
