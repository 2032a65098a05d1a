// The page of `stats --report`.
import { DETAILED_METRICS, MAIN_METRICS } from '../figures';
import { formatPlayerName, formatRecordSummary, type StatsResults } from '../players';
import { grouped } from '../text';
import {
  label,
  renderPage,
  playSection,
  section,
  averageRankTable,
  averageRankNote,
  styleSection,
} from './page';

/** Shows the `maxPlayers` players with the most games. */
export function renderPlayersPage(results: StatsResults, maxPlayers: number): string {
  const shown = results.players.slice(0, maxPlayers);
  // Three-player and four-player ranks need separate scales.
  const sections = [4, 3].flatMap((seats) => {
    const players = shown.filter((player) => player.seats === seats);
    if (players.length === 0) return [];
    const names = players.map(formatPlayerName);
    return [
      section(
        `Ranks and placements with ${seats === 4 ? 'four' : 'three'} players`,
        averageRankNote(players),
        averageRankTable('Player', players, names, seats, [
          ['Games', ({ games }) => grouped(games)],
        ]),
      ),
      styleSection(players.map((one, colour) => ({ ...one, name: names[colour], colour }))),
      playSection(players, names.map(label), [...MAIN_METRICS, ...DETAILED_METRICS]),
    ];
  });
  const facts = `${results.interrupted ? 'Interrupted after ' : ''}${formatRecordSummary(results, maxPlayers)}`;
  return renderPage(
    shown.length === 1 ? formatPlayerName(shown[0]) : 'Players',
    facts,
    [],
    sections,
  );
}
