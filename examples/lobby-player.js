// Plays a round against three bots on a running server: node examples/lobby-player.js [URL]
const { Client, LobbyClient } = require('boardgame.io/client');
const { SocketIO } = require('boardgame.io/multiplayer');
const { Riichi, defaultAction, hasChoice, moveFor } = require('bgio-riichi');
const { EfficiencyBot } = require('bgio-riichi/bots');

async function play(server) {
  const lobby = new LobbyClient({ server });
  const bots = { 1: 'EfficiencyBot', 2: 'EfficiencyBot', 3: 'EfficiencyBot' };
  const setupData = { rules: { length: 'one-round' }, bots, botDelayMs: 0 };
  const { matchID } = await lobby.createMatch('riichi', { numPlayers: 4, setupData });
  const { playerID, playerCredentials: credentials } = await lobby.joinMatch('riichi', matchID, {
    playerName: 'Example',
  });

  const client = Client({
    game: Riichi,
    multiplayer: SocketIO({ server }),
    matchID,
    playerID,
    credentials,
    debug: false,
  });
  const bot = new EfficiencyBot();
  let answered = null;
  client.subscribe((state) => {
    if (!state?.isConnected) return;
    const { G, ctx } = state;
    if (ctx.gameover) {
      console.log(`Scores: ${ctx.gameover.scores.join(', ')}`);
      console.log(`Record: ${server}/games/riichi/${matchID}/record`);
      client.stop();
    } else if (G.mustAct && G.table.decision !== answered) {
      // A subscriber can be called several times for one decision, including after our own move.
      answered = G.table.decision;
      const { move, args } = moveFor(G, hasChoice(G) ? bot.choose(G) : defaultAction(G));
      client.moves[move](...args);
    }
  });
  client.start();
}

play(process.argv[2] ?? 'http://127.0.0.1:8000');
