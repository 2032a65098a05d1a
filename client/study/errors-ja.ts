export const studyErrorsJa = {};
