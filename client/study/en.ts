export const studyEn = { title: 'Study' };
