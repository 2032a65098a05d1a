import type { studyEn } from './en';

export const studyJa: typeof studyEn = { title: '復習' };
