// The text of the pages that a first game does not need. It is downloaded with those pages.
import { calculatorEn } from '../calculator/en';
import { calculatorJa } from '../calculator/ja';
import { ladderEn } from '../ladder/en';
import { ladderJa } from '../ladder/ja';
import { studyEn } from '../study/en';
import { studyJa } from '../study/ja';

export const lazyEn = { calculator: calculatorEn, ladder: ladderEn, study: studyEn };

export type LazyMessages = typeof lazyEn;

export const lazyJa: LazyMessages = { calculator: calculatorJa, ladder: ladderJa, study: studyJa };
