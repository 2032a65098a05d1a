// A Vite plugin that renders the 37 faces of FluffyStuff's CC0 tile set into a style sheet.
import { createElement, type ComponentType } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Plugin } from 'vite';

const MODULE = 'virtual:tile-faces';
const SUITS = ['Man', 'Pin', 'Sou'];

/** The tile set's name for each face, indexed by our tile numbers. */
const NAMES = [
  ...SUITS.flatMap((suit) => [1, 2, 3, 4, 5, 6, 7, 8, 9].map((rank) => suit + rank)),
  ...['Ton', 'Nan', 'Shaa', 'Pei', 'Haku', 'Hatsu', 'Chun'],
  ...SUITS.map((suit) => `${suit}5Dora`),
];

/** Style declarations that only repeat SVG's defaults. They make up half of the markup. */
const DEFAULT_STYLES =
  /(?<=[";])(?:(?:fill-|stroke-)?opacity:1|stroke-(?:miterlimit:4|dasharray:none|dashoffset:0))(?:;|(?="))/g;

/** One decimal is enough at 300 units wide. Only fractions change, as paths omit separators. */
function roundDecimals(path: string): string {
  return path.replace(/\.\d+/g, (decimals) => `.${Math.min(9, Math.round(10 * Number(decimals)))}`);
}

function toCssRule(face: ComponentType, tile: number): string {
  const svg = renderToStaticMarkup(createElement(face))
    .replace(DEFAULT_STYLES, '')
    .replace(/ d="[^"]*"/g, roundDecimals);
  const url = `data:image/svg+xml,${svg.replaceAll('"', "'").replaceAll('#', '%23')}`;
  return `.riichi [data-face='${tile}']::before{background-image:url("${url}")}`;
}

export function tileFaces(): Plugin {
  return {
    name: MODULE,
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    async load(id) {
      if (id !== `\0${MODULE}`) return null;
      const faces = (await import('riichi-mahjong-tiles')) as Record<string, ComponentType>;
      const rules = NAMES.map((name, tile) => toCssRule(faces[`Regular${name}`], tile));
      return `export default ${JSON.stringify(rules.join(''))};`;
    },
  };
}
