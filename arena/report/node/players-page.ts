// The page of `stats --report`.
import { FURTHER_FIGURES, MAIN_FIGURES } from '../figures';
import { playerLabel, recordsLine, type RecordResults } from '../players';
import { grouped } from '../text';
import { label, page, playSection, section, standings, standingsNote, styleSection } from './page';

/** Shows the `most` players with the most games. */
export function playersPage(results: RecordResults, most: number): string {
  const shown = results.players.slice(0, most);
  // Ranks at the two kinds of table need scales of their own.
  const sections = [4, 3].flatMap((seats) => {
    const players = shown.filter((player) => player.seats === seats);
    if (players.length === 0) return [];
    const names = players.map(playerLabel);
    return [
      section(
        `Ranks and placements with ${seats === 4 ? 'four' : 'three'} players`,
        standingsNote(players),
        standings('Player', players, names, seats, [['Games', ({ games }) => grouped(games)]]),
      ),
      styleSection(players.map((one, colour) => ({ ...one, name: names[colour], colour }))),
      playSection(players, names.map(label), [...MAIN_FIGURES, ...FURTHER_FIGURES]),
    ];
  });
  const facts = `${results.interrupted ? 'Interrupted after ' : ''}${recordsLine(results, most)}`;
  return page(shown.length === 1 ? playerLabel(shown[0]) : 'Players', facts, [], sections);
}
