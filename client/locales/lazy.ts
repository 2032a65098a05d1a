// The text of the pages that a first game does not need. It is downloaded with those pages.
import { calculatorEn } from '../calculator/en';
import { calculatorJa } from '../calculator/ja';
import { ladderEn } from '../ladder/en';
import { ladderErrorsJa } from '../ladder/errors-ja';
import { ladderJa } from '../ladder/ja';
import { studyEn } from '../study/en';
import { studyErrorsJa } from '../study/errors-ja';
import { studyJa } from '../study/ja';

export const lazyEn = { calculator: calculatorEn, ladder: ladderEn, study: studyEn };

export type LazyMessages = typeof lazyEn;

export const lazyJa: LazyMessages = { calculator: calculatorJa, ladder: ladderJa, study: studyJa };

export const lazyErrorsJa = { ...ladderErrorsJa, ...studyErrorsJa };
