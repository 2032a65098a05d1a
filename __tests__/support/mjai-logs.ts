// Our own mjai logs, remade as other programs would have written them.
import { writeRecord } from 'bgio-riichi';

export const textOf = (messages) => messages.map((one) => `${JSON.stringify(one)}\n`).join('');

export const messagesIn = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const without = (message, ...fields) =>
  Object.fromEntries(Object.entries(message).filter(([field]) => !fields.includes(field)));

/** A log that does not state its rules. */
export const foreignLog = (game, format = 'mjai') =>
  messagesIn(writeRecord(game, format)).map((message) =>
    without(message, 'bgio_riichi', 'results'),
  );

/** With only the fields of Mortal's logs. */
export const lean = (message) =>
  ['hora', 'ryukyoku', 'reach_accepted', 'end_game'].includes(message.type)
    ? without(
        message,
        ...'pai hora_tehais uradora_markers yakus fu fan hora_points scores pao'.split(' '),
        ...['reason', 'tehais', 'tenpais'],
      )
    : message;

/** The message as one seat is sent it. */
export const seenBy = (seat) => (message) => {
  if (message.type === 'tsumo' && message.actor !== seat) return { ...message, pai: '?' };
  if (message.type !== 'start_kyoku') return message;
  const tehais = message.tehais.map((tiles, owner) =>
    owner === seat ? tiles : tiles.map(() => '?'),
  );
  return { ...message, tehais };
};
