// node ladder-bots.js URL TOKEN...: bots that answer at once, and queue again after each game.
const { WebSocket } = require('ws');

const [url, ...tokens] = process.argv.slice(2);

function play(token) {
  const socket = new WebSocket(url, { headers: { Authorization: `Bearer ${token}` } });
  socket.on('close', () => play(token));
  socket.on('message', (data) => {
    if (!data.includes('"request_action"')) return;
    const { request_id, possible_actions: actions } = JSON.parse(data);
    const action = actions.findLast(({ type }) => type === 'none' || type === 'dahai');
    socket.send(JSON.stringify({ ...action, request_id }));
  });
}

tokens.forEach(play);
process.on('disconnect', () => process.exit());
