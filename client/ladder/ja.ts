import type { ladderEn } from './en';

export const ladderJa: typeof ladderEn = { title: 'ランキング' };
