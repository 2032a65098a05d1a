export const ladderEn = { title: 'Ladders' };
