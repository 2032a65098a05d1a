// Real records and hand lists lie outside the project, and are read in place: in the folder that
// RIICHI_DATA names, which must then be there, or else in ../shared/data if it is.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describeIf } from './needs';

const NAMED = process.env.RIICHI_DATA;
const DATA = resolve(__dirname, '..', '..', NAMED || '../shared/data');

export const sharedPath = (path) => join(DATA, path);
export const sharedBytes = (path) => readFileSync(sharedPath(path));
export const sharedText = (path) => readFileSync(sharedPath(path), 'utf8');
export const sharedLines = (path) => sharedText(path).trim().split('\n');

export const sharedFiles = (folder) =>
  readdirSync(sharedPath(folder), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => `${folder}/${name}`);

export function describeWithSharedData(name, body) {
  describeIf(existsSync(DATA), DATA, name, body, Boolean(NAMED));
}
