import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { SupervisedWorker, WorkerStoppedError } from '../../arena/workers/node/supervised-worker';
import { InputError } from '../../game/errors';

// Threads cannot run TypeScript, so they load the build.
const built = (path) => `require(${JSON.stringify(join(__dirname, '..', '..', 'dist', path))})`;
const THREAD = `
  const { codedError } = ${built('game/errors')};
  const order = [];
  ${built('arena/workers/node/expose')}.exposeToParent({
    add: (a, b) => a + b,
    fill: (cells) => void cells.fill(7),
    async note(name, delay) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      order.push(name);
      return order;
    },
    refuse() {
      throw Object.assign(codedError({ bad: '{{tile}} is bad' }, 'bad', { tile: '0z' }), { position: 3 });
    },
    slip: () => null.field,
    throwText() { throw 'text'; },
    giveFunction: () => () => {},
    exit: () => process.exit(3),
    never: () => new Promise(() => {}),
    throwLater: () => new Promise(() => setTimeout(() => { throw new Error('late'); })),
    rejectAside: () => new Promise((resolve) => { Promise.reject(new Error('lost')); setTimeout(resolve, 5000); }),
    loop() { for (;;); },
    fillHeap() { for (const heap = []; ; ) heap.push(new Array(10000).fill(1)); },
  });`;

const workers = [];
afterEach(() => Promise.all(workers.splice(0).map((worker) => worker.terminate())));

function start(source = THREAD) {
  const resourceLimits = { maxOldGenerationSizeMb: 32 };
  workers.push(new SupervisedWorker(new Worker(source, { eval: true, resourceLimits })));
  return workers.at(-1);
}

test('a call returns its result, and shares a SharedArrayBuffer', async () => {
  const worker = start();
  const cells = new Int32Array(new SharedArrayBuffer(8));
  await worker.call('fill', cells);
  expect([await worker.call('add', 1, 2), ...cells]).toEqual([3, 7, 7]);
});

test('calls run one at a time, in order', async () => {
  const worker = start();
  const orders = await Promise.all([worker.call('note', 'a', 50), worker.call('note', 'b', 0)]);
  expect(orders).toEqual([['a'], ['a', 'b']]);
});

test('an InputError keeps its class, code, parameters and position', async () => {
  const error = await start()
    .call('refuse')
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error).toMatchObject({
    message: '0z is bad',
    code: 'bad',
    params: { tile: '0z' },
    position: 3,
  });
});

test('other errors keep their stack, and leave the thread usable', async () => {
  const worker = start();
  const error = await worker.call('slip').catch((thrown) => thrown);
  expect(error).not.toBeInstanceOf(InputError);
  expect(error.stack).toMatch(/^TypeError: Cannot read.*\n +at Object.slip/);
  await expect(worker.call('throwText')).rejects.toThrow('"text"');
  await expect(worker.call('giveFunction')).rejects.toThrow('Unserializable');
  await expect(worker.call('add', () => {})).rejects.toThrow('could not be cloned');
  expect([await worker.call('add', 1, 2), worker.failure]).toEqual([3, null]);
});

test.each([
  ['exit', 'it called process.exit(3)'],
  ['never', 'its promise never settled'],
  ['throwLater', 'an error was not caught: late'],
  ['rejectAside', 'a rejection was not handled: lost'],
  ['fillHeap', 'it ran out of memory'],
])('%s rejects its own call and all later ones', async (method, message) => {
  const worker = start();
  const calls = [worker.call('note', 'a', 20), worker.call(method), worker.call('add', 1, 2)];
  const [before, ...rest] = await Promise.allSettled(calls);
  expect(before.value).toEqual(['a']);
  expect(worker.failure).toBeInstanceOf(WorkerStoppedError);
  expect(rest.map(({ reason }) => reason.message)).toEqual([message, message]);
  await expect(worker.call('add', 1, 2)).rejects.toBe(worker.failure);
});

test('a thread that fails to load rejects its calls', async () => {
  await expect(start('throw new Error("broken")').call('add')).rejects.toThrow('broken');
});

test('a hung call does not hold up the reply before it, and can be terminated', async () => {
  const worker = start();
  const before = worker.call('note', 'a', 20);
  const hung = worker.call('loop').catch(({ message }) => message);
  expect(await before).toEqual(['a']);
  await worker.terminate('no answer');
  expect(await hung).toBe('no answer');
});

test('a worker keeps the process alive only while a call is pending', () => {
  const script = `
    const { SupervisedWorker } = ${built('arena/workers/node/supervised-worker')};
    const thread = new worker_threads.Worker(${JSON.stringify(THREAD)}, { eval: true });
    new SupervisedWorker(thread).call('note', 'a', 200).then(console.log);`;
  const run = spawnSync(process.execPath, ['-e', script], { encoding: 'utf8', timeout: 60_000 });
  expect([run.status, run.stdout]).toEqual([0, "[ 'a' ]\n"]);
});
