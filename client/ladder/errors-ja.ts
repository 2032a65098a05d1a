export const ladderErrorsJa = {};
